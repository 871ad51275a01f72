//! Drives the RDF and OWL parsers, and gives each triple its line.

use std::cell::Cell;
use std::fmt::Write;
use std::io::{self, BufRead, Read};

use oxrdf::vocab::{rdf, xsd};
use oxrdf::{NamedOrBlankNode, Quad, Term};
use oxrdfio::{RdfFormat, RdfParseError, RdfParser};
use rustc_hash::FxHashMap;

use crate::syntax::Syntax;
use crate::{Input, Sink, bytes, xml};

/// A long prefix would otherwise multiply the size of a file.
const MAX_IRI_BYTES: usize = 16 << 10;
const MAX_JSON_NESTING: usize = 200;
const OWL: &str = "http://www.w3.org/2002/07/owl#";

/// What a file says of itself.
#[derive(Default)]
pub struct Header {
    pub ontologies: Vec<String>,
    pub imports: Vec<(String, u32)>,
}

/// The parsers say nothing of where a triple is, so they are fed one line at a time.
struct Lines<'a, R> {
    reader: R,
    line: &'a Cell<u32>,
    at_start: bool,
}

impl<R: BufRead> Read for Lines<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let available = self.reader.fill_buf()?;
        let available = &available[..available.len().min(buffer.len())];
        let length = memchr::memchr(b'\n', available).map_or(available.len(), |end| end + 1);
        buffer[..length].copy_from_slice(&available[..length]);
        self.reader.consume(length);
        if length > 0 && std::mem::replace(&mut self.at_start, buffer[length - 1] == b'\n') {
            self.line.set(self.line.get().saturating_add(1));
        }
        Ok(length)
    }
}

struct Emitter<'a> {
    input: &'a Input,
    /// Keeps this file's blank nodes apart from every other file's.
    scope: &'a str,
    sink: &'a mut dyn Sink,
    header: Header,
    unlabelled: FxHashMap<String, usize>,
    buffers: [String; 2],
}

impl Emitter<'_> {
    /// Parsers make up random labels. Those are numbered instead, so that the same file has the same digest.
    fn blank(&mut self, label: &str, buffer: &mut String) {
        let _ = if label.len() >= 24 && label.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            let next = self.unlabelled.len();
            write!(buffer, "_:{}-{}", self.scope, self.unlabelled.entry(label.to_owned()).or_insert(next))
        } else {
            write!(buffer, "_:{}_{label}", self.scope)
        };
    }

    fn emit(&mut self, triple @ [subject, property, object]: [&str; 3], line: u32) -> Result<(), String> {
        match property.strip_prefix(OWL) {
            Some("imports") => self.header.imports.push((object.to_owned(), line)),
            Some("versionIRI") => self.header.ontologies.push(object.to_owned()),
            None if object.strip_prefix(OWL) == Some("Ontology") && property == rdf::TYPE.as_str() => {
                self.header.ontologies.push(subject.to_owned());
            }
            _ => {}
        }
        self.sink.triple(triple, line).map_err(|message| self.input.fault(line, message))
    }

    fn quad(&mut self, quad: &Quad, line: u32, lowest: u8) -> Result<(), String> {
        let [mut subject, mut object] = std::mem::take(&mut self.buffers);
        subject.clear();
        object.clear();
        let input = self.input;
        let checked = |iri| {
            let problem = || input.fault(line, not_an_iri(iri));
            if is_iri(iri, lowest) { Ok(iri) } else { Err(problem()) }
        };
        let subject_text = match &quad.subject {
            NamedOrBlankNode::NamedNode(node) => checked(node.as_str())?,
            NamedOrBlankNode::BlankNode(node) => {
                self.blank(node.as_str(), &mut subject);
                &subject
            }
        };
        let object_text = match &quad.object {
            Term::NamedNode(node) => checked(node.as_str())?,
            Term::BlankNode(node) => {
                self.blank(node.as_str(), &mut object);
                &object
            }
            Term::Literal(literal) => {
                object.extend(["\"", literal.value(), "\""]);
                match literal.language() {
                    Some(language) if is_iri(&format!("tag:{language}"), b'!') => {
                        object.extend(["@", &language.to_ascii_lowercase()]);
                    }
                    Some(language) => return Err(input.fault(line, format!("{language:?} is not a language tag"))),
                    None if literal.datatype() == xsd::STRING => {}
                    None => object.extend(["^^", checked(literal.datatype().as_str())?]),
                }
                &object
            }
        };
        self.emit([subject_text, checked(quad.predicate.as_str())?, object_text], line)?;
        self.buffers = [subject, object];
        Ok(())
    }

    fn rdf(&mut self, format: RdfFormat, reader: impl BufRead, consumed: &Cell<u64>) -> Result<(), String> {
        let (line, input) = (&Cell::new(0), self.input);
        let parser = RdfParser::from_format(format).lenient();
        let parser = parser.with_base_iri(input.base()).map_err(|error| input.fault(0, error))?;
        // Editors put spaces in the IRIs of XML files. In Turtle a space means that a bracket is missing.
        let lowest = if format == RdfFormat::RdfXml { b' ' } else { b'!' };
        for (count, quad) in parser.for_reader(Lines { reader, line, at_start: true }).enumerate() {
            self.quad(&quad.map_err(|error| explain(input, error, line.get()))?, line.get(), lowest)?;
            if count % 65_536 == 0 {
                self.sink.progress(consumed.get());
            }
        }
        Ok(())
    }

    fn owl(&mut self, syntax: dl_syntax::Syntax, text: &str) -> Result<(), String> {
        let mut outcome = Ok(());
        let read = dl_syntax::read(text, syntax, &mut |triple, line| {
            let line = line.unwrap_or(0);
            let mut labels = [String::new(), String::new(), String::new()];
            for (term, label) in triple.iter().zip(&mut labels) {
                term.strip_prefix("_:").into_iter().for_each(|own| self.blank(own, label));
            }
            if outcome.is_ok() {
                outcome =
                    self.emit([0, 1, 2].map(|at| if labels[at].is_empty() { triple[at] } else { &labels[at] }), line);
            }
        });
        read.map_err(|error| self.input.fault(error.line.unwrap_or(0), error.message)).and(outcome)
    }
}

