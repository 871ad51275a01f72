//! What a column holds, and its cells as literals.

use super::emit::escaped;
use super::numbers::{self, UNITS, is_listed};
use super::{Cell, Column, DateOrder, DecimalMark, Table, TableOptions, dates, folded};

const XSD: &str = "http://www.w3.org/2001/XMLSchema#";

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Text,
    Number,
    Date,
    Truth,
}

fn truth(text: &str) -> Option<bool> {
    let is = |words| is_listed(words, text);
    (is("yes y true") || is("no n false")).then(|| is("yes y true"))
}

/// Ways to say that a number or a date is missing, which in a text column might be meant.
fn is_blank(text: &str) -> bool {
    is_listed("na nan none nil . #value! #div/0! #ref!", text)
}

/// `weight (kg)` and `weight_kg` give "weight" and "kg".
pub fn split_unit(header: &str) -> (&str, Option<&str>) {
    let bracketed = header.strip_suffix([')', ']']).and_then(|rest| rest.rsplit_once(['(', '[']));
    let is_unit = |word: &str| is_listed(UNITS, word) || ["%", "€", "$", "£"].contains(&word);
    let last_word = || header.rsplit_once([' ', '_', '/']).filter(|(_, word)| is_unit(word));
    match bracketed.or_else(last_word) {
        Some((name, unit)) if !folded(name).is_empty() => {
            let name = name.trim_end_matches([' ', '_', ',']);
            let name = name.strip_suffix(" in").or(name.strip_suffix("_in")).unwrap_or(name);
            (name, Some(unit.trim().trim_start_matches("in ")).filter(|unit| !unit.is_empty()))
        }
        _ => (header, None),
    }
}

impl Column {
    fn present(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(|cell| !is_blank(&cell.text))
    }

    fn has_day_numbers(&self) -> bool {
        let dated = "date since added born birthday dob hired joined start started end created updated expires due";
        let is_day = |cell: &Cell| cell.text.parse::<u32>().is_ok_and(|day| (10_000..80_000).contains(&day));
        folded(&self.header).split(' ').any(|word| is_listed(dated, word)) && self.present().all(is_day)
    }

    /// Version 2.10 is not the number 2.1.
    fn has_versions(&self) -> bool {
        folded(&self.header).split(' ').any(|word| word == "version")
            && self.present().any(|cell| cell.text.contains('.'))
    }

    /// What most of its cells are.
    pub fn kind(&self) -> Kind {
        let sample = || self.present().step_by(1 + self.cells.len() / 500).map(|cell| &*cell.text);
        let mostly = |fits: fn(&str) -> bool| sample().filter(|text| fits(text)).count() * 2 > sample().count();
        let is_code = |cell: &Cell| {
            cell.text.len() > 1 && cell.text.starts_with('0') && cell.text.bytes().all(|b| b.is_ascii_digit())
        };
        if mostly(|text| truth(text).is_some()) {
            Kind::Truth
        } else if self.has_versions() {
            Kind::Text
        } else if mostly(|text| dates::parse(text).is_some()) {
            Kind::Date
        } else if mostly(|text| numbers::parse(text).is_some()) && !self.cells.iter().any(is_code) {
            Kind::Number
        } else {
            Kind::Text
        }
    }
}

/// The one convention that some cells show, or an error naming two cells that disagree.
fn shown<'c, T: PartialEq + Copy>(
    cells: impl Iterator<Item = &'c Cell>,
    sign: impl Fn(&Cell) -> Option<T>,
) -> Result<Option<T>, [&'c Cell; 2]> {
    let mut signs = cells.filter_map(|cell| Some((cell, sign(cell)?)));
    let Some((first, convention)) = signs.next() else { return Ok(None) };
    signs.find(|(_, other)| *other != convention).map_or(Ok(Some(convention)), |(other, _)| Err([first, other]))
}

fn mark_of(cell: &Cell) -> Option<DecimalMark> {
    numbers::parse(&cell.text).filter(|_| !cell.exact)?.only_mark()
}

fn order_of(cell: &Cell) -> Option<DateOrder> {
    dates::parse(&cell.text)?.only_order()
}

/// Reads one column's cells.
pub struct Reading<'a> {
    pub kind: Kind,
    /// The unit of all its numbers. Where cells differ in unit, each has its own as its datatype.
    pub unit: Option<&'a str>,
    header_unit: Option<&'a str>,
    mark: DecimalMark,
    order: DateOrder,
}

impl<'a> Reading<'a> {
    pub fn text() -> Self {
        Self { kind: Kind::Text, unit: None, header_unit: None, mark: DecimalMark::Point, order: DateOrder::Dmy }
    }

