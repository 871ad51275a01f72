//! Tables as graphs, with no mapping file. A row is a thing, a header is a relation, and a cell that names a row is a link.

mod columns;
mod dates;
mod delimited;
mod emit;
mod grid;
mod json;
mod keys;
mod links;
mod numbers;

use serde::Deserialize;

use crate::{Input, Sink, bytes};

pub const MAX_COLUMNS: usize = 16_384;

#[derive(Clone, Copy)]
pub enum Form {
    Delimited,
    Json,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DateOrder {
    Dmy,
    Mdy,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DecimalMark {
    Point,
    Comma,
}

/// A column is named by its header, or as `file:header` for one table only.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct TableOptions {
    pub keys: Vec<String>,
    pub single: Vec<String>,
    pub dates: Option<DateOrder>,
    pub decimal: Option<DecimalMark>,
}

struct Cell {
    row: u32,
    line: u32,
    text: Box<str>,
    /// A JSON number, whose point is certainly a decimal point.
    exact: bool,
}

/// A header, and the cells under it that are not empty. A JSON list gives one row several.
struct Column {
    header: String,
    cells: Vec<Cell>,
}

struct Table<'a> {
    input: &'a Input,
    /// What each row is one of: the file's name, or a JSON member's.
    title: String,
    columns: Vec<Column>,
    /// Each row's line.
    lines: Vec<u32>,
    /// Spreadsheets part fields with semicolons where the comma is the decimal mark.
    semicolons: bool,
}

/// Lower-case words, however a header is spelt: `Unit_Price` and `unitPrice` give "unit price".
fn folded(name: &str) -> String {
    let mut text = String::new();
    let mut before = ' ';
    for letter in name.chars() {
        if !letter.is_alphanumeric() || letter.is_uppercase() && before.is_lowercase() {
            text.push(' ');
        }
        text.extend(letter.to_lowercase().filter(|_| letter.is_alphanumeric()));
        before = letter;
    }
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn stem(input: &Input) -> &str {
    let name = input.name.trim_end_matches(".gz");
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

impl<'a> Table<'a> {
    fn new(input: &'a Input, title: &str) -> Self {
        let title = title.rsplit('/').next().unwrap_or(title).to_owned();
        Self { input, title, columns: Vec::new(), lines: Vec::new(), semicolons: false }
    }

    /// The column that an option names, if it names one of this table's.
    fn column_named(&self, option: &str) -> Option<usize> {
        let find = |header: &str| {
            let wanted = folded(header);
            let fits = |own: &str| folded(own) == wanted || folded(columns::split_unit(own).0) == wanted;
            self.columns.iter().position(|column| fits(&column.header))
        };
        let file = self.input.name.rsplit('/').next().unwrap_or("");
        let is_own = |table: &str| [&self.input.name, file, &self.title].iter().any(|own| folded(own) == folded(table));
        option
            .split_once(':')
            .filter(|(table, _)| is_own(table))
            .map_or_else(|| find(option), |(_, header)| find(header))
    }
}

pub fn read(
    inputs: &[(&Input, Form)],
    options: &TableOptions,
    sink: &mut dyn Sink,
    warnings: &mut Vec<String>,
) -> Result<(), String> {
    let mut tables = Vec::new();
    for &(input, form) in inputs {
        let text = bytes::text(input)?;
        let found = match form {
            Form::Delimited => vec![delimited::parse(input, &text, warnings)?],
            Form::Json => json::parse(input, &text, warnings)?,
        };
        if found.iter().all(|table| table.lines.is_empty() || table.columns.is_empty()) {
            return Err(input.fault(0, "the table has no rows"));
        }
        tables.extend(found.into_iter().filter(|table| !table.lines.is_empty() && !table.columns.is_empty()));
    }
    let is_unknown = |option: &&String| tables.iter().all(|table| table.column_named(option).is_none());
    if let Some(option) = options.keys.iter().chain(&options.single).find(is_unknown) {
        let headers: Vec<&str> =
            tables.iter().flat_map(|table| &table.columns).map(|column| &*column.header).take(40).collect();
        let known = if headers.is_empty() {
            "no source is a table".into()
        } else {
            format!("there are {}", headers.join(", "))
        };
        return Err(format!("no table has the column \"{option}\": {known}"));
    }
    let things: Vec<keys::Things> = tables.iter().map(|table| keys::Things::of(table, options, warnings)).collect();
    let links = links::Links::of(&tables, &things);
    (0..tables.len()).try_for_each(|number| emit::table(&links, number, options, sink, warnings))
}
