use std::time::Instant;

use graph::Id;
use graph::reason::{profile, superclasses};
use graph::store::Terms;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::claims::Reasoners;
use super::complete;
use super::questions::{BEYOND_SKETCH, Question, Verdict, budget};
use super::vocabulary::classes;
use crate::load::Loaded;

#[derive(Serialize)]
struct Placed<'a> {
    iri: &'a str,
    equivalents: Vec<&'a str>,
    parents: Vec<&'a str>,
}

/// `answer` is true for a whole taxonomy, false for an inconsistent graph, and none when links may be missing.
#[derive(Serialize)]
pub struct Classified<'a> {
    #[serde(flatten)]
    verdict: Verdict<'a>,
    classes: Vec<Placed<'a>>,
    unsatisfiable: Vec<&'a str>,
    universal: Vec<&'a str>,
}

fn by_sketch(loaded: &Loaded, deadline: Instant) -> (Verdict<'_>, dl::Taxonomy) {
    let mut taxonomy = dl::Taxonomy::default();
    if let Some(inconsistent) = Verdict::of_conflicts(loaded) {
        return (inconsistent, taxonomy);
    }
    let (graph, terms) = (&loaded.graph, Terms::new(loaded.graph.dictionary()));
    let named: FxHashSet<Id> = classes(loaded).into_iter().collect();
    let mut above = FxHashMap::<Id, FxHashSet<Id>>::default();
    for &class in &named {
        match superclasses(graph, &terms, class, deadline) {
            Some(all) => _ = above.insert(class, all.into_iter().filter(|other| named.contains(other)).collect()),
            None => taxonomy.unsatisfiable.push(class),
        }
    }
    let is_below = |lower: Id, upper: Id| above.get(&lower).is_some_and(|all| all.contains(&upper));
    for (&class, all) in &above {
        let (equivalents, strict): (Vec<Id>, Vec<Id>) =
            all.iter().filter(|&&other| other != class).partition(|&&other| is_below(other, class));
        let is_direct =
            |&upper: &Id| !strict.iter().any(|&between| is_below(between, upper) && !is_below(upper, between));
        taxonomy.classes.push(dl::Placed {
            class,
            equivalents,
            parents: strict.iter().copied().filter(is_direct).collect(),
        });
    }
    let is_whole = Instant::now() < deadline && profile::is_decided(graph);
    (
        if is_whole { Verdict::by("sketch", true) } else { Verdict::open(BEYOND_SKETCH) }.with_sketch_gaps(loaded),
        taxonomy,
    )
}

fn by_complete(loaded: &Loaded, deadline: Instant) -> (Verdict<'_>, dl::Taxonomy) {
    let ontology = complete::ontology(loaded);
    let (verdict, taxonomy) = match ontology.classify(&complete::stated(&loaded.graph), budget(deadline)) {
        dl::Classification::Classified(taxonomy) => match &taxonomy.partial {
            Some(why) => (Verdict::open(format!("links may be missing, as {why}")), taxonomy),
            None => (Verdict::by("complete", true), taxonomy),
        },
        dl::Classification::Inconsistent(proof) => (Verdict::of_refutation(loaded, proof), dl::Taxonomy::default()),
        dl::Classification::Unknown(open) => (Verdict::open(complete::why(open).1), dl::Taxonomy::default()),
    };
    (verdict.with_complete_gaps(loaded), taxonomy)
}

pub fn classify<'a>(loaded: &'a Loaded, question: &Question) -> Classified<'a> {
    let reasoner = if question.mode == Reasoners::Sketch { by_sketch } else { by_complete };
    let (verdict, taxonomy) = reasoner(loaded, question.deadline());
    let dictionary = loaded.graph.dictionary();
    let sorted = |terms: &[Id]| {
        let mut iris: Vec<&str> = terms.iter().map(|&term| dictionary.text(term)).collect();
        iris.sort_unstable();
        iris
    };
    let placed = |own: &dl::Placed| Placed {
        iri: dictionary.text(own.class),
        equivalents: sorted(&own.equivalents),
        parents: sorted(&own.parents),
    };
    let mut classes: Vec<Placed> = taxonomy.classes.iter().map(placed).collect();
    classes.sort_unstable_by_key(|class| class.iri);
    Classified {
        verdict,
        classes,
        unsatisfiable: sorted(&taxonomy.unsatisfiable),
        universal: sorted(&taxonomy.universal),
    }
}
