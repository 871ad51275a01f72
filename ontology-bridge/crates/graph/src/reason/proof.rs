use rustc_hash::FxHashSet;

use super::join::{World, every_atom};
use super::program::Program;
use super::rule::{Rule, UNBOUND, unify};
use crate::Triple;
use crate::store::Mark;

/// One use of a rule.
#[derive(Clone, Debug)]
pub struct Inference {
    pub rule: &'static str,
    pub from: Vec<Triple>,
    /// None for a contradiction.
    pub triple: Option<Triple>,
}

#[derive(Clone, Debug, Default)]
pub struct Proof {
    /// Numbers of source statements.
    pub premises: Vec<u32>,
    /// The triples of the hypothesis that it uses.
    pub assumed: Vec<Triple>,
    /// Each comes after those that it rests on.
    pub steps: Vec<Inference>,
    /// Every triple in it.
    pub triples: FxHashSet<Triple>,
}

/// A use of a rule that gives the triple from what was known before a round.
pub fn derivation<'a>(
    program: &'a Program,
    world: &World,
    triple: Triple,
    round: u32,
) -> Option<(&'a Rule, Vec<Triple>)> {
    let earlier = |triple: Triple| world.round_of(triple) < round;
    program.heads.fitting(triple, true).find_map(|(number, _)| {
        let (rule, mut bindings, mut from) = (&program.rules[number as usize], UNBOUND, None);
        if unify(rule.head.as_ref()?, triple, &mut bindings) && rule.axioms.iter().all(|&axiom| earlier(axiom)) {
            world.apply(rule, every_atom(&rule.body), &bindings, &|_, premise| earlier(premise), |bindings| {
                from = Some(rule.premises(bindings));
                false
            });
        }
        Some((rule, from?))
    })
}

impl Proof {
    /// Adds what proves triples that the world holds. A proof is as shallow as the rounds allow.
    pub(super) fn cover(&mut self, program: &Program, world: &World, triples: &[Triple]) {
        enum Task {
            Prove(Triple),
            Conclude(Inference),
        }
        let mut tasks: Vec<Task> = triples.iter().rev().map(|&triple| Task::Prove(triple)).collect();
        while let Some(task) = tasks.pop() {
            let triple = match task {
                Task::Prove(triple) if self.triples.insert(triple) => triple,
                Task::Prove(_) => continue,
                Task::Conclude(step) => {
                    self.steps.push(step);
                    continue;
                }
            };
            let mark = world.view.mark(triple).expect("only known triples are proved");
            if let Some(statement) = mark.statement() {
                self.premises.push(statement);
            } else if mark.has(Mark::ASSUMED) {
                self.assumed.push(triple);
            } else {
                let (rule, from) =
                    derivation(program, world, triple, mark.round()).expect("an inferred triple has a derivation");
                tasks.push(Task::Conclude(Inference { rule: rule.name, from: from.clone(), triple: Some(triple) }));
                tasks.extend(from.into_iter().rev().map(Task::Prove));
            }
        }
    }

    pub(super) fn ending_in(program: &Program, world: &World, last: Inference) -> Self {
        let mut proof = Self::default();
        proof.cover(program, world, &last.from);
        proof.steps.push(last);
        proof
    }
}
