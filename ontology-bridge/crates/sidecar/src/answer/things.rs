//! Things by name, and what is said of them.

use std::borrow::Cow;

use graph::names::{self, Kind, MAX_NAME_WORDS};
use graph::vocab::{self, TYPE};
use graph::words::{Name, words};
use graph::{ANY, Id, Triple, literal};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::load::Loaded;

const MAX_BEARERS: usize = 50;
const MAX_THINGS: usize = 1000;
const MAX_EDGES: usize = 10_000;
const MAX_VALUES: usize = 32;
const MAX_SUGGESTIONS: usize = 20;

#[derive(Serialize)]
pub struct Bearer<'a> {
    term: &'a str,
    kind: &'static str,
}

#[derive(Serialize)]
struct Mention<'a> {
    start: usize,
    end: usize,
    bearers: Vec<Bearer<'a>>,
    truncated: bool,
}

#[derive(Serialize)]
struct Edge<'a> {
    triple: [&'a str; 3],
    stated: bool,
}

#[derive(Serialize)]
pub struct Survey<'a> {
    mentions: Vec<Mention<'a>>,
    edges: Vec<Edge<'a>>,
    truncated: bool,
}

#[derive(Serialize)]
pub struct Value<'a> {
    term: &'a str,
    label: Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stated: Option<bool>,
}

#[derive(Serialize)]
struct Link<'a> {
    property: &'a str,
    incoming: bool,
    values: Vec<Value<'a>>,
    count: usize,
}

#[derive(Serialize)]
pub struct Thing<'a> {
    term: &'a str,
    label: Cow<'a, str>,
    names: Vec<Cow<'a, str>>,
    types: Vec<&'a str>,
    links: Vec<Link<'a>>,
}

#[derive(Deserialize)]
pub struct Pattern {
    subject: Option<String>,
    property: Option<String>,
    object: Option<String>,
    limit: usize,
}

#[derive(Serialize)]
pub struct Matches<'a> {
    edges: Vec<Edge<'a>>,
    truncated: bool,
}

/// A thing's best name, or a literal's text.
pub fn label(loaded: &Loaded, term: Id) -> Cow<'_, str> {
    let (dictionary, index) = (loaded.graph.dictionary(), &loaded.graph.index);
    let text = dictionary.text(term);
    if let Some((value, _)) = literal::split(text) {
        return value.into();
    }
    let own = || dictionary.is_iri(term).then(|| names::local_name(text));
    // An IRI that is spelt in words names a thing better than its nickname does.
    let is_words = |name: &Cow<str>| !name.is_empty() && !name.contains(|letter: char| letter.is_ascii_digit());
    match loaded.naming.names(dictionary, index, term).first() {
        Some(&(names::Kind::Alias, name)) => own().filter(is_words).unwrap_or(name.into()),
        Some(&(_, name)) => name.into(),
        None => own().unwrap_or("something".into()),
    }
}

fn edge(loaded: &Loaded, triple: Triple) -> Edge<'_> {
    Edge { triple: loaded.graph.stated.texts(triple), stated: loaded.graph.statement(triple).is_some() }
}

fn bearer(loaded: &Loaded, (term, kind): (Id, Kind)) -> Bearer<'_> {
    Bearer { term: loaded.graph.dictionary().text(term), kind: ["label", "alias", "iri", "short"][kind as usize] }
}

pub fn survey<'a>(loaded: &'a Loaded, text: &str) -> Survey<'a> {
    let (graph, words) = (&loaded.graph, words(text));
    let (mut mentions, mut things, mut truncated) = (Vec::new(), FxHashSet::default(), false);
    for (place, first) in words.iter().enumerate() {
        let mut name = Name::default();
        for last in words[place..].iter().take(MAX_NAME_WORDS) {
            name = name.followed_by(last);
            let all = graph.names.bearers(name, MAX_BEARERS + 1);
            if !all.is_empty() && things.len() >= MAX_THINGS {
                truncated = true;
            } else if !all.is_empty() {
                let truncated = all.len() > MAX_BEARERS;
                let listed = all.into_iter().take(MAX_BEARERS).inspect(|&(term, _)| _ = things.insert(term));
                let bearers = listed.map(|found| bearer(loaded, found)).collect();
                mentions.push(Mention { start: first.start, end: last.end, bearers, truncated });
            }
        }
    }
    let among = edges_among(loaded, &things);
    Survey { mentions, edges: among.edges, truncated: truncated || among.truncated }
}

fn edges_among<'a>(loaded: &'a Loaded, things: &FxHashSet<Id>) -> Matches<'a> {
    let (index, mut triples) = (&loaded.graph.index, Vec::new());
    for &subject in things {
        let mut rest = index.outgoing(subject);
        while let Some(&[property, ..]) = rest.first() {
            let run;
            (run, rest) = rest.split_at(rest.partition_point(|edge| edge[0] == property));
            // A hub may have millions of edges by one property, so the shorter side is the one that is walked.
            let objects: Vec<Id> = if run.len() <= things.len() {
                run.iter().map(|edge| edge[1]).filter(|object| things.contains(object)).collect()
            } else {
                things
                    .iter()
                    .copied()
                    .filter(|object| run.binary_search_by_key(object, |edge| edge[1]).is_ok())
                    .collect()
            };
            triples.extend(objects.into_iter().map(|object| [subject, property, object]));
        }
    }
    triples.retain(|triple| loaded.graph.dictionary().is_iri(triple[1]));
    triples.sort_unstable();
    let truncated = triples.len() > MAX_EDGES;
    Matches { edges: triples.into_iter().take(MAX_EDGES).map(|triple| edge(loaded, triple)).collect(), truncated }
}

