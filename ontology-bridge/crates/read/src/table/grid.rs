//! Finds the table in a grid of cells, among titles, notes, totals and empty rows.

use super::{Cell, Column, MAX_COLUMNS, Table, dates, folded, numbers};

/// The header is among so many rows from the top.
const MAX_TITLE_ROWS: usize = 50;

pub struct Record {
    pub line: u32,
    pub fields: Vec<Box<str>>,
}

impl Record {
    fn filled(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().map(|field| &**field).filter(|field| !field.is_empty())
    }

    fn is_comment(&self) -> bool {
        self.fields.first().is_some_and(|first| ["# ", "//", "```"].iter().any(|mark| first.starts_with(mark)))
    }
}

/// A cell's text with single spaces, and without the marks that keep a spreadsheet from reading it as a number.
pub fn tidy(field: &str) -> Box<str> {
    let narrowed: String = field.trim().chars().map(narrow).collect();
    let field = narrowed.as_str();
    let field = field.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')).unwrap_or(field);
    let field = field.strip_prefix('\'').filter(|rest| rest.bytes().all(|byte| byte.is_ascii_digit())).unwrap_or(field);
    let words = field.split(|c: char| c.is_whitespace() || c.is_control() || matches!(c, '\u{200b}' | '\u{feff}'));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ").into()
}

/// East Asian keyboards type ASCII in full-width forms.
fn narrow(character: char) -> char {
    if ('！'..='～').contains(&character) { char::from((u32::from(character) - 0xfee0) as u8) } else { character }
}

pub fn is_missing(text: &str) -> bool {
    ["", "-", "--", "–", "—", "?", "n/a", "#n/a", "null", "\\n"].iter().any(|word| text.eq_ignore_ascii_case(word))
}

fn is_value(field: &str) -> bool {
    let is_year = field.len() == 4 && field.parse::<u32>().is_ok_and(|year| (1000..3000).contains(&year));
    !is_year && (numbers::parse(field).is_some_and(|number| number.unit.is_empty()) || dates::parse(field).is_some())
}

/// The first row that is about as full as the fullest. A title has fewer cells, or a date or a colon in it.
fn header_row(records: &[Record]) -> usize {
    let top = &records[..records.len().min(MAX_TITLE_ROWS)];
    // A row with a stray separator is no measure of the table.
    let as_wide = |width: usize| top.iter().filter(|record| record.fields.len() == width).count();
    let widths = top
        .iter()
        .map(|record| record.fields.len())
        .filter(|&width| width > 1 || top.len() > 2 && as_wide(1) + 1 >= top.len());
    let usual = widths.max_by_key(|&width| (as_wide(width), std::cmp::Reverse(width))).unwrap_or(1);
    let fullest = top
        .iter()
        .filter(|record| record.fields.len() <= usual)
        .map(|record| record.filled().count())
        .max()
        .unwrap_or(0);
    let is_full = |record: &Record| {
        let count = record.filled().count();
        count * 4 > fullest * 3 || count > 1 && count + 1 == fullest && record.fields[0].is_empty()
    };
    let is_note = |record: &Record| record.filled().any(|field| field.ends_with(':') || is_value(field));
    let first = top.iter().position(is_full).unwrap_or(0);
    let is_set_apart = top.get(first + 1).is_some_and(|next| next.line > top[first].line + 1 && !is_note(next));
    if is_note(&top[first]) && is_set_apart { first + 1 } else { first }
}

pub fn fill<'a>(
    mut table: Table<'a>,
    mut records: Vec<Record>,
    warnings: &mut Vec<String>,
) -> Result<Table<'a>, String> {
    records.retain(|record| record.filled().next().is_some() && !record.is_comment());
    if records.is_empty() {
        return Ok(table);
    }
    let input = table.input;
    let mut rows = records.split_off(header_row(&records) + 1);
    let header = records.pop().expect("the header was just found");
    if let Some(value) = header.filled().find(|field| is_value(field)) {
        return Err(input.fault(header.line, format!("\"{value}\" is a value, not a column's name: add a header row")));
    }
    if let Some(title) = records.iter().find(|record| record.filled().count() > 1) {
        warnings.push(format!(
            "{}:{}: left out, as the header seems to be on line {}",
            input.name, title.line, header.line
        ));
    }
    if header.fields.len() > MAX_COLUMNS {
        return Err(input.fault(header.line, format!("the table has more than the limit of {MAX_COLUMNS} columns")));
    }
    rows.retain(|row| row.fields != header.fields);
    let width = header.filled().count();
    while let Some(last) = rows.last() {
        let first = folded(last.filled().next().unwrap_or(""));
        let is_total = matches!(first.as_str(), "total" | "totals" | "grand total" | "sum" | "subtotal");
        let is_note = width > 1
            && last.filled().count() == 1
            && (first.split(' ').count() > 4 || last.filled().any(|f| f.contains(':')));
        if !is_total && !is_note {
            break;
        }
        warnings.push(format!("{}:{}: left out, as it looks like a total or a note", input.name, last.line));
        rows.pop();
    }
    table.columns = header.fields.iter().map(|name| Column { header: name.to_string(), cells: Vec::new() }).collect();
    for (Record { line, fields }, row) in rows.into_iter().zip(0..) {
        table.lines.push(line);
        for (place, text) in fields.into_iter().enumerate().filter(|(_, text)| !is_missing(text)) {
            let Some(column) = table.columns.get_mut(place) else {
                let advice = "put quotes around a cell that has the separator in it";
                return Err(input.fault(line, format!("this row has more cells than the header: {advice}")));
            };
            column.cells.push(Cell { row, line, text, exact: false });
        }
    }
    for (place, column) in table.columns.iter_mut().enumerate().filter(|(_, column)| column.header.is_empty()) {
        let is_row_number = column.cells.iter().all(|cell| cell.text.parse::<u32>().is_ok());
        if place == 0 && !is_row_number {
            column.header = "name".into();
        } else if !is_row_number {
            warnings.push(format!("{}: column {} is left out, as it has no header", input.name, place + 1));
        }
    }
    table.columns.retain(|column| !column.header.is_empty());
    Ok(table)
}
