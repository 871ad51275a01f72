//! JSON and JSON Lines: lists of records, records by name, or several such tables in one object.

use std::fmt;

use rustc_hash::FxHashMap;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::grid::{self, Record};
use super::{Cell, Column, MAX_COLUMNS, Table, folded, stem};
use crate::Input;

const MAX_DEPTH: usize = 32;
/// Members that only wrap a table, so that the file's name says more of what its rows are.
const WRAPPERS: [&str; 8] = ["data", "rows", "items", "results", "records", "value", "values", "entries"];

/// An object's members in order. They stay slices of the text, which tells their lines.
struct Members<'t>(Vec<(String, &'t RawValue)>);

impl<'t> Deserialize<'t> for Members<'t> {
    fn deserialize<D: Deserializer<'t>>(deserializer: D) -> Result<Self, D::Error> {
        struct InOrder;
        impl<'t> Visitor<'t> for InOrder {
            type Value = Members<'t>;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("an object")
            }

            fn visit_map<A: MapAccess<'t>>(self, mut map: A) -> Result<Self::Value, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Members)
            }
        }
        deserializer.deserialize_map(InOrder)
    }
}

fn members(value: &RawValue) -> Option<Vec<(String, &RawValue)>> {
    value.get().starts_with('{').then(|| serde_json::from_str::<Members>(value.get()).ok()).flatten().map(|all| all.0)
}

fn items(value: &RawValue) -> Option<Vec<&RawValue>> {
    value.get().starts_with('[').then(|| serde_json::from_str(value.get()).ok()).flatten()
}

fn is_record_list(value: &RawValue) -> bool {
    value.get().strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with('{'))
}

fn scalar(value: &RawValue) -> Box<str> {
    serde_json::from_str::<String>(value.get()).map_or_else(|_| value.get().into(), |text| grid::tidy(&text))
}

struct Reader<'a, 't> {
    input: &'a Input,
    text: &'t str,
    line_starts: Vec<usize>,
    warnings: Vec<String>,
}

struct Filling<'a> {
    table: Table<'a>,
    places: FxHashMap<String, usize>,
}

impl<'a, 't> Reader<'a, 't> {
    fn line(&self, value: &RawValue) -> u32 {
        let offset = value.get().as_ptr() as usize - self.text.as_ptr() as usize;
        self.line_starts.partition_point(|&start| start <= offset) as u32 + 1
    }

    fn put(&self, filling: &mut Filling, header: &str, cell: Cell) -> Result<(), String> {
        let columns = &mut filling.table.columns;
        let place = *filling.places.entry(folded(header)).or_insert(columns.len());
        if place == MAX_COLUMNS {
            return Err(self
                .input
                .fault(cell.line, format!("the records have more than the limit of {MAX_COLUMNS} fields")));
        }
        if place == columns.len() {
            columns.push(Column { header: header.to_owned(), cells: Vec::new() });
        }
        columns[place].cells.extend((!grid::is_missing(&cell.text)).then_some(cell));
        Ok(())
    }

    /// Nested objects become columns such as "address city". Lists become several cells.
    fn field(&mut self, filling: &mut Filling, header: &str, value: &'t RawValue, depth: usize) -> Result<(), String> {
        let (row, line) = (filling.table.lines.len() as u32 - 1, self.line(value));
        if depth > MAX_DEPTH {
            return Err(self.input.fault(line, format!("values are nested deeper than the limit of {MAX_DEPTH}")));
        }
        if let Some(members) = members(value) {
            let nested =
                |(name, value): (String, _)| self.field(filling, format!("{header} {name}").trim(), value, depth + 1);
            return members.into_iter().try_for_each(nested);
        }
        if let Some(items) = items(value) {
            return items.into_iter().try_for_each(|item| self.item(filling, header, item, depth + 1));
        }
        let exact = value.get().starts_with(|first: char| first == '-' || first.is_ascii_digit());
        self.put(
            filling,
            if header.is_empty() { "name" } else { header },
            Cell { row, line, text: scalar(value), exact },
        )
    }

