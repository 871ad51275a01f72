//! Contradictions in the graph itself. They are fenced off, so that the rest can still be used.

use std::io::{self, Write};
use std::sync::atomic::Ordering;

use rustc_hash::{FxHashMap, FxHashSet};

use super::join::World;
use super::materialise::{Delta, in_parallel, materialise};
use super::program::{Program, Triggering};
use super::proof::{Inference, Proof};
use super::rule::UNBOUND;
use crate::store::{Array, Dictionary, Index, SectionReader, SectionWriter, Terms, View};
use crate::{Builder, Stated, Triple, vocab};

/// A conflict with more statements than this is shown whole.
pub const MAX_MINIMISED: usize = 400;

#[derive(Clone, Default)]
pub struct Conflicts {
    /// Sorted `[subject, property, object, conflict]` for each triple about things in a contradiction's proof.
    tainted: Array<[u32; 4]>,
    /// Each conflict's source statements, one conflict after another.
    statements: Array<u32>,
    ends: Array<u32>,
    /// Some literals could not be compared, so there may be contradictions beyond these.
    pub undecided: bool,
}

/// Enough contradictions to take in every triple that is directly part of one.
pub(super) fn clashes(program: &Program, world: &World) -> Vec<Inference> {
    let (index, options) = (world.view.index, Triggering::over(world.view));
    let found = in_parallel(Delta::Everything.chunks(index), Vec::new, |found, chunk| {
        Delta::Everything.each(index, chunk, |triple| {
            program.trigger(&program.clashing, world, triple, options, |rule, bindings| {
                found.push((triple, Inference { rule: rule.name, from: rule.premises(bindings), triple: None }));
                false
            });
            true
        });
    });
    let mut found: Vec<_> = found.into_iter().flatten().collect();
    found.sort_by_key(|(triple, _)| *triple);
    let mut seen = FxHashSet::default();
    found.retain(|(triple, clash)| {
        let new = !seen.contains(triple);
        if new {
            seen.extend(clash.from.iter().copied());
        }
        new
    });
    let outright = program.rules.iter().filter(|rule| rule.body.is_empty() && rule.head.is_none());
    let outright = outright.map(|rule| Inference { rule: rule.name, from: rule.premises(&UNBOUND), triple: None });
    found.into_iter().map(|(_, clash)| clash).chain(outright).collect()
}

impl Conflicts {
    pub fn find(program: &Program, index: &Index, terms: &Terms) -> Self {
        let world = World::strict(View::of(index), terms);
        let (mut tainted, mut statements, mut ends) = (FxHashMap::default(), Vec::new(), Vec::new());
        for clash in clashes(program, &world) {
            let proof = Proof::ending_in(program, &world, clash);
            let schema_only = proof.triples.iter().all(|&triple| vocab::is_axiom(triple));
            for &triple in proof.triples.iter().filter(|&&triple| schema_only || !vocab::is_axiom(triple)) {
                tainted.entry(triple).or_insert(ends.len() as u32);
            }
            statements.extend(proof.premises);
            ends.push(statements.len() as u32);
        }
        let mut tainted: Vec<_> = tainted.into_iter().map(|([s, p, o], conflict)| [s, p, o, conflict]).collect();
        tainted.sort_unstable();
        let undecided = world.undecided.load(Ordering::Relaxed);
        Self { tainted: tainted.into(), statements: statements.into(), ends: ends.into(), undecided }
    }

    pub fn count(&self) -> usize {
        self.ends.len()
    }

    pub fn statements(&self, conflict: usize) -> &[u32] {
        let start = conflict.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.statements[start as usize..self.ends[conflict] as usize]
    }

    /// The conflict that a triple is part of.
    pub fn of(&self, triple: Triple) -> Option<usize> {
        let place = self.tainted.binary_search_by(|entry| entry[..3].cmp(&triple)).ok()?;
        Some(self.tainted[place][3] as usize)
    }

    pub(crate) fn save(&self, out: &mut SectionWriter<impl Write>) -> io::Result<()> {
        out.put(&self.tainted)?;
        out.put(&self.statements)?;
        out.put(&self.ends)?;
        out.put(&[u8::from(self.undecided)])
    }

    pub(crate) fn map(from: &mut SectionReader) -> Option<Self> {
        let (tainted, statements, ends) = (from.take()?, from.take()?, from.take()?);
        Some(Self { tainted, statements, ends, undecided: *from.take::<u8>()? == [1] })
    }
}

/// The proof of a contradiction among these statements alone, and the dictionary that its ids are from.
fn contradiction(stated: &Stated, statements: &[u32]) -> Option<(Proof, Dictionary)> {
    let mut builder = Builder::default();
    for &statement in statements {
        builder.add(stated.texts(stated.triple(statement)), 0).ok()?;
    }
    let part = builder.finish();
    let (terms, term_count) = (Terms::new(&part.dictionary), part.dictionary.count());
    let mut index = Index::of(&part.statements, term_count);
    let (program, _) = materialise(&mut index, &terms, term_count, &|_| {}).ok()?;
    let world = World::strict(View::of(&index), &terms);
    let mut proof = Proof::ending_in(&program, &world, clashes(&program, &world).into_iter().next()?);
    proof.premises.iter_mut().for_each(|premise| *premise = statements[*premise as usize]);
    Some((proof, part.dictionary))
}

/// Shrinks a conflict until no statement can be left out, and proves it.
pub fn minimal(stated: &Stated, conflict: &[u32]) -> Proof {
    let (mut proof, mut dictionary) = contradiction(stated, conflict).expect("a conflict is contradictory by itself");
    for candidate in conflict.iter().filter(|_| conflict.len() <= MAX_MINIMISED) {
        let rest: Vec<u32> = proof.premises.iter().copied().filter(|premise| premise != candidate).collect();
        if let Some(smaller) = (rest.len() < proof.premises.len()).then(|| contradiction(stated, &rest)).flatten() {
            (proof, dictionary) = smaller;
        }
    }
    let own = |triple: Triple| triple.map(|id| stated.dictionary.id(dictionary.text(id)).expect("it came from there"));
    for step in &mut proof.steps {
        step.from.iter_mut().chain(&mut step.triple).for_each(|triple| *triple = own(*triple));
    }
    proof.triples = proof.triples.into_iter().map(own).collect();
    proof
}
