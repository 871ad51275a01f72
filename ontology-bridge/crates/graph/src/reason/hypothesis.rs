//! Tries triples on top of a graph. They live in an overlay, so the graph is never written to.

use std::time::Instant;

use super::join::World;
use super::materialise::{Harvest, tidy};
use super::program::Triggering;
use super::proof::{Inference, Proof};
use super::rule::{Bindings, Rule};
use crate::literal::{self, Reading};
use crate::store::{Mark, Marked, Overlay, Terms, View};
use crate::vocab::{SAME_AS, THING, TYPE};
use crate::{ANY, Graph, Triple};

/// The most triples that one hypothesis may add.
const MAX_CONSEQUENCES: usize = 1_000_000;
/// Contradictions that are looked at in search of one that rests on no conflict.
const MAX_CANDIDATES: usize = 16;

#[derive(Clone, Copy)]
pub struct Assumptions {
    pub reading: Reading,
    pub unique_names: bool,
    pub deadline: Instant,
}

/// A graph under a hypothesis, which may be empty.
pub struct Trial<'a> {
    graph: &'a Graph,
    terms: &'a Terms<'a>,
    assumptions: Assumptions,
    overlay: Overlay,
    /// The contradiction that the hypothesis leads to.
    pub clash: Option<Proof>,
    /// Time or room ran out before all that follows was found.
    pub cut_short: bool,
}

impl<'a> Trial<'a> {
    pub fn new(graph: &'a Graph, terms: &'a Terms<'a>, assumptions: Assumptions, hypothesis: &[Triple]) -> Self {
        let mut trial = Self { graph, terms, assumptions, overlay: Overlay::default(), clash: None, cut_short: false };
        let new = hypothesis.iter().filter(|&&triple| trial.known_as(triple).is_none());
        let mut round = graph.rounds + 1;
        let mut delta: Vec<Marked> = new.map(|&triple| (triple, Mark::inferred(round, Mark::ASSUMED))).collect();
        let mut options = Triggering::over(View::of(&graph.index));
        while !delta.is_empty() && trial.clash.is_none() && !trial.cut_short {
            delta.iter().for_each(|&marked| trial.overlay.insert(marked));
            options.notice(&delta);
            trial.clash = trial.clash_among(&delta, options);
            round += 1;
            if trial.clash.is_none() {
                let next = trial.consequences(&delta, round, options);
                trial.cut_short = next.is_none();
                delta = next.unwrap_or_default();
            }
        }
        trial
    }

    pub fn view(&self) -> View<'_> {
        View { index: &self.graph.index, overlay: &self.overlay }
    }

    fn world(&self) -> World<'_> {
        let Assumptions { reading, unique_names, .. } = self.assumptions;
        World { reading, unique_names, ..World::strict(self.view(), self.terms) }
    }

    fn consequences(&self, delta: &[Marked], round: u32, options: Triggering) -> Option<Vec<Marked>> {
        let (program, world) = (self.graph.program(), self.world());
        let mut harvest = Harvest::new(round, delta.len(), MAX_CONSEQUENCES.checked_sub(self.overlay.count())?);
        for (done, &(triple, _)) in delta.iter().enumerate() {
            let in_time = done % 64 != 0 || Instant::now() < self.assumptions.deadline;
            let keep = |rule: &Rule, bindings: &Bindings| harvest.keep(&world, rule, bindings);
            (in_time && program.trigger(&program.inferring, &world, triple, options, keep)).then_some(())?;
        }
        tidy(&mut harvest.found);
        Some(harvest.found)
    }

    fn clash_among(&self, delta: &[Marked], options: Triggering) -> Option<Proof> {
        let (program, world) = (self.graph.program(), self.world());
        let mut clashes = Vec::new();
        delta.iter().all(|&(triple, _)| {
            program.trigger(&program.clashing, &world, triple, options, |rule, bindings| {
                clashes.push(Inference { rule: rule.name, from: rule.premises(bindings), triple: None });
                clashes.len() < MAX_CANDIDATES
            })
        });
        clashes.sort_by_key(|clash| clash.rule == "unique-names");
        let mut proofs = clashes.into_iter().map(|clash| Proof::ending_in(program, &world, clash));
        let first = proofs.next()?;
        let is_clean = |proof: &Proof| self.graph.conflict_under(proof).is_none();
        Some(if is_clean(&first) { first } else { proofs.find(is_clean).unwrap_or(first) })
    }

    /// The triple as it is known here, which may spell its literal another way.
    pub fn known_as(&self, triple @ [subject, property, object]: Triple) -> Option<Triple> {
        let (view, terms) = (self.view(), self.terms);
        let mut known = view.has(triple).then_some(triple);
        if known.is_none() && terms.is_literal(object) {
            view.each([subject, property, ANY], |other| {
                let same = literal::same(terms.text(object), terms.text(other[2]), self.assumptions.reading);
                known = (same == Some(true)).then_some(other);
                known.is_none()
            });
        }
        known
    }

    /// Adds the proof of a triple, if it holds.
    pub fn prove(&self, triple: Triple, proof: &mut Proof) -> bool {
        let step = |rule, from| Inference { rule, from, triple: Some(triple) };
        match (self.known_as(triple), triple) {
            (Some(known), _) => {
                proof.cover(self.graph.program(), &self.world(), &[known]);
                proof.steps.extend((known != triple).then(|| step("dt-eq", vec![known])));
            }
            (None, [subject, SAME_AS, object]) if subject == object => proof.steps.push(step("eq-ref", Vec::new())),
            (None, [_, TYPE, THING]) => proof.steps.push(step("cls-thing1", Vec::new())),
            _ => return false,
        }
        true
    }

    pub fn proof_of(&self, triple: Triple) -> Option<Proof> {
        let mut proof = Proof::default();
        self.prove(triple, &mut proof).then_some(proof)
    }
}