    /// Records in a list would mix up their fields in one row, so each stands for its name.
    fn item(&mut self, filling: &mut Filling, header: &str, item: &'t RawValue, depth: usize) -> Result<(), String> {
        let Some(members) = members(item) else { return self.field(filling, header, item, depth) };
        let warning = format!("{}: of the records under \"{header}\", only names are read", self.input.name);
        if members.len() > 1 && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
        let name =
            ["name", "title", "label", "id"].iter().find_map(|name| members.iter().find(|m| folded(&m.0) == *name));
        name.map_or(Ok(()), |&(_, value)| self.field(filling, header, value, depth))
    }

    fn table(&mut self, title: &str, rows: Vec<(Option<String>, &'t RawValue)>) -> Result<Table<'a>, String> {
        let table = Table::new(self.input, title);
        if let Some(grid) = rows.iter().map(|(_, row)| Some((self.line(row), items(row)?))).collect::<Option<Vec<_>>>()
        {
            let record =
                |(line, cells): (u32, Vec<_>)| Record { line, fields: cells.into_iter().map(scalar).collect() };
            return grid::fill(table, grid.into_iter().map(record).collect(), &mut self.warnings);
        }
        let mut filling = Filling { table, places: FxHashMap::default() };
        for ((name, value), row) in rows.into_iter().zip(0..) {
            let line = self.line(value);
            filling.table.lines.push(line);
            if let Some(name) = name {
                self.put(&mut filling, "key", Cell { row, line, text: grid::tidy(&name), exact: false })?;
            }
            self.field(&mut filling, "", value, 0)?;
        }
        Ok(filling.table)
    }

    fn tables(&mut self, title: &str, value: &'t RawValue, depth: usize) -> Result<Vec<Table<'a>>, String> {
        let unnamed = |rows: Vec<&'t RawValue>| rows.into_iter().map(|row| (None, row)).collect();
        let Some(members) = members(value) else {
            let rows = items(value).ok_or_else(|| self.input.fault(self.line(value), "expected a list of records"))?;
            return Ok(vec![self.table(title, unnamed(rows))?]);
        };
        let is_wrapper = |name: &str| WRAPPERS.contains(&&*folded(name));
        let holds_table = |(name, value): &&(String, &RawValue)| {
            is_record_list(value) || depth < 2 && is_wrapper(name) && value.get().starts_with(['{', '['])
        };
        let mut tables = Vec::new();
        for (name, value) in members.iter().filter(holds_table) {
            tables.extend(self.tables(if is_wrapper(name) { title } else { name }, value, depth + 1)?);
        }
        if !tables.is_empty() {
            let left = members.iter().filter(|member| !holds_table(member)).map(|(name, _)| name);
            self.warnings.extend(
                left.take(10).map(|name| format!("{}: \"{name}\" is left out, as it is no table", self.input.name)),
            );
        } else if members.iter().all(|(_, value)| value.get().starts_with('{')) {
            tables.push(self.table(title, members.into_iter().map(|(name, row)| (Some(name), row)).collect())?);
        } else {
            tables.push(self.table(title, unnamed(vec![value]))?);
        }
        Ok(tables)
    }
}

pub fn parse<'a>(input: &'a Input, text: &str, warnings: &mut Vec<String>) -> Result<Vec<Table<'a>>, String> {
    let values = serde_json::Deserializer::from_str(text).into_iter().collect::<Result<Vec<&RawValue>, _>>();
    let values = values.map_err(|error| input.fault(error.line() as u32, format!("this is not JSON: {error}")))?;
    let line_starts = text.match_indices('\n').map(|(at, _)| at + 1).collect();
    let mut reader = Reader { input, text, line_starts, warnings: Vec::new() };
    let is_one_line = |value: &RawValue| value.get().starts_with('{') && input.name.to_lowercase().contains(".jsonl");
    let tables = match values[..] {
        [whole] if !is_one_line(whole) => reader.tables(stem(input), whole, 0)?,
        _ => vec![reader.table(stem(input), values.into_iter().map(|row| (None, row)).collect())?],
    };
    warnings.extend(reader.warnings);
    Ok(tables)
}
