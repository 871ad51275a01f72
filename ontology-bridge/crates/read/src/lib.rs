//! Reads RDF, OWL and tables as triples, whose terms are written as `vm/knowledge/terms.ts` has them.

mod bytes;
mod imports;
mod inputs;
mod rdf;
mod syntax;
mod table;
mod xml;

use std::path::PathBuf;

pub use inputs::{Input, Listing};
use syntax::Syntax;
pub use table::TableOptions;

/// Takes what is read.
pub trait Sink {
    /// The triples from now on are this file's.
    fn file(&mut self, name: &str);
    /// Line 0 means that the syntax gives none.
    fn triple(&mut self, triple: [&str; 3], line: u32) -> Result<(), String>;
    /// So many bytes of the current file have been read.
    fn progress(&mut self, _bytes: u64) {}
}

#[derive(Default)]
pub struct Report {
    pub warnings: Vec<String>,
    /// Files and folders, beyond the inputs, that the result depends on.
    pub consulted: Vec<PathBuf>,
    /// The imported files, and the catalogs that are there.
    pub imported: Vec<PathBuf>,
}

/// Reads the inputs and what they import. An error names the file and, where there is one, the line.
pub fn read(listing: &Listing, options: &TableOptions, sink: &mut dyn Sink) -> Result<Report, String> {
    let mut report = Report::default();
    let mut imports = imports::Imports::default();
    let mut tables = Vec::new();
    for input in &listing.inputs {
        match Syntax::of(input)? {
            Syntax::Table(form) => tables.push((input, form)),
            syntax => imports.read(input, syntax, sink)?,
        }
    }
    imports.follow(sink, &mut report)?;
    table::read(&tables, options, sink, &mut report.warnings)?;
    Ok(report)
}

/// Reads one file alone, without its imports.
pub fn read_alone(input: &Input, sink: &mut dyn Sink) -> Result<(), String> {
    match Syntax::of(input)? {
        Syntax::Table(form) => table::read(&[(input, form)], &TableOptions::default(), sink, &mut Vec::new()),
        syntax => rdf::read(input, syntax, "alone", sink).map(drop),
    }
}
