use graph::names;
use graph::vocab::{self, *};
use graph::{ANY, Id, literal, signature};
use rustc_hash::FxHashSet;
use serde::Serialize;
use serde_json::{Value, json};

use crate::load::Loaded;

const SAMPLE: usize = 256;
const CHARACTERISTICS: [(Id, &str); 7] = [
    (FUNCTIONAL, "functional"),
    (INVERSE_FUNCTIONAL, "inverseFunctional"),
    (SYMMETRIC, "symmetric"),
    (ASYMMETRIC, "asymmetric"),
    (TRANSITIVE, "transitive"),
    (REFLEXIVE, "reflexive"),
    (IRREFLEXIVE, "irreflexive"),
];

pub fn summary(loaded: &Loaded) -> Value {
    let graph = &loaded.graph;
    let warnings = [loaded.about.warnings.clone(), super::unread::warnings(loaded)].concat();
    json!({
        "digest": loaded.digest,
        "sources": loaded.about.files.iter().map(|file| &file.0).collect::<Vec<_>>(),
        "paths": loaded.about.inputs.iter().chain(&loaded.about.imported).collect::<Vec<_>>(),
        "statements": graph.stated.statements.len(),
        "inferred": graph.inferred,
        "conflicts": graph.conflicts.count(),
        "warnings": warnings,
        "origin": if loaded.from_cache { "cache" } else if graph.incremental { "update" } else { "files" },
    })
}

#[derive(Serialize)]
struct Class<'a> {
    iri: &'a str,
    labels: Vec<String>,
    parents: Vec<&'a str>,
    instances: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Property<'a> {
    iri: &'a str,
    labels: Vec<String>,
    parents: Vec<&'a str>,
    inverses: Vec<&'a str>,
    domains: Vec<&'a str>,
    ranges: Vec<&'a str>,
    characteristics: Vec<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unit: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    comment: Option<&'a str>,
    naming: bool,
    uses: usize,
    datatypes: Vec<&'a str>,
    links_things: bool,
}

#[derive(Serialize)]
pub struct Vocabulary<'a> {
    digest: &'a str,
    classes: Vec<Class<'a>>,
    properties: Vec<Property<'a>>,
}

/// An IRI's local name as lower-case words.
pub fn in_words(iri: &str) -> String {
    names::spaced(&names::local_name(iri)).to_lowercase()
}

fn labels(loaded: &Loaded, term: Id) -> Vec<String> {
    let graph = &loaded.graph;
    let given =
        loaded.naming.names(graph.dictionary(), &graph.index, term).into_iter().map(|(_, name)| name.to_owned());
    let mut seen = FxHashSet::default();
    given.chain([in_words(graph.dictionary().text(term))]).filter(|label| seen.insert(label.to_lowercase())).collect()
}

/// The named terms among some, but for the one that they are related to and the class of all things.
fn named(loaded: &Loaded, own: Id, terms: impl Iterator<Item = Id>) -> Vec<&str> {
    let dictionary = loaded.graph.dictionary();
    let mut terms: Vec<Id> = terms.filter(|&term| term != own && term != THING && dictionary.is_iri(term)).collect();
    terms.sort_unstable();
    terms.dedup();
    terms.into_iter().map(|term| dictionary.text(term)).collect()
}

pub fn sampled_objects(loaded: &Loaded, property: Id) -> impl Iterator<Item = &str> {
    let objects = loaded.graph.index.objects_of(property);
    objects.iter().step_by(1 + objects.len() / SAMPLE).map(|&object| loaded.graph.dictionary().text(object))
}

fn property(loaded: &Loaded, id: Id) -> Property<'_> {
    let (dictionary, index) = (loaded.graph.dictionary(), &loaded.graph.index);
    let text_by =
        |property| index.objects(id, property).find_map(|text| Some(literal::split(dictionary.text(text))?.0));
    let mut datatypes: Vec<&str> = sampled_objects(loaded, id).filter_map(literal::datatype).collect();
    datatypes.sort_unstable();
    datatypes.dedup();
    let characteristics = CHARACTERISTICS.iter().filter(|(class, _)| index.mark([id, TYPE, *class]).is_some());
    Property {
        iri: dictionary.text(id),
        labels: labels(loaded, id),
        parents: named(loaded, id, index.objects(id, SUB_PROPERTY)),
        inverses: named(loaded, ANY, index.objects(id, INVERSE_OF).chain(index.subjects(INVERSE_OF, id))),
        domains: named(loaded, id, index.objects(id, DOMAIN)),
        ranges: named(loaded, id, index.objects(id, RANGE)),
        characteristics: characteristics.map(|(_, name)| *name).collect(),
        unit: text_by(UNIT),
        comment: text_by(COMMENT),
        naming: loaded.naming.has(id),
        uses: index.uses(id),
        datatypes,
        links_things: sampled_objects(loaded, id).any(|object| !object.starts_with('"')),
    }
}

/// The graph's own named terms among some.
fn own(loaded: &Loaded, mut terms: Vec<Id>) -> Vec<Id> {
    let dictionary = loaded.graph.dictionary();
    let is_own = |term| term as usize >= TERMS.len() && !vocab::is_built_in(dictionary.text(term));
    terms.retain(|&term| dictionary.is_iri(term) && (term == LABEL || is_own(term)));
    terms
}

pub fn classes(loaded: &Loaded) -> Vec<Id> {
    own(loaded, signature::classes(&loaded.graph.index))
}

pub fn vocabulary(loaded: &Loaded) -> Vocabulary<'_> {
    let (dictionary, index) = (loaded.graph.dictionary(), &loaded.graph.index);
    let class = |id| Class {
        iri: dictionary.text(id),
        labels: labels(loaded, id),
        parents: named(loaded, id, index.objects(id, SUB_CLASS)),
        instances: index.subjects(TYPE, id).len(),
    };
    Vocabulary {
        digest: &loaded.digest,
        classes: classes(loaded).into_iter().map(class).collect(),
        properties: own(loaded, signature::properties(index)).into_iter().map(|id| property(loaded, id)).collect(),
    }
}