/// The parsers' full check of IRIs halves their speed and refuses many real files. This refuses what would be ambiguous.
fn is_iri(iri: &str, lowest: u8) -> bool {
    let forbidden = iri.bytes().fold(false, |found, byte| found | (byte < lowest) | (byte == b'"') | (byte == b'<'));
    !forbidden
        && iri.len() <= MAX_IRI_BYTES
        && iri.starts_with(|first: char| first.is_ascii_alphabetic())
        && iri.contains(':')
}

fn not_an_iri(text: &str) -> String {
    let problem = if text.len() > MAX_IRI_BYTES { "is longer than the limit of 16 KB" } else { "is not an IRI" };
    format!("<{}> {problem}", text.escape_debug().take(120).collect::<String>())
}

/// The JSON-LD parser's memory grows with the square of the depth.
fn check_json_nesting(input: &Input, text: &str) -> Result<(), String> {
    let (mut depth, mut quoted, mut escaped) = (0usize, false, false);
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            _ if std::mem::take(&mut escaped) => {}
            b'\\' => escaped = true,
            b'"' => quoted = !quoted,
            b'{' | b'[' if !quoted => depth += 1,
            b'}' | b']' if !quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > MAX_JSON_NESTING {
            let problem = format!("values are nested deeper than the limit of {MAX_JSON_NESTING}");
            return Err(input.fault(bytes::line_at(text, at), problem));
        }
    }
    Ok(())
}

fn explain(input: &Input, error: RdfParseError, line: u32) -> String {
    if error.to_string().contains("buffer maximal size") {
        return input.fault(line, "a term is longer than the limit of 16 MB, or a quote is never closed");
    }
    let RdfParseError::Syntax(error) = error else { return input.fault(line, error) };
    let message = error.to_string();
    let cause =
        message.strip_prefix("Parser error").and_then(|rest| rest.split_once(": ")).map_or(&*message, |cut| cut.1);
    let hint = if cause.contains("LoadDocumentCallback") {
        " (contexts are never fetched: paste it into the file)"
    } else {
        ""
    };
    let cause: String = cause.chars().take(300).collect();
    input.fault(error.location().map_or(line, |at| at.start.line as u32 + 1), format!("{cause}{hint}"))
}

pub fn read(input: &Input, syntax: Syntax, scope: &str, sink: &mut dyn Sink) -> Result<Header, String> {
    sink.file(&input.name);
    let (header, unlabelled, buffers) = Default::default();
    let mut emitter = Emitter { input, scope, sink, header, unlabelled, buffers };
    match syntax {
        Syntax::Rdf(format @ (RdfFormat::RdfXml | RdfFormat::JsonLd { .. })) => {
            let mut text = bytes::text(input)?;
            if format == RdfFormat::RdfXml {
                xml::prepare(input, &mut text)?;
            } else {
                check_json_nesting(input, &text)?;
            }
            emitter.rdf(format, text.as_bytes(), &Cell::new(0))?;
        }
        Syntax::Rdf(format) => {
            let mut bytes = bytes::open(input)?;
            match encoding_rs::Encoding::for_bom(bytes.reader.fill_buf().map_err(|error| input.fault(0, error))?) {
                Some(_) => emitter.rdf(format, bytes::text(input)?.as_bytes(), &Cell::new(0))?,
                None => emitter.rdf(format, bytes.reader, &bytes.consumed)?,
            }
        }
        Syntax::Owl(syntax) => emitter.owl(syntax, &bytes::text(input)?)?,
        Syntax::Table(_) => return Err(input.fault(0, "a table cannot be imported by an ontology")),
    }
    Ok(emitter.header)
}
