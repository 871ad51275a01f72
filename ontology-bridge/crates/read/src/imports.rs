//! `owl:imports`, resolved on this machine only: by Protégé's catalog, by path, or by a file next to the importer.

use std::collections::VecDeque;
use std::fs;
use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;
use quick_xml::events::Event;
use rustc_hash::FxHashSet;

use crate::inputs::MAX_FILES;
use crate::syntax::{Syntax, is_ontology_name};
use crate::{Input, Report, Sink, bytes, rdf};

/// A larger neighbour is parsed only if its first lines spell out the IRI.
const MAX_SEARCHED: u64 = 4 << 20;
const CATALOG: &str = "catalog-v001.xml";

#[derive(Default)]
pub struct Imports {
    files: FxHashSet<PathBuf>,
    settled: FxHashSet<String>,
    wanted: VecDeque<(String, Input, u32)>,
}

/// Publishers are careless about the last character of an ontology's IRI.
fn normal(iri: &str) -> String {
    iri.trim_end_matches(['#', '/']).to_owned()
}

fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

impl Imports {
    pub fn read(&mut self, input: &Input, syntax: Syntax, sink: &mut dyn Sink) -> Result<(), String> {
        if self.files.insert(identity(&input.path)) {
            let header = rdf::read(input, syntax, &format!("b{}", self.files.len()), sink)?;
            self.settled.extend(header.ontologies.iter().map(|iri| normal(iri)));
            self.wanted.extend(header.imports.into_iter().map(|(iri, line)| (iri, input.clone(), line)));
        }
        Ok(())
    }

    pub fn follow(&mut self, sink: &mut dyn Sink, report: &mut Report) -> Result<(), String> {
        while let Some((iri, importer, line)) = self.wanted.pop_front() {
            if !self.settled.insert(normal(&iri)) {
                continue;
            }
            if self.files.len() > MAX_FILES {
                return Err(importer.fault(line, format!("more than the limit of {MAX_FILES} files are imported")));
            }
            let folder = importer.path.parent().unwrap_or(importer.root());
            let catalogs = [folder.join(CATALOG), importer.root().join(CATALOG)];
            let by_catalog = catalogs.iter().filter_map(|catalog| catalogued(catalog, &iri));
            let by_path = iri.strip_prefix("file:///").map(decoded).into_iter();
            let by_path = by_path.flat_map(|path| [importer.root().join(&path), Path::new("/").join(path)]);
            let named: Vec<PathBuf> = by_catalog.chain(by_path).collect();
            let found = named.iter().find(|path| path.is_file()).cloned().or_else(|| sibling(folder, &iri, report));
            report.imported.extend(catalogs.iter().filter(|catalog| catalog.is_file()).chain(&found).cloned());
            report.consulted.extend(catalogs.into_iter().chain(named).chain([folder.to_owned()]));
            match found.map(|path| Input::new(path, importer.root())) {
                Some(input) => self.read(&input, Syntax::of(&input)?, sink)?,
                None => report.warnings.push(format!(
                    "{}: the import <{iri}> was not found, and its axioms are not used. Nothing is fetched: put the \
                     file next to this one, or name it in {CATALOG}",
                    importer.name
                )),
            }
        }
        for paths in [&mut report.consulted, &mut report.imported] {
            paths.sort();
            paths.dedup();
        }
        Ok(())
    }
}

fn decoded(path: &str) -> String {
    percent_decode_str(path).decode_utf8_lossy().into_owned()
}

fn catalogued(catalog: &Path, iri: &str) -> Option<PathBuf> {
    let text = fs::read_to_string(catalog).ok()?;
    let mut reader = quick_xml::Reader::from_str(&text);
    loop {
        match reader.read_event().ok()? {
            Event::Eof => return None,
            Event::Empty(entry) | Event::Start(entry) if entry.local_name().as_ref() == b"uri" => {
                let attribute = |name| Some(entry.try_get_attribute(name).ok()??.unescape_value().ok()?.into_owned());
                if attribute("name").is_some_and(|name| normal(&name) == normal(iri)) {
                    return Some(catalog.parent()?.join(decoded(attribute("uri")?.trim_start_matches("file:"))));
                }
            }
            _ => {}
        }
    }
}

struct Discard;

impl Sink for Discard {
    fn file(&mut self, _name: &str) {}

    fn triple(&mut self, _triple: [&str; 3], _line: u32) -> Result<(), String> {
        Ok(())
    }
}

/// The file in a folder that declares the ontology, or else one that declares none and has the IRI's last part as its name.
fn sibling(folder: &Path, iri: &str, report: &mut Report) -> Option<PathBuf> {
    let (wanted, last) = (normal(iri), decoded(normal(iri).rsplit('/').next()?));
    let mut paths: Vec<_> = fs::read_dir(folder).ok()?.filter_map(|entry| Some(entry.ok()?.path())).collect();
    paths.retain(|path| is_ontology_name(path) && path.is_file());
    paths.sort();
    report.consulted.extend(paths.iter().cloned());
    let mut by_name = None;
    for input in paths.into_iter().map(|path| Input::new(path, folder)) {
        let same_name = input.name == last || input.path.file_stem().is_some_and(|stem| *stem == *last);
        let is_small = input.path.metadata().is_ok_and(|about| about.len() <= MAX_SEARCHED);
        if !same_name
            && !bytes::head(&input).is_ok_and(|head| head.contains(&wanted) || is_small && head.contains("Ontology"))
        {
            continue;
        }
        match Syntax::of(&input).and_then(|syntax| rdf::read(&input, syntax, "", &mut Discard)) {
            Ok(header) if header.ontologies.iter().any(|own| normal(own) == wanted) => return Some(input.path),
            Ok(header) if !header.ontologies.is_empty() => {}
            _ if same_name => by_name = Some(input.path),
            _ => {}
        }
    }
    by_name
}
