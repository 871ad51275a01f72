//! Source statements, in words and with their places.

use std::sync::{Arc, PoisonError};

use graph::reason::{self, Proof};
use graph::store::View;
use graph::vocab::{self, *};
use graph::{Id, Triple};
use serde::Serialize;

use super::things::label;
use super::vocabulary::in_words;
use crate::load::Loaded;

const MAX_DEPTH: usize = 4;
const MAX_LABEL: usize = 200;
const MAX_LISTED: usize = 8;

#[derive(Clone, Serialize)]
pub struct Evidence<'a> {
    triple: [&'a str; 3],
    text: String,
    axiom: bool,
    file: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u32>,
}

fn wording(term: Id) -> Option<&'static str> {
    Some(match term {
        TYPE => "is a",
        SUB_CLASS => "is a kind of",
        SUB_PROPERTY => "implies",
        DOMAIN => "is said only of",
        RANGE => "has values only in",
        SAME_AS => "is the same as",
        DIFFERENT_FROM => "is different from",
        EQUIVALENT_CLASS | EQUIVALENT_PROPERTY => "is equivalent to",
        INVERSE_OF => "is the inverse of",
        DISJOINT_WITH | PROPERTY_DISJOINT_WITH => "is disjoint with",
        INTERSECTION_OF => "all of",
        UNION_OF => "any of",
        DISJOINT_UNION_OF => "is exactly one of",
        COMPLEMENT_OF => "not",
        SOME_VALUES => "some",
        ALL_VALUES => "only",
        HAS_VALUE => "value",
        MIN | MIN_QUALIFIED => "at least",
        MAX | MAX_QUALIFIED => "at most",
        EXACTLY | EXACTLY_QUALIFIED => "exactly",
        FUNCTIONAL => "property with one value",
        ON_PROPERTY | ON_CLASS | ON_DATA_RANGE => "",
        _ => return None,
    })
}

/// A term in words. A blank class expression is written out, as in "(cityIn exactly 1 Country)".
fn phrase(loaded: &Loaded, term: Id, depth: usize) -> String {
    let (graph, dictionary) = (&loaded.graph, loaded.graph.dictionary());
    if (term as usize) < TERMS.len() {
        return wording(term).map_or_else(|| in_words(dictionary.text(term)), str::to_owned);
    }
    if dictionary.is_literal(term) || dictionary.is_iri(term) || depth == MAX_DEPTH {
        let label = label(loaded, term);
        return label
            .char_indices()
            .nth(MAX_LABEL)
            .map_or_else(|| label.to_string(), |(cut, _)| format!("{}…", &label[..cut]));
    }
    if let Some((members, _)) = reason::list(View::of(&graph.index), term) {
        let shown: Vec<_> = members.iter().take(MAX_LISTED).map(|&member| phrase(loaded, member, depth + 1)).collect();
        return shown.join(", ") + if members.len() > MAX_LISTED { ", …" } else { "" };
    }
    let builds = |property| matches!(property, COMPLEMENT_OF..=ONE_OF | MEMBERS | DISTINCT_MEMBERS | INVERSE_OF | ON_PROPERTY..=EXACTLY_QUALIFIED);
    let mut parts: Vec<_> = graph.index.outgoing(term).iter().filter(|part| builds(part[0])).collect();
    parts.sort_by_key(|part| (part[0] != ON_PROPERTY, matches!(part[0], ON_CLASS | ON_DATA_RANGE)));
    let words = parts.iter().flat_map(|part| [phrase(loaded, part[0], depth), phrase(loaded, part[1], depth + 1)]);
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    if words.is_empty() { label(loaded, term).into_owned() } else { format!("({})", words.join(" ")) }
}

pub fn sentence(loaded: &Loaded, triple @ [subject, property, _]: Triple) -> String {
    let [subject_words, verb, object] = triple.map(|term| phrase(loaded, term, 0));
    let is_expression = !loaded.graph.dictionary().is_iri(subject) && subject_words.starts_with('(');
    if is_expression && matches!(property, MEMBERS | DISTINCT_MEMBERS) {
        format!("no two of {object} overlap")
    } else if is_expression && (ON_PROPERTY..=EXACTLY_QUALIFIED).contains(&property) {
        format!("part of {subject_words}")
    } else if matches!(property, COMPLEMENT_OF | INTERSECTION_OF | UNION_OF | ONE_OF) {
        format!("{subject_words} is {verb} {object}")
    } else {
        format!("{subject_words} {verb} {object}")
    }
}

pub fn evidence(loaded: &Loaded, statement: u32) -> Evidence<'_> {
    let stated = &loaded.graph.stated;
    let (triple, line) = (stated.triple(statement), stated.statements[statement as usize][3]);
    Evidence {
        triple: stated.texts(triple),
        text: sentence(loaded, triple),
        axiom: vocab::is_axiom(triple),
        file: loaded.file_of(statement),
        line: (line > 0).then_some(line),
    }
}

/// Facts first. The triples that only spell out an axiom's lists and class expressions are shown as part of it.
pub fn brief<'a>(loaded: &'a Loaded, statements: &[u32]) -> Vec<Evidence<'a>> {
    let (stated, dictionary) = (&loaded.graph.stated, loaded.graph.dictionary());
    let objects: rustc_hash::FxHashSet<Id> = statements.iter().map(|&statement| stated.triple(statement)[2]).collect();
    let is_part =
        |triple: Triple| vocab::is_axiom(triple) && !dictionary.is_iri(triple[0]) && objects.contains(&triple[0]);
    let shown = statements.iter().filter(|&&statement| !is_part(stated.triple(statement)));
    let mut shown: Vec<_> = shown.map(|&statement| evidence(loaded, statement)).collect();
    shown.sort_by_key(|evidence| evidence.axiom);
    shown
}

/// The proof of one of the graph's conflicts from a minimal set of statements.
pub fn minimal_conflict(loaded: &Loaded, conflict: usize) -> Arc<Proof> {
    let mut known = loaded.minimal_conflicts.lock().unwrap_or_else(PoisonError::into_inner);
    let graph = &loaded.graph;
    known
        .entry(conflict)
        .or_insert_with(|| reason::minimal(&graph.stated, graph.conflicts.statements(conflict)).into())
        .clone()
}
