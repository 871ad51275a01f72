use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use rustc_hash::FxHashMap;

use super::columns::{Kind, Reading, split_unit};
use super::keys::is_identifier;
use super::links::Links;
use super::{TableOptions, folded};
use crate::Sink;

const TYPE: &str = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type";
const LABEL: &str = "http://www.w3.org/2000/01/rdf-schema#label";
const DOMAIN: &str = "http://www.w3.org/2000/01/rdf-schema#domain";
const ALIAS: &str = "http://www.w3.org/2004/02/skos/core#altLabel";
const CLASS: &str = "http://www.w3.org/2002/07/owl#Class";
const FUNCTIONAL: &str = "http://www.w3.org/2002/07/owl#FunctionalProperty";
const DATA_PROPERTY: &str = "http://www.w3.org/2002/07/owl#DatatypeProperty";
const OBJECT_PROPERTY: &str = "http://www.w3.org/2002/07/owl#ObjectProperty";
const SINGLE_VALUED: &str = "urn:tardygrada:SingleValued";
const UNIT: &str = "urn:tardygrada:unit";
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.');

pub fn escaped(text: &str) -> String {
    utf8_percent_encode(text, ESCAPED).to_string()
}

fn quoted(text: &str) -> String {
    format!("\"{text}\"")
}

pub fn table(
    links: &Links,
    number: usize,
    options: &TableOptions,
    sink: &mut dyn Sink,
    warnings: &mut Vec<String>,
) -> Result<(), String> {
    let (table, things) = (&links.tables[number], &links.things[number]);
    sink.file(&table.input.name);
    let mut say = |triple: [&str; 3], line| sink.triple(triple, line).map_err(|error| table.input.fault(line, error));
    let class = &things.namespace;
    say([class, TYPE, CLASS], 0)?;
    say([class, LABEL, &quoted(&folded(&table.title))], 0)?;
    for (row, &line) in things.rows.iter().zip(&table.lines) {
        let Some(row) = row else { continue };
        say([&row.iri, TYPE, class], line)?;
        say([&row.iri, LABEL, &quoted(&row.label)], line)?;
    }
    let mut bare_names = FxHashMap::<String, usize>::default();
    table.columns.iter().for_each(|column| *bare_names.entry(folded(split_unit(&column.header).0)).or_default() += 1);

    for (place, column) in table.columns.iter().enumerate() {
        let is_key = things.key == Some(place);
        if things.naming == Some(place) && folded(&column.header) == "name" || column.cells.is_empty() {
            continue;
        }
        let is_text_key = is_key && things.kinds[place] != Kind::Number;
        let reading =
            if is_text_key { Reading::text() } else { Reading::of(table, &things.kinds, place, options, warnings)? };
        let (bare, unit) = split_unit(&column.header);
        let shares_name = bare_names[&folded(bare)] > 1;
        let mut label = folded(if reading.kind == Kind::Number { bare } else { &column.header });
        let spelt = if shares_name || label.is_empty() { column.header.to_lowercase() } else { label.clone() };
        let property = &format!("{class}#{}", escaped(&spelt));

        let targets = links.targets(number, place);
        let (mut linked, mut valued, mut repeats, mut misfits) = (false, false, false, Vec::new());
        for (at, cell) in column.cells.iter().enumerate() {
            let Some(row) = &things.rows[cell.row as usize] else { continue };
            repeats |= at > 0 && column.cells[at - 1].row == cell.row;
            if let Some(target) = links.resolve(&targets, &cell.text).filter(|target| *target != row.iri) {
                linked = true;
                say([&row.iri, property, target], cell.line)?;
            } else if let Some(literal) = reading.literal(cell) {
                valued = true;
                let literal =
                    literal.inspect_err(|why| misfits.push((cell, *why))).unwrap_or_else(|_| quoted(&cell.text));
                say([&row.iri, property, &literal], cell.line)?;
            }
            if is_key && row.key != row.label && reading.kind == Kind::Text {
                say([&row.iri, ALIAS, &quoted(&row.key)], cell.line)?;
            }
        }
        if let Some((cell, why)) = misfits.first() {
            let (file, header, count) = (&table.input.name, &column.header, misfits.len());
            warnings.push(format!(
                "{file}:{}: \"{}\" is kept as text, as {why} ({count} in \"{header}\")",
                cell.line, cell.text
            ));
        }

        if linked && is_identifier(&label) && label.contains(' ') {
            label.truncate(label.rfind(' ').unwrap_or(label.len()));
        }
        say([property, LABEL, &quoted(if label.is_empty() { &column.header } else { &label })], 0)?;
        say([property, DOMAIN, class], 0)?;
        if linked != valued {
            say([property, TYPE, if linked { OBJECT_PROPERTY } else { DATA_PROPERTY }], 0)?;
        }
        if let Some(unit) = reading.unit {
            say([property, UNIT, &quoted(unit)], 0)?;
        }
        let is_marked = options.single.iter().any(|option| table.column_named(option) == Some(place));
        let is_repeated_header = shares_name && unit.is_none();
        if is_marked || is_key || reading.kind != Kind::Text && !repeats && !is_repeated_header {
            say([property, TYPE, FUNCTIONAL], 0)?;
            say([property, TYPE, SINGLE_VALUED], 0)?;
        }
    }
    Ok(())
}