pub fn among<'a>(loaded: &'a Loaded, terms: &[String]) -> Matches<'a> {
    edges_among(loaded, &terms.iter().filter_map(|term| loaded.graph.dictionary().id(term)).collect())
}

pub fn look_up<'a>(loaded: &'a Loaded, names: &[String]) -> Vec<Vec<Bearer<'a>>> {
    let bearers = |name: &String| loaded.graph.names.bearers(Name::of(&words(name)), MAX_THINGS).into_iter();
    names.iter().map(|name| bearers(name).map(|found| bearer(loaded, found)).collect()).collect()
}

pub fn suggest<'a>(loaded: &'a Loaded, name: &str) -> Vec<Value<'a>> {
    let words = words(name);
    let found = loaded.graph.names.containing(&words[..words.len().min(MAX_NAME_WORDS)]).take(MAX_THINGS);
    let value = |term| Value { term: loaded.graph.dictionary().text(term), label: label(loaded, term), stated: None };
    let mut values: Vec<Value> = found.map(value).collect();
    values.sort_by_key(|value| value.label.len());
    values.truncate(MAX_SUGGESTIONS);
    values
}

/// One property's edges. Blank nodes with no name are of no use to a reader, and are left out.
fn link(
    loaded: &Loaded,
    own: Id,
    property: Id,
    incoming: bool,
    others: impl ExactSizeIterator<Item = Id>,
) -> Option<Link<'_>> {
    let (graph, dictionary) = (&loaded.graph, loaded.graph.dictionary());
    let is_named = |&other: &Id| {
        dictionary.is_literal(other)
            || dictionary.is_iri(other)
            || !loaded.naming.names(dictionary, &graph.index, other).is_empty()
    };
    let value = |other| {
        let triple = if incoming { [other, property, own] } else { [own, property, other] };
        Value {
            term: dictionary.text(other),
            label: label(loaded, other),
            stated: Some(graph.statement(triple).is_some()),
        }
    };
    let count = others.len();
    let values: Vec<Value> = others.take(64 * MAX_VALUES).filter(is_named).take(MAX_VALUES).map(value).collect();
    let wanted = property != TYPE && dictionary.is_iri(property) && !values.is_empty();
    wanted.then(|| Link { property: dictionary.text(property), incoming, values, count })
}

fn thing(loaded: &Loaded, term: Id) -> Option<Thing<'_>> {
    let (dictionary, index) = (loaded.graph.dictionary(), &loaded.graph.index);
    let (mut incoming, outgoing) = (index.incoming(term), index.outgoing(term));
    if outgoing.is_empty() && incoming.is_empty() {
        return None;
    }
    let forward = outgoing.chunk_by(|a, b| a[0] == b[0]);
    let mut links: Vec<_> =
        forward.filter_map(|run| link(loaded, term, run[0][0], false, run.iter().map(|e| e[1]))).collect();
    while let Some(&[property, _]) = incoming.first() {
        let subjects = index.subjects(property, term);
        incoming = &incoming[subjects.len()..];
        links.extend(link(loaded, term, property, true, subjects));
    }
    let text = dictionary.text(term);
    let mut names: Vec<Cow<str>> =
        loaded.naming.names(dictionary, index, term).iter().map(|name| name.1.into()).collect();
    let local = dictionary.is_iri(term).then(|| names::local_name(text));
    names.extend(local.filter(|local| !names.contains(local)));
    let types = index.objects(term, TYPE).filter(|&class| dictionary.is_iri(class)).map(|class| dictionary.text(class));
    let types = types.filter(|class| !vocab::is_built_in(class)).collect();
    Some(Thing { term: text, label: label(loaded, term), names, types, links })
}

pub fn things<'a>(loaded: &'a Loaded, terms: &[String]) -> Vec<Option<Thing<'a>>> {
    terms.iter().map(|term| thing(loaded, loaded.graph.dictionary().id(term)?)).collect()
}

pub fn matches<'a>(loaded: &'a Loaded, pattern: &Pattern) -> Matches<'a> {
    let id = |term: &Option<String>| term.as_ref().map_or(Some(ANY), |text| loaded.graph.dictionary().id(text));
    let (mut edges, mut truncated) = (Vec::new(), false);
    if let (Some(subject), Some(property), Some(object)) =
        (id(&pattern.subject), id(&pattern.property), id(&pattern.object))
    {
        truncated = !loaded.graph.index.each([subject, property, object], |triple| {
            let fits = edges.len() < pattern.limit;
            edges.extend(fits.then(|| edge(loaded, triple)));
            fits
        });
    }
    Matches { edges, truncated }
}
