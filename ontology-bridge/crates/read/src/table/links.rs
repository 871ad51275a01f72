//! Cells that name a row, of their own table or another.

use rustc_hash::FxHashMap;

use super::columns::Kind;
use super::keys::{Things, is_identifier, is_same_noun};
use super::numbers::is_listed;
use super::{Table, folded};

/// Headers under which a number is a row of the same table.
const SUPERIORS: &str = "manager parent supervisor boss reports mentor lead owner";

pub struct Links<'a> {
    pub tables: &'a [Table<'a>],
    pub things: &'a [Things],
    /// For each table, the IRI that each key and label names, or None if several rows bear it.
    names: Vec<FxHashMap<String, Option<&'a str>>>,
}

impl<'a> Links<'a> {
    pub fn of(tables: &'a [Table<'a>], things: &'a [Things]) -> Self {
        let names = things.iter().map(|own| {
            let mut names = FxHashMap::<String, Option<&str>>::default();
            for row in own.rows.iter().flatten() {
                for name in [&row.key, &row.label] {
                    let bearer = names.entry(name.to_lowercase()).or_insert(Some(&row.iri));
                    *bearer = bearer.filter(|iri| *iri == row.iri);
                }
            }
            names
        });
        Self { tables, things, names: names.collect() }
    }

    /// The tables whose rows a column's cells may name, likeliest first. Numbers name rows only if the header says whose.
    pub fn targets(&self, table: usize, place: usize) -> Vec<usize> {
        let (header, own) = (folded(&self.tables[table].columns[place].header), &self.things[table]);
        let word = header.split(' ').next().unwrap_or("");
        let others = (0..self.tables.len()).filter(|&other| other != table);
        let is_named = |&other: &usize| folded(&self.tables[other].title).split(' ').any(|own| is_same_noun(own, word));
        let named: Vec<usize> = others.clone().filter(is_named).collect();
        match own.kinds[place] {
            _ if own.key == Some(place) || own.naming == Some(place) => Vec::new(),
            Kind::Text if named.is_empty() => [table].into_iter().chain(others).collect(),
            Kind::Text => named,
            Kind::Number if is_identifier(&header) && !named.is_empty() => named,
            Kind::Number
                if is_listed(SUPERIORS, word)
                    && (is_identifier(&header) || header == word && word != "reports" || header == "reports to") =>
            {
                vec![table]
            }
            _ => Vec::new(),
        }
    }

    /// The one row that a cell names. A number in a text column is not a name, unless the column has one target.
    pub fn resolve(&self, targets: &[usize], text: &str) -> Option<&'a str> {
        if targets.is_empty() || targets.len() > 1 && text.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let name = text.to_lowercase();
        let mut bearers = targets.iter().filter_map(|&table| Some((table, *self.names[table].get(&name)?)));
        let (table, iri) = bearers.next()?;
        iri.filter(|_| table == targets[0] || bearers.next().is_none())
    }
}
