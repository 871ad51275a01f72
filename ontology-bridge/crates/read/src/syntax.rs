//! Which syntax a file is in. Extensions such as `.owl` and `.json` stand for several, so its first lines decide.

use std::path::Path;

use oxrdfio::{JsonLdProfileSet, RdfFormat};

use crate::table::Form;
use crate::{Input, bytes};

#[derive(Clone, Copy)]
pub enum Syntax {
    Rdf(RdfFormat),
    Owl(dl_syntax::Syntax),
    Table(Form),
}

const ONTOLOGIES: [&str; 12] =
    ["ttl", "turtle", "n3", "nt", "nq", "trig", "rdf", "rdfs", "owl", "owx", "ofn", "jsonld"];
const TABLES: [&str; 6] = ["csv", "tsv", "tab", "json", "jsonl", "ndjson"];

fn extension(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.trim_end_matches(".gz").rsplit_once('.').map_or("", |(_, extension)| extension).to_owned()
}

pub fn is_ontology_name(path: &Path) -> bool {
    ONTOLOGIES.contains(&extension(path).as_str())
}

pub fn is_graph_name(path: &Path) -> bool {
    is_ontology_name(path) || TABLES.contains(&extension(path).as_str())
}

/// The name of an XML document's first element, if the text is XML.
pub fn root_element(text: &str) -> Option<&str> {
    let declared = text.starts_with("<?xml") || text.starts_with("<!");
    let mut rest = text;
    loop {
        rest = &rest[rest.find('<')? + 1..];
        if rest.starts_with("!--") {
            rest = &rest[rest.find("-->")?..];
        } else if !rest.starts_with(['?', '!']) {
            let tag = &rest[..rest.find('>').unwrap_or(rest.len())];
            let name = tag.split_whitespace().next()?;
            return (declared || text.starts_with('<') && tag.contains("xmlns")).then_some(name);
        }
    }
}

impl Syntax {
    pub fn of(input: &Input) -> Result<Self, String> {
        let extension = extension(&input.path);
        let head = bytes::head(input)?;
        let mut lines = head.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
        let first = lines.next().unwrap_or("");
        let opens = |keyword: &str| first.strip_prefix(keyword).is_some_and(|rest| rest.trim_start().starts_with('('));
        let is_json_ld = ["\"@context\"", "\"@graph\"", "\"@id\""].iter().any(|key| head.contains(key));
        let json_ld = Self::Rdf(RdfFormat::JsonLd { profile: JsonLdProfileSet::empty() });
        if head.starts_with("PK\u{3}\u{4}") || matches!(extension.as_str(), "xls" | "xlsx" | "ods" | "numbers") {
            return Err(input.fault(0, "this is a workbook or a zip file: save each sheet as CSV"));
        }
        Ok(match extension.as_str() {
            "csv" | "tsv" | "tab" => Self::Table(Form::Delimited),
            "jsonl" | "ndjson" => Self::Table(Form::Json),
            "jsonld" => json_ld,
            "json" if is_json_ld => json_ld,
            "json" => Self::Table(Form::Json),
            "nq" => Self::Rdf(RdfFormat::NQuads),
            "trig" => Self::Rdf(RdfFormat::TriG),
            _ if opens("Prefix") || opens("Ontology") => Self::Owl(dl_syntax::Syntax::Functional),
            _ if first.starts_with("Prefix:")
                || first.starts_with("Ontology:")
                || first.starts_with("format-version:") =>
            {
                return Err(input.fault(0, "Manchester syntax and OBO are not read: save it as Turtle or RDF/XML"));
            }
            _ => match root_element(head.trim_start()) {
                Some(root) if root.rsplit(':').next() == Some("Ontology") && !head.contains("rdf:about") => {
                    Self::Owl(dl_syntax::Syntax::OwlXml)
                }
                Some(_) => Self::Rdf(RdfFormat::RdfXml),
                None if first.starts_with("<?xml") || first.starts_with("<!") => Self::Rdf(RdfFormat::RdfXml),
                None if is_json_ld && first.starts_with(['{', '[']) => json_ld,
                None if extension == "nt" => Self::Rdf(RdfFormat::NTriples),
                None if is_ontology_name(&input.path) || looks_like_turtle(first) => Self::Rdf(RdfFormat::Turtle),
                None if first.starts_with(['{', '[']) => Self::Table(Form::Json),
                None if extension == "txt" => Self::Table(Form::Delimited),
                None => {
                    let known = ONTOLOGIES.iter().chain(&TABLES).map(|known| format!(".{known}"));
                    let known = known.collect::<Vec<_>>().join(" ");
                    return Err(input.fault(0, format!("cannot tell its syntax: end its name in one of {known}")));
                }
            },
        })
    }
}

fn looks_like_turtle(line: &str) -> bool {
    ["@prefix", "@base", "prefix ", "base ", "<", "_:"].iter().any(|start| line.to_lowercase().starts_with(start))
}
