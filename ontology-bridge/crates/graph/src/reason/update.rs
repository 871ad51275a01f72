//! Brings inferences up to date after an edit, by deleting and deriving again (Gupta, Mumick and Subrahmanian, 1993).

use rustc_hash::FxHashSet;

use super::join::World;
use super::materialise::{Delta, Engine, Progress, tidy};
use super::program::{Program, Triggering, shapes_rules};
use super::proof::derivation;
use super::rule::fill;
use crate::store::{Index, Mark, Marked, Terms, View};
use crate::{Graph, Stated, Triple};

/// An edit that touches more than one triple in this many is cheaper to reason over afresh.
const WORTHWHILE: usize = 4;

/// The inferences of `stated`, whose dictionary goes on from the old graph's. None when it is better to start again:
/// the edit is large, or takes away part of the schema.
pub fn update(
    old: &Graph,
    stated: &Stated,
    now: &Index,
    progress: Progress,
) -> Option<Result<(Index, Program, u32), String>> {
    let terms = &Terms::new(&stated.dictionary);
    let term_count = stated.dictionary.count();
    let allowance = 64 + old.index.count() / WORTHWHILE;
    let is_stated = |index: &Index, triple| index.mark(triple).is_some_and(|mark| mark.statement().is_some());
    let mut added: Vec<Marked> = now.scan(now.all_subjects()).filter(|new| !is_stated(&old.index, new.0)).collect();
    let removed = (0..old.stated.statements.len() as u32).map(|number| old.stated.triple(number));
    let removed: FxHashSet<Triple> = removed.filter(|&triple| now.mark(triple).is_none()).collect();
    if added.len() + removed.len() > allowance {
        return None;
    }
    let doubtful = overdelete(old, now, terms, removed, allowance)?;

    let mut index = old.index.clone();
    index.revise(|triple| doubtful.contains(&triple), |(triple, mark)| now.mark(triple).unwrap_or(mark));
    let round = old.rounds + 1;
    let world = World::strict(View::of(&index), terms);
    let survivors = doubtful.iter().filter(|&&triple| world.is_informative(triple)).filter_map(|&triple| {
        derivation(old.program(), &world, triple, round).map(|(rule, _)| (triple, Mark::inferred(round, rule.flags)))
    });
    added.extend(survivors.collect::<Vec<_>>());
    tidy(&mut added);
    let absent: Vec<Marked> = added.iter().copied().filter(|&(triple, _)| index.mark(triple).is_none()).collect();
    let mut program = Program::of(View::of(&index), terms);
    let fresh = program.rules.len();
    index.insert(&absent, term_count);
    program.extend(&World::strict(View::of(&index), terms));
    let mut engine = Engine { index: &mut index, terms, term_count, program, round };
    let outcome = engine.run(Delta::Only(added), fresh, progress).map(|()| (engine.program, engine.round));
    Some(outcome.map(|(program, rounds)| (index, program, rounds)))
}

/// Every triple that has a derivation through a removed one, and is not itself still stated.
fn overdelete(
    old: &Graph,
    now: &Index,
    terms: &Terms,
    removed: FxHashSet<Triple>,
    allowance: usize,
) -> Option<FxHashSet<Triple>> {
    let (program, world) = (old.program(), World::strict(View::of(&old.index), terms));
    let options = Triggering { skip_shortcuts: false, ..Triggering::over(world.view) };
    let mut pending: Vec<Triple> = removed.iter().copied().collect();
    let mut doubtful = removed;
    while let Some(triple) = pending.pop() {
        if doubtful.len() > allowance || shapes_rules(&(triple, old.index.mark(triple)?)) {
            return None;
        }
        program.trigger(&program.inferring, &world, triple, options, |rule, bindings| {
            let head = rule.head.as_ref().map(|head| fill(head, bindings));
            let head = head.filter(|&head| old.index.mark(head).is_some() && now.mark(head).is_none());
            pending.extend(head.filter(|&head| doubtful.insert(head)));
            true
        });
    }
    Some(doubtful)
}