    /// How 1.234 and 01/02/2024 are read comes from the column's other cells, then the options, then the other columns.
    pub fn of(
        table: &'a Table,
        kinds: &[Kind],
        place: usize,
        options: &TableOptions,
        warnings: &mut Vec<String>,
    ) -> Result<Self, String> {
        let (column, kind) = (&table.columns[place], kinds[place]);
        let alike =
            || table.columns.iter().zip(kinds).filter(|(_, own)| **own == kind).flat_map(|(other, _)| &other.cells);
        let fault = |cell: &Cell, problem: &str| {
            table.input.fault(cell.line, format!("\"{}\" in column \"{}\" {problem}", cell.text, column.header))
        };
        let mut reading = Self { kind, ..Self::text() };
        if kind == Kind::Number {
            let own = shown(column.cells.iter(), mark_of);
            let doubtful = column
                .cells
                .iter()
                .find(|cell| !cell.exact && numbers::parse(&cell.text).is_some_and(|n| n.is_ambiguous()));
            let elsewhere = || doubtful.filter(|_| own.is_ok()).and_then(|_| shown(alike(), mark_of).ok()?);
            match (own.ok().flatten().or(options.decimal).or_else(elsewhere), doubtful) {
                (Some(mark), _) => reading.mark = mark,
                (None, Some(cell)) if table.semicolons || own.is_err() => {
                    return Err(fault(cell, "has two readings: say which with --decimal point or --decimal comma"));
                }
                (None, Some(cell)) => warnings.push(format!(
                    "{}:{}: \"{}\" is read with a decimal point; --decimal comma reads it the other way",
                    table.input.name, cell.line, cell.text
                )),
                (None, None) => {}
            }
            if let Some(cell) = column.cells.first().filter(|_| column.has_day_numbers()) {
                let advice =
                    "looks like a spreadsheet's day number, and is read as a number: format the column as dates";
                warnings.push(format!("{}:{}: \"{}\" {advice}", table.input.name, cell.line, cell.text));
            }
            reading.header_unit = split_unit(&column.header).1;
            let mut units = column
                .cells
                .iter()
                .filter_map(|cell| numbers::parse(&cell.text))
                .map(|number| number.unit)
                .filter(|unit| !unit.is_empty());
            let first = reading.header_unit.or_else(|| units.next());
            reading.unit = first.filter(|first| units.all(|unit| same_unit(unit, first)));
        }
        if kind == Kind::Date {
            let own = shown(column.cells.iter(), order_of);
            let doubtful =
                column.cells.iter().find(|cell| dates::parse(&cell.text).is_some_and(|date| date.is_ambiguous()));
            let elsewhere = || doubtful.filter(|_| own.is_ok()).and_then(|_| shown(alike(), order_of).ok()?);
            match (own.ok().flatten().or(options.dates).or_else(elsewhere), doubtful) {
                (Some(order), _) => reading.order = order,
                (None, Some(cell)) => {
                    return Err(fault(cell, "has two readings: say which with --dates dmy or --dates mdy"));
                }
                (None, None) => {}
            }
        }
        Ok(reading)
    }

    /// The cell as a literal of the column's kind, or else why not. A blank cell gives nothing.
    pub fn literal(&self, cell: &Cell) -> Option<Result<String, &'static str>> {
        let typed = |value: &str, name: &str| format!("\"{value}\"^^{XSD}{name}");
        Some(match self.kind {
            Kind::Text => Ok(format!("\"{}\"", cell.text)),
            _ if is_blank(&cell.text) => return None,
            Kind::Truth => {
                truth(&cell.text).map(|truth| typed(&truth.to_string(), "boolean")).ok_or("it is not yes or no")
            }
            Kind::Date => dates::parse(&cell.text).ok_or("it is not a date").and_then(|date| {
                let (value, name) =
                    date.canonical(date.only_order().unwrap_or(self.order)).ok_or("its year has only two digits")?;
                Ok(typed(&value, name))
            }),
            Kind::Number => self.number(cell).ok_or("it is not a number"),
        })
    }

    fn number(&self, cell: &Cell) -> Option<String> {
        let number = numbers::parse(&cell.text)?;
        let value =
            number.canonical(if cell.exact { DecimalMark::Point } else { number.only_mark().unwrap_or(self.mark) })?;
        Some(
            match Some(number.unit).filter(|unit| !unit.is_empty()).or(self.header_unit).filter(|_| self.unit.is_none())
            {
                Some(unit) => format!("\"{value}\"^^urn:table:unit#{}", escaped(unit)),
                None => format!("\"{value}\"^^{XSD}{}", if value.contains('.') { "decimal" } else { "integer" }),
            },
        )
    }
}

fn same_unit(one: &str, other: &str) -> bool {
    let code = |unit: &str| match unit {
        "€" => "eur".into(),
        "£" => "gbp".into(),
        "$" => "usd".into(),
        _ => unit.to_lowercase(),
    };
    let (one, other) = (code(one), code(other));
    one == other || one.len().min(other.len()) > 2 && one.trim_end_matches('s') == other.trim_end_matches('s')
}
