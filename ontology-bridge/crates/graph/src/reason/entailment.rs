//! What the rules can tell of a conclusion in plain OWL 2. An axiom is tried on new things, which stand for any.

use std::time::Instant;

use rustc_hash::{FxHashMap, FxHashSet};

use super::hypothesis::{Assumptions, Trial};
use super::lists::list;
use super::profile;
use super::proof::Proof;
use crate::literal::Reading;
use crate::store::{Index, Mark, Overlay, Terms, View};
use crate::vocab::{self, *};
use crate::{ANY, Graph, Id, Triple};

const ANNOTATIONS: [&str; 6] = ["seeAlso", "isDefinedBy", "versionInfo", "versionIRI", "deprecated", "priorVersion"];
/// The most triples with blank nodes that are matched together.
const MAX_PATTERN: usize = 1000;

pub enum Entailment {
    /// With the triples that the proof derives, if it derives all that the conclusion means.
    Proved(Proof, Option<Vec<Triple>>),
    /// There is a model in which this triple is false.
    Fails(Triple),
    Open,
}

struct Question<'a> {
    graph: &'a Graph,
    terms: &'a Terms<'a>,
    assumptions: Assumptions,
    conclusion: View<'a>,
}

fn plainly(deadline: Instant) -> Assumptions {
    Assumptions { reading: Reading::Strict, unique_names: false, deadline }
}

impl Question<'_> {
    fn trial(&self, hypothesis: &[Triple]) -> Trial<'_> {
        Trial::new(self.graph, self.terms, self.assumptions, hypothesis)
    }

    fn is_blank(&self, term: Id) -> bool {
        !self.terms.is_iri(term) && !self.terms.is_literal(term)
    }

    /// Declarations and annotations say nothing about the world.
    fn is_meaningless(&self, [subject, property, object]: Triple) -> bool {
        let is_annotation = [View::of(&self.graph.index), self.conclusion]
            .iter()
            .any(|view| view.has([property, TYPE, ANNOTATION_PROPERTY]));
        let text = self.terms.text(property);
        is_annotation
            || matches!(property, LABEL | COMMENT | IMPORTS)
            || vocab::is_built_in(text) && ANNOTATIONS.iter().any(|name| text.ends_with(name))
            || property == TYPE
                && matches!(object, CLASS | RESTRICTION..=ANNOTATION_PROPERTY | DATATYPE | RDFS_CLASS | PROPERTY)
            || property == TYPE && self.is_blank(subject) && self.terms.text(object).strip_prefix(RDF) == Some("List")
    }

    /// Hypotheses, each with what must follow from it, or None if it must be impossible.
    fn tests(&self, [s, p, o]: Triple) -> Option<Vec<(Vec<Triple>, Option<Triple>)>> {
        let (x, y, z) = (OTHER, SECOND, THIRD);
        let members = |a, b| (vec![[x, TYPE, a]], Some([x, TYPE, b]));
        let pairs = |a, b| (vec![[x, a, y]], Some([x, b, y]));
        let turned = |a, b| (vec![[x, a, y]], Some([y, b, x]));
        Some(match (p, o) {
            (TYPE, ALL_DIFFERENT) => {
                let start = self.conclusion.object(s, MEMBERS).or(self.conclusion.object(s, DISTINCT_MEMBERS))?;
                let all = list(self.conclusion, start)?.0;
                all.iter().all(|&member| self.terms.is_iri(member)).then_some(())?;
                (0..all.len())
                    .flat_map(|j| (0..j).map(move |i| (i, j)))
                    .map(|(i, j)| (vec![[all[i], SAME_AS, all[j]]], None))
                    .collect()
            }
            (TYPE, _) if self.is_blank(o) && !self.is_blank(s) => {
                let class = self.conclusion.object(o, COMPLEMENT_OF).filter(|&class| self.terms.is_iri(class))?;
                vec![(vec![[s, TYPE, class]], None)]
            }
            _ if self.is_blank(s) || self.is_blank(o) => return None,
            (SUB_CLASS, _) => vec![members(s, o)],
            (EQUIVALENT_CLASS, _) => vec![members(s, o), members(o, s)],
            (DISJOINT_WITH, _) => vec![(vec![[x, TYPE, s], [x, TYPE, o]], None)],
            (SUB_PROPERTY, _) => vec![pairs(s, o)],
            (EQUIVALENT_PROPERTY, _) => vec![pairs(s, o), pairs(o, s)],
            (INVERSE_OF, _) => vec![turned(s, o), turned(o, s)],
            (DOMAIN, _) => vec![(vec![[x, s, y]], Some([x, TYPE, o]))],
            (RANGE, _) => vec![(vec![[x, s, y]], Some([y, TYPE, o]))],
            (DIFFERENT_FROM, _) => vec![(vec![[s, SAME_AS, o]], None)],
            (TYPE, SYMMETRIC) => vec![turned(s, s)],
            (TYPE, TRANSITIVE) => vec![(vec![[x, s, y], [y, s, z]], Some([x, s, z]))],
            _ => return None,
        })
    }

    fn passes_tests(&self, triple: Triple, statements: &mut Vec<u32>) -> bool {
        self.tests(triple).is_some_and(|tests| {
            tests.iter().all(|(hypothesis, goal)| {
                let trial = self.trial(hypothesis);
                let proof = goal.and_then(|goal| trial.proof_of(goal)).or(trial.clash);
                proof.map(|proof| statements.extend(proof.premises)).is_some()
            })
        })
    }

    /// A blank node's triples, and those of the blank nodes that it leads to.
    fn description(&self, node: Id, found: &mut FxHashSet<Triple>) {
        let mut pending = vec![node];
        while let Some(node) = pending.pop() {
            let own = self.conclusion.all([node, ANY, ANY]).into_iter().filter(|&triple| found.insert(triple));
            pending.extend(own.map(|triple| triple[2]).filter(|&object| self.is_blank(object)));
        }
    }

    /// Finds terms for the blank nodes that make all of the triples known.
    fn instantiate(&self, open: &[Triple], bound: &mut FxHashMap<Id, Id>) -> bool {
        let pattern = |triple: &Triple, bound: &FxHashMap<Id, Id>| {
            triple.map(|term| if self.is_blank(term) { bound.get(&term).copied().unwrap_or(ANY) } else { term })
        };
        let unknowns = |place: &usize| pattern(&open[*place], bound).iter().filter(|&&term| term == ANY).count();
        let Some(place) = (0..open.len()).min_by_key(unknowns) else { return true };
        let mut rest = open.to_vec();
        let next = rest.swap_remove(place);
        let wanted = pattern(&next, bound);
        let mut found = false;
        self.graph.index.each(wanted, |known| {
            bound.extend((0..3).filter(|&at| wanted[at] == ANY).map(|at| (next[at], known[at])));
            found = pattern(&next, bound) == known && self.instantiate(&rest, bound);
            (0..3).filter(|&at| !found && wanted[at] == ANY).for_each(|at| _ = bound.remove(&next[at]));
            !found && Instant::now() < self.assumptions.deadline
        });
        found
    }

    /// Whether the rules would have found the triple if it held.
    fn is_decidable(&self, triple @ [_, property, object]: Triple) -> bool {
        let is_simple = !vocab::is_axiom(triple) && !matches!(property, DIFFERENT_FROM | TOP_OBJECT | TOP_DATA);
        let is_comparable = !self.terms.is_literal(object) || crate::literal::is_plainly_valid(self.terms.text(object));
        let is_own = |term| self.terms.is_iri(term) && !vocab::is_built_in(self.terms.text(term));
        let is_subclass = matches!(property, SUB_CLASS | EQUIVALENT_CLASS) && is_own(triple[0]) && is_own(object);
        let is_trait = property == TYPE && matches!(object, TRANSITIVE | SYMMETRIC) && is_own(triple[0]);
        !triple.iter().any(|&term| self.is_blank(term)) && (is_simple && is_comparable || is_subclass || is_trait)
    }
}

