//! OWL/XML and OWL functional syntax, read as the RDF triples that the OWL 2 mapping gives.

mod prepare;

use std::cell::Cell;
use std::io::{self, BufRead, Read};

use horned_owl::error::{HornedError, Location};
use horned_owl::io::rdf::writer::write_stream;
use horned_owl::io::{ParserConfiguration, StreamComponent, ofn, owx};
use horned_owl::model::{AnnotatedComponent, Build, Component, RcStr};
use horned_owl::ontology::set::SetOntology;
use horned_pretty_rdf::{PLiteral, PTerm, PTriple, RdfFormatter};

pub use prepare::MAX_NESTING;

const IMPORTS: &str = "http://www.w3.org/2002/07/owl#imports";
const STRING: &str = "http://www.w3.org/2001/XMLSchema#string";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    OwlXml,
    Functional,
}

#[derive(Clone, Debug)]
pub struct SyntaxError {
    pub message: String,
    pub line: Option<u32>,
}

/// Takes a triple and, in OWL/XML, the line on which its axiom ends.
pub type Sink<'a> = &'a mut dyn FnMut([&str; 3], Option<u32>);

type Item = Result<StreamComponent<AnnotatedComponent<RcStr>>, HornedError>;

/// Terms have no escapes: an IRI as it is, `_:label`, `"text"`, `"text"@language` or `"text"^^iri`.
pub fn read(text: &str, syntax: Syntax, sink: Sink) -> Result<(), SyntaxError> {
    let text = text.trim_start_matches('\u{feff}');
    prepare::check_nesting(text, syntax)?;
    let line = Cell::new(None);
    let config = ParserConfiguration::new(Build::new_rc());
    match syntax {
        Syntax::OwlXml => {
            let text = prepare::expand_entities(text)?;
            line.set(Some(1));
            let reader = owx::reader::Reader::new(Counted { rest: text.as_bytes(), line: &line }, config);
            emit(reader, &line, sink).map_err(|error| SyntaxError { message: describe(&error), line: line.get() })
        }
        Syntax::Functional => {
            let text = prepare::with_standard_prefixes(text);
            let parsed = ofn::reader::read::<_, _, SetOntology<RcStr>, _>(&mut text.as_bytes(), config);
            let emitted = parsed.and_then(|(ontology, _)| {
                // A set has no order, and blank labels, hence the graph's digest, must not vary between runs.
                let mut components: Vec<_> = ontology.into_iter().collect();
                components.sort();
                emit(components.into_iter().map(|one| Ok(StreamComponent::Component(one))), &line, sink)
            });
            emitted.map_err(|error| SyntaxError { message: describe(&error), line: line_in_functional(&text, &error) })
        }
    }
}

fn emit(items: impl Iterator<Item = Item>, line: &Cell<Option<u32>>, sink: Sink) -> Result<(), HornedError> {
    let mut named = false;
    // The library drops the imports of an ontology that has no IRI.
    let mut orphans = Vec::new();
    let items = items.filter(|item| {
        let Ok(StreamComponent::Component(annotated)) = item else { return true };
        match &annotated.component {
            Component::OntologyID(id) => named = id.iri.is_some(),
            Component::Import(import) if !named => orphans.push((import.0.to_string(), line.get())),
            Component::DocIRI(_) => return false,
            _ => {}
        }
        true
    });
    write_stream(Forward { sink: &mut *sink, line }, items).map(|_: io::Sink| ())?;
    for (iri, line) in orphans {
        sink(["_:ontology", IMPORTS, &iri], line);
    }
    Ok(())
}

fn describe(error: &HornedError) -> String {
    let message = match error {
        HornedError::ValidityError(message, _) => message.clone(),
        HornedError::ParserError(cause, _) => cause.to_string(),
        other => other.to_string(),
    };
    // The grammar's errors quote the source over several lines and end with what was expected.
    message.lines().last().unwrap_or_default().trim_start_matches([' ', '=']).to_string()
}

fn line_in_functional(text: &str, error: &HornedError) -> Option<u32> {
    let (HornedError::ValidityError(_, location) | HornedError::ParserError(_, location)) = error else { return None };
    let offset = match location {
        Location::BytePosition(offset) => *offset,
        Location::ByteSpan(span) => span.start,
        Location::Unknown => return None,
    };
    Some(1 + newlines(text.as_bytes().get(..offset as usize)?))
}

fn newlines(bytes: &[u8]) -> u32 {
    bytes.iter().filter(|&&byte| byte == b'\n').count() as u32
}

/// Input that knows which line the parser has reached.
struct Counted<'a> {
    rest: &'a [u8],
    line: &'a Cell<Option<u32>>,
}

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = { self.rest }.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}

impl BufRead for Counted<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        Ok(self.rest)
    }

    fn consume(&mut self, count: usize) {
        let (taken, rest) = self.rest.split_at(count);
        self.line.set(self.line.get().map(|line| line + newlines(taken)));
        self.rest = rest;
    }
}

struct Forward<'a> {
    sink: Sink<'a>,
    line: &'a Cell<Option<u32>>,
}

impl RdfFormatter<RcStr, io::Sink> for Forward<'_> {
    fn format(&mut self, triple: PTriple<RcStr>) -> io::Result<()> {
        let (subject, object) = (spell(triple.subject.into()), spell(triple.object));
        (self.sink)([&subject, &triple.predicate.iri, &object], self.line.get());
        Ok(())
    }

    fn finish(self) -> io::Result<io::Sink> {
        Ok(io::sink())
    }
}

fn spell(term: PTerm<RcStr>) -> String {
    match term {
        PTerm::NamedNode(node) => node.iri.to_string(),
        PTerm::BlankNode(node) => format!("_:{}", node.id.trim_start_matches("_:")),
        PTerm::Literal(PLiteral::LanguageTaggedString { value, language }) => {
            format!("\"{value}\"@{}", language.to_ascii_lowercase())
        }
        PTerm::Literal(PLiteral::Typed { value, datatype }) if &*datatype.iri != STRING => {
            format!("\"{value}\"^^{}", datatype.iri)
        }
        PTerm::Literal(PLiteral::Simple { value } | PLiteral::Typed { value, .. }) => format!("\"{value}\""),
    }
}
