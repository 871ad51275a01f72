//! What the parsers leave to their caller: a bound on nesting, the standard prefixes, and the entities that older editors declare.

use std::borrow::Cow;

use regex_lite::Regex;

use crate::{Syntax, SyntaxError, newlines};

/// The parsers recurse, so deeper input is refused before it reaches them.
pub const MAX_NESTING: usize = 64;
const MAX_ENTITIES: usize = 256;
const MAX_GROWTH: usize = 64;

pub fn check_nesting(text: &str, syntax: Syntax) -> Result<(), SyntaxError> {
    let mut depth = 0usize;
    let mut at = 0;
    let bytes = text.as_bytes();
    let past = |from: usize, end: &str| text[from..].find(end).map_or(text.len(), |found| from + found + end.len());
    while at < bytes.len() {
        let start = at;
        at += 1;
        match (syntax, bytes[start]) {
            (Syntax::Functional, b'(') => depth += 1,
            (Syntax::Functional, b')') => depth = depth.saturating_sub(1),
            (Syntax::Functional, b'<') => at = past(at, ">"),
            (Syntax::Functional, b'#') => at = past(at, "\n"),
            (Syntax::Functional, b'"') => {
                while at < bytes.len() && bytes[at] != b'"' {
                    at += if bytes[at] == b'\\' { 2 } else { 1 };
                }
                at += 1;
            }
            (Syntax::OwlXml, b'<') if text[at..].starts_with("!--") => at = past(at, "-->"),
            (Syntax::OwlXml, b'<') if text[at..].starts_with("![CDATA[") => at = past(at, "]]>"),
            (Syntax::OwlXml, b'<') => {
                at = past(at, ">");
                match bytes.get(start + 1) {
                    Some(b'/') => depth = depth.saturating_sub(1),
                    Some(b'!' | b'?') => {}
                    _ => depth += usize::from(!text[..at].ends_with("/>")),
                }
            }
            _ => {}
        }
        if depth > MAX_NESTING {
            let message = format!("expressions are nested more than {MAX_NESTING} deep");
            return Err(SyntaxError { message, line: Some(1 + newlines(&bytes[..start])) });
        }
    }
    if syntax == Syntax::OwlXml && depth > 0 {
        let message = "the file ends before its elements are closed".into();
        return Err(SyntaxError { message, line: Some(1 + newlines(text.trim_end().as_bytes())) });
    }
    Ok(())
}

pub fn expand_entities(text: &str) -> Result<Cow<'_, str>, SyntaxError> {
    let Some(end) = text.find("<!DOCTYPE").and_then(|_| text.find("]>")) else { return Ok(text.into()) };
    let declaration = Regex::new(r#"<!ENTITY\s+(\S+)\s+(?:"([^"]*)"|'([^']*)')"#).expect("a fixed pattern");
    let found: Vec<_> = declaration.captures_iter(&text[..end]).collect();
    let refuse = |message: String| Err(SyntaxError { message, line: None });
    if found.len() > MAX_ENTITIES {
        return refuse(format!("more than {MAX_ENTITIES} XML entities are declared"));
    }
    let mut expanded = text.to_string();
    // Later entities may use earlier ones.
    for entity in found.iter().rev() {
        let name = format!("&{};", &entity[1]);
        let value = entity.get(2).or(entity.get(3)).map_or("", |value| value.as_str());
        if expanded.len() + expanded.matches(&name).count() * value.len() > text.len() * MAX_GROWTH {
            return refuse(format!("XML entities make the file more than {MAX_GROWTH} times as long"));
        }
        expanded = expanded.replace(&name, value);
    }
    check_nesting(&expanded, Syntax::OwlXml)?;
    Ok(expanded.into())
}

/// These need no declaration. They go on the first line, so that line numbers stay as they were.
pub fn with_standard_prefixes(text: &str) -> String {
    let standard = [
        ("owl", "2002/07/owl#"),
        ("rdf", "1999/02/22-rdf-syntax-ns#"),
        ("rdfs", "2000/01/rdf-schema#"),
        ("xsd", "2001/XMLSchema#"),
        ("xml", "XML/1998/namespace"),
    ];
    standard.map(|(name, path)| format!("Prefix({name}:=<http://www.w3.org/{path}>)")).concat() + text
}
