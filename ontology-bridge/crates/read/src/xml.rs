//! What the RDF/XML parser leaves to its caller.

use rustc_hash::FxHashMap;

use crate::{Input, bytes, syntax};

/// XML entities may make a file this many times as long, or 1 MB longer.
const MAX_ENTITY_GROWTH: usize = 64;

pub fn prepare(input: &Input, text: &mut String) -> Result<(), String> {
    check_closed(input, text)?;
    blank_declaration(text);
    requote_entities(text);
    check_entities(input, text)
}

/// The parser takes a file that was cut off between two elements for a whole one.
fn check_closed(input: &Input, text: &str) -> Result<(), String> {
    let mut body = text.trim_end();
    while let Some((before, _)) = body.rsplit_once("<!--").filter(|_| body.ends_with("-->")) {
        body = before.trim_end();
    }
    let root = syntax::root_element(text.trim_start()).unwrap_or("").trim_end_matches('/');
    let (before, last) = body.rsplit_once('<').unwrap_or_default();
    let is_empty = last.starts_with(root) && last.ends_with("/>") && !before.contains(&format!("<{root}"));
    if is_empty
        || last.strip_prefix('/').and_then(|tag| tag.strip_suffix('>')).is_some_and(|tag| tag.trim_end() == root)
    {
        return Ok(());
    }
    Err(input.fault(bytes::line_at(text, body.len()), format!("the file does not end with </{root}>")))
}

/// XML allows an entity's value in single quotes, but the parser does not.
fn requote_entities(text: &mut String) {
    let end = text
        .find("<!DOCTYPE")
        .and_then(|_| text.rfind("<!ENTITY"))
        .and_then(|last| Some(last + text[last..].find('>')?));
    let Some(end) = end else { return };
    let requoted = |part: &str| if part.contains('"') { part.to_owned() } else { part.replace('\'', "\"") };
    let head: String = text[..end].split_inclusive('>').map(requoted).collect();
    text.replace_range(..end, &head);
}

/// Works out how long the entities would make the text, without expanding any.
fn check_entities(input: &Input, text: &str) -> Result<(), String> {
    let limit = text.len() * MAX_ENTITY_GROWTH + (1 << 20);
    let mut sizes = FxHashMap::<&str, usize>::default();
    let growth = |text: &str, sizes: &FxHashMap<&str, usize>| {
        let names = text.split('&').skip(1).filter_map(|rest| rest.split_once(';'));
        names.filter_map(|(name, _)| sizes.get(name)).fold(0usize, |sum, size| sum.saturating_add(*size))
    };
    for declaration in text.split("<!ENTITY").skip(1) {
        let mut parts = declaration.split('"');
        let (name, value) =
            (parts.next().unwrap_or("").trim().trim_start_matches(['%', ' ']), parts.next().unwrap_or(""));
        let size = value.len().saturating_add(growth(value, &sizes));
        sizes.entry(name).and_modify(|known| *known = size.max(*known)).or_insert(size);
    }
    if !sizes.is_empty() && growth(text, &sizes) > limit {
        return Err(
            input.fault(0, format!("XML entities make it more than the limit of {MAX_ENTITY_GROWTH} times as long"))
        );
    }
    Ok(())
}

/// The text is decoded already, so the encoding that it declares no longer applies.
fn blank_declaration(text: &mut String) {
    if let Some(end) = text.starts_with("<?xml").then(|| text.find("?>")).flatten() {
        let newlines = "\n".repeat(text[..end].matches('\n').count());
        text.replace_range(..end + 2, &newlines);
    }
}
