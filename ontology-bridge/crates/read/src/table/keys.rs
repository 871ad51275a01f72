//! Which thing each row is, and what it is called.

use rustc_hash::{FxHashMap, FxHashSet};

use super::columns::Kind;
use super::emit::escaped;
use super::numbers::is_listed;
use super::{Column, Table, TableOptions, folded};

const IDENTIFIERS: &str = "id key sku code uuid isbn ref";
const NAMES: &str = "name title label";
const SUBJECTS: &str = "product item employee person article";
const GIVEN_NAMES: [&str; 4] = ["first name", "firstname", "given name", "forename"];
const FAMILY_NAMES: [&str; 4] = ["last name", "lastname", "family name", "surname"];

pub struct Things {
    /// Before a row's key or a header, this makes an IRI.
    pub namespace: String,
    pub kinds: Vec<Kind>,
    pub key: Option<usize>,
    /// The column that labels are from, if they are from one.
    pub naming: Option<usize>,
    /// For each row that has a key: its IRI, its key and its label.
    pub rows: Vec<Option<Row>>,
}

pub struct Row {
    pub iri: String,
    pub key: String,
    pub label: String,
}

/// Whether two words are the same but for a plural ending.
pub fn is_same_noun(one: &str, other: &str) -> bool {
    let stem = |word: &str| word.trim_end_matches('s').trim_end_matches(['e', 'i', 'y']).to_owned();
    stem(one) == stem(other)
}

pub fn is_identifier(header: &str) -> bool {
    let header = folded(header);
    let last = header.rsplit(' ').next().unwrap_or("");
    is_listed(IDENTIFIERS, last) || header.contains(' ') && is_listed("no number nr", last)
}

impl Column {
    fn distinct(&self) -> usize {
        self.cells.iter().map(|cell| &cell.text).collect::<FxHashSet<_>>().len()
    }

    fn by_row(&self, rows: usize) -> Vec<&str> {
        let mut texts = vec![""; rows];
        self.cells.iter().rev().for_each(|cell| texts[cell.row as usize] = &cell.text);
        texts
    }
}

impl Table<'_> {
    fn find(&self, fits: impl Fn(usize, &Column, &str) -> bool) -> Option<usize> {
        self.columns.iter().enumerate().position(|(place, column)| fits(place, column, &folded(&column.header)))
    }

    /// Whether a word says what this table's rows are, as "product" does in products.csv.
    fn is_about(&self, word: &str) -> bool {
        is_listed(SUBJECTS, word) || folded(&self.title).split(' ').any(|own| is_same_noun(own, word))
    }

    fn identifying_column(&self) -> Option<usize> {
        self.find(|place, column, header| {
            let is_own = place == 0 || header.split_once(' ').is_none_or(|(word, _)| self.is_about(word));
            let is_whole = column.cells.len() == self.lines.len();
            is_identifier(header) && is_own && is_whole && column.distinct() * 10 > self.lines.len() * 7
        })
    }

    fn naming_column(&self, kinds: &[Kind]) -> Option<usize> {
        let is_full = |column: &Column| column.cells.len() * 2 > self.lines.len();
        let is_varied = |column: &Column| column.distinct() * 3 >= self.lines.len() * 2;
        let is_name = |header: &str| match header.split_once(' ') {
            Some((word, "name")) => is_listed("full display", word) || self.is_about(word),
            _ => header == "name",
        };
        let text = |fits: &dyn Fn(&Column, &str) -> bool| {
            self.find(|place, column, header| kinds[place] == Kind::Text && is_full(column) && fits(column, header))
        };
        let is_first = |&place: &usize| {
            let column = &self.columns[place];
            place == 0 || place == 1 && is_identifier(&self.columns[0].header) && column.distinct() == self.lines.len()
        };
        self.find(|_, column, header| is_name(header) && !column.cells.is_empty())
            .or_else(|| text(&|column, header| self.is_about(header) && is_varied(column)))
            .or_else(|| text(&|column, header| is_listed(NAMES, header) && is_varied(column)))
            .or_else(|| text(&|column, header| !is_identifier(header) && is_varied(column)).filter(is_first))
    }

    fn full_names(&self) -> Option<Vec<String>> {
        let part = |headers: &[&str]| {
            Some(self.columns[self.find(|_, _, header| headers.contains(&header))?].by_row(self.lines.len()))
        };
        let (given, family) = (part(&GIVEN_NAMES)?, part(&FAMILY_NAMES)?);
        Some(given.iter().zip(family).map(|(given, family)| format!("{given} {family}").trim().to_owned()).collect())
    }
}

impl Things {
    pub fn of(table: &Table, options: &TableOptions, warnings: &mut Vec<String>) -> Self {
        let (count, file) = (table.lines.len(), &table.input.name);
        let kinds: Vec<Kind> = table.columns.iter().map(Column::kind).collect();
        let texts =
            |place: usize| table.columns[place].by_row(count).into_iter().map(str::to_owned).collect::<Vec<_>>();
        let chosen = options.keys.iter().find_map(|option| table.column_named(option));
        let full_names = table.full_names();
        let naming = table.naming_column(&kinds).filter(|_| full_names.is_none());
        let key = chosen.or_else(|| table.identifying_column()).or(naming).or(full_names.is_none().then_some(0));
        let has_name_header = |place: &usize| folded(&table.columns[*place].header).ends_with("name");
        let is_coded = key.is_some_and(|key| is_identifier(&table.columns[key].header));
        let naming = if chosen.is_some() && !is_coded { naming.filter(has_name_header).or(chosen) } else { naming };
        let labels = full_names.or(naming.map(texts));
        let keys = key.map(texts).or(labels.clone()).expect("there is a key or there are full names");

        let stem = super::stem(table.input);
        let path = if stem.ends_with(&table.title) { stem.to_owned() } else { format!("{stem}/{}", table.title) };
        let namespace = format!("urn:table:{}", escaped(&path));
        let header = key.map_or("", |key| &table.columns[key].header);
        let mut first_lines = FxHashMap::default();
        let (mut keyless, mut repeated) = (Vec::new(), Vec::new());
        let mut rows = Vec::with_capacity(count);
        for (row, (key, &line)) in keys.into_iter().zip(&table.lines).enumerate() {
            if key.is_empty() {
                keyless.push(line);
                rows.push(None);
                continue;
            }
            // A bare number would be found as a name in every claim that has that number in it.
            let name =
                if key.bytes().all(|byte| byte.is_ascii_digit()) { format!("{header} {key}") } else { key.clone() };
            let iri = format!("{namespace}/{}", escaped(&name));
            repeated.extend(first_lines.insert(iri.clone(), line).map(|first| (line, first, key.clone())));
            let label =
                labels.as_ref().map(|labels| labels[row].clone()).filter(|label| !label.is_empty()).unwrap_or(name);
            rows.push(Some(Row { iri, key, label }));
        }
        if let Some(line) = keyless.first() {
            warnings.push(format!("{file}:{line}: rows with no \"{header}\" are left out ({} in all)", keyless.len()));
        }
        if let Some((line, first, key)) = repeated.first() {
            warnings.push(format!(
                "{file}:{line}: \"{key}\" is on line {first} too, so both rows are one thing ({} such rows); --key \
                 chooses another column",
                repeated.len()
            ));
        }
        Self { namespace, kinds, key, naming, rows }
    }
}