pub fn entails(graph: &Graph, terms: &Terms, conclusion: &[Triple], deadline: Instant) -> Entailment {
    let (index, mut overlay) = (Index::default(), Overlay::default());
    conclusion.iter().for_each(|&triple| overlay.insert((triple, Mark::stated(0))));
    let question = Question {
        graph,
        terms,
        assumptions: plainly(deadline),
        conclusion: View { index: &index, overlay: &overlay },
    };
    let base = question.trial(&[]);
    let (mut proof, mut derived, mut tested, mut open) = (Proof::default(), Vec::new(), Vec::new(), Vec::new());
    let mut settled = FxHashSet::default();
    for &triple in conclusion.iter().filter(|&&triple| !question.is_meaningless(triple)) {
        let blank = triple.iter().copied().find(|&term| question.is_blank(term));
        if blank.is_none() && base.prove(triple, &mut proof) {
            derived.push(triple);
        } else if question.passes_tests(triple, &mut tested) {
            settled.insert(triple);
            blank.into_iter().for_each(|node| question.description(node, &mut settled));
        } else {
            open.push(triple);
        }
    }
    // Only what spells out a tested expression is settled with it. An axiom about that expression is not.
    let spells_out =
        |[_, property, _]: Triple| matches!(property, FIRST | REST | MEMBERS | DISTINCT_MEMBERS | COMPLEMENT_OF);
    let is_shared = open.iter().any(|&triple| !spells_out(triple) || !settled.contains(&triple));
    open.retain(|&triple| is_shared || !settled.contains(&triple));

    let mut bound = FxHashMap::default();
    if open.len() <= MAX_PATTERN && question.instantiate(&open, &mut bound) {
        for triple in &open {
            base.prove(triple.map(|term| bound.get(&term).copied().unwrap_or(term)), &mut proof);
        }
        let is_direct = open.is_empty() && settled.is_empty();
        let mut seen: FxHashSet<u32> = proof.premises.iter().copied().collect();
        proof.premises.extend(tested.into_iter().filter(|&statement| !is_direct && seen.insert(statement)));
        return Entailment::Proved(proof, is_direct.then_some(derived));
    }
    let failed = open.into_iter().find(|&triple| question.is_decidable(triple));
    failed
        .filter(|_| Instant::now() < deadline && profile::is_decided(graph))
        .map_or(Entailment::Open, Entailment::Fails)
}

/// The classes that a new member of a class belongs to, or None if it can have no member.
pub fn superclasses(graph: &Graph, terms: &Terms, class: Id, deadline: Instant) -> Option<Vec<Id>> {
    let trial = Trial::new(graph, terms, plainly(deadline), &[[OTHER, TYPE, class]]);
    trial.clash.is_none().then(|| trial.view().all([OTHER, TYPE, ANY]).iter().map(|triple| triple[2]).collect())
}
