//! Splits a graph's facts into parts that cannot bear on each other. The graph has a model if each part has, and a
//! search that backtracks in one part then never undoes work on another.

use rustc_hash::FxHashMap;

use crate::Term;
use crate::influence::{Influence, terms_below};
use crate::owl::axiom::{Fact, Premise};
use crate::owl::concept::{Name, Shape, Table};
use crate::rules::Program;
use crate::search::Facts;

/// Small islands are tried together, in batches of about this many facts.
const BATCH: usize = 128;

#[derive(Default)]
struct Partition {
    parents: FxHashMap<Term, Term>,
}

impl Partition {
    fn leader(&mut self, mut term: Term) -> Term {
        while let Some(&parent) = self.parents.get(&term) {
            let grandparent = self.parents.get(&parent).copied().unwrap_or(parent);
            self.parents.insert(term, grandparent);
            term = grandparent;
        }
        term
    }

    fn join(&mut self, one: Term, other: Term) {
        let (one, other) = (self.leader(one), self.leader(other));
        if one != other {
            self.parents.insert(one.max(other), one.min(other));
        }
    }
}

fn thing(name: &Name) -> Option<Term> {
    if let Name::Thing(term, _) = *name { Some(term) } else { None }
}

/// Visits each part until `visit` gives a result. `supposed` goes into one part, which comes first.
pub fn find_in_parts<T>(
    (table, program, influence): (&Table, &Program, &Influence),
    facts: &Facts,
    supposed: &Facts,
    mut visit: impl FnMut(&Facts) -> Option<T>,
) -> Option<T> {
    let all = || supposed.iter().chain(facts);
    if program.is_global || !program.keys.is_empty() || facts.len() <= BATCH {
        return visit(&all().cloned().collect());
    }
    const SUPPOSED: Term = Term::MAX;
    let mut partition = Partition::default();
    let mut carrying = influence.carrying.clone();
    for (fact, _) in supposed {
        fact.names().into_iter().filter_map(thing).for_each(|term| partition.join(term, SUPPOSED));
        if let Fact::Member(_, class) = *fact {
            table.walk(class, &mut |_, shape| {
                if let Shape::AtMost(_, role, _) | Shape::Loop(role) = *shape {
                    carrying.extend(terms_below(table, program, [role]));
                }
            });
        }
    }
    for (fact, _) in facts {
        let joined = match fact {
            Fact::Edge(role, from, to) if carrying.contains(&table.property(*role).term) => thing(from).zip(thing(to)),
            Fact::Same(one, other) => thing(one).zip(thing(other)),
            _ => None,
        };
        joined.into_iter().for_each(|(one, other)| partition.join(one, other));
    }
    let first = partition.leader(SUPPOSED);
    // An edge that carries nothing belongs to the islands of both its ends, and so does an inequality.
    let mut places = Vec::new();
    for (index, (fact, _)) in facts.iter().enumerate() {
        places.extend(
            fact.names()
                .into_iter()
                .zip(0..)
                .filter_map(|(name, at)| Some((partition.leader(thing(name)?), index as u32, at))),
        );
    }
    places.sort_unstable_by_key(|&(island, index, _)| (island != first, island, index));
    let mut batch = supposed.clone();
    for island in places.chunk_by(|one, other| one.0 == other.0) {
        batch.extend(
            island
                .chunk_by(|one, other| one.1 == other.1)
                .map(|mentions| within(&facts[mentions[0].1 as usize], mentions)),
        );
        if batch.len() >= BATCH
            && let Some(result) = visit(&std::mem::take(&mut batch))
        {
            return Some(result);
        }
    }
    visit(&batch)
}

/// Things on different islands are never merged, so a list of different things matters only within each.
fn within((fact, premise): &(Fact, Premise), mentions: &[(Term, u32, u32)]) -> (Fact, Premise) {
    let Fact::Different(names) = fact else { return (fact.clone(), *premise) };
    (Fact::Different(mentions.iter().map(|&(.., at)| names[at as usize].clone()).collect()), *premise)
}
