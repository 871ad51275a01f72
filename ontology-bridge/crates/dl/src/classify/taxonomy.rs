//! From each class's subsumers to its equivalents and direct parents.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::Subsumers;
use crate::owl::concept::{Concept, Shape, TOP, Table};
use crate::{Placed, Taxonomy, Term};

pub fn arrange(table: &Table, classes: &[Term], found: &FxHashMap<Concept, Subsumers>) -> Taxonomy {
    let position = |concept: &Concept| match table.shape(*concept) {
        Shape::Class(term) => classes.binary_search(term).ok(),
        _ => None,
    };
    // A class that no axiom mentions is subsumed by what subsumes everything.
    let subsumers_of = |concept: Option<Concept>, itself: Option<usize>| {
        let mut above: Vec<_> =
            found[&concept.unwrap_or(TOP)].as_ref()?.iter().filter_map(position).chain(itself).collect();
        above.sort_unstable();
        above.dedup();
        Some(above)
    };
    let universal = subsumers_of(None, None).unwrap_or_default();
    let above: Vec<_> = classes
        .iter()
        .enumerate()
        .map(|(at, &class)| subsumers_of(table.find(&Shape::Class(class)), Some(at)))
        .collect();
    let subsumers = |at: usize| above[at].as_deref().unwrap_or_default();
    let mut taxonomy = Taxonomy { universal: universal.iter().map(|&at| classes[at]).collect(), ..Taxonomy::default() };
    let mut covered_for = vec![usize::MAX; classes.len()];
    for (at, &class) in classes.iter().enumerate() {
        if above[at].is_none() {
            taxonomy.unsatisfiable.push(class);
            continue;
        }
        let mut others: Vec<_> = subsumers(at).iter().copied().filter(|&other| other != at).collect();
        others.sort_by_key(|&other| Reverse(subsumers(other).len()));
        let mut placed = Placed { class, equivalents: Vec::new(), parents: Vec::new() };
        for other in others {
            let size = subsumers(other).len();
            if size == subsumers(at).len() {
                placed.equivalents.push(classes[other]);
            } else if covered_for[other] != at {
                placed.parents.push(classes[other]);
                subsumers(other)
                    .iter()
                    .filter(|&&higher| subsumers(higher).len() < size)
                    .for_each(|&higher| covered_for[higher] = at);
            }
        }
        taxonomy.classes.push(placed);
    }
    taxonomy
}
