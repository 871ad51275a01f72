//! Proves a path rule from the role axioms, so that the checker needs no automata: if the rule failed, witnesses would
//! form a path that the role axioms turn into one edge, and that edge would break the restriction.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::owl::concept::{Concept, Role, Shape, TOP};
use crate::rules::Why;
use crate::tableau::state::{Lit, NodeId, Origin};
use crate::tableau::{Step, Tableau};

struct Prover<'a, 'b> {
    tableau: &'a mut Tableau<'b>,
    steps: &'a mut Vec<Step>,
    /// The edges walked so far.
    walked: Vec<(Role, NodeId, NodeId)>,
}

/// Appends steps, and returns them as the hints that derive the clause.
pub fn prove(tableau: &mut Tableau, path: u32, clause: &[Lit], steps: &mut Vec<Step>) -> Vec<u32> {
    let path = &tableau.program.paths[path as usize];
    let first = steps.len() as u32;
    let node = tableau.membership(clause[0]).0;
    let (mut start, mut condition) = (node, path.condition);
    let mut prover = Prover { tableau, steps, walked: Vec::new() };
    if path.opens {
        (start, condition) = prover.walk(node, condition);
        prover.walked[0] = (path.role, start, node);
    }
    let (end, broken) = (0..path.hops).fold((node, !path.head), |(node, concept), _| prover.walk(node, concept));
    let walked = std::mem::take(&mut prover.walked);
    let edge = match &path.chain {
        None => prover.lift(walked[0], path.role),
        Some(chain) => {
            let mut clause: Vec<_> =
                walked.iter().zip(&chain.path).map(|(&edge, &role)| !prover.lift(edge, role)).collect();
            clause.push(prover.tableau.edge(chain.sup, start, end));
            prover.state(clause, chain.why);
            prover.lift((chain.sup, start, end), path.role)
        }
    };
    let mut last = vec![!edge, !prover.tableau.has(end, broken)];
    last.extend((condition != TOP).then(|| !prover.tableau.has(start, condition)));
    prover.state(last, Why::AtMost);
    (first..steps.len() as u32).collect()
}

impl Prover<'_, '_> {
    fn state(&mut self, clause: Vec<Lit>, why: Why) {
        self.steps.push(Step { clause, why, hints: Vec::new(), facts: Vec::new() });
    }

    /// Follows an existential restriction to its witness.
    fn walk(&mut self, node: NodeId, existential: Concept) -> (NodeId, Concept) {
        let plain = match *self.tableau.table.shape(existential) {
            Shape::Marker(content) => content,
            _ => existential,
        };
        let (_, role, filler) = self.tableau.restriction(plain);
        let witness = self.tableau.node_for(Origin::Witness(node, !plain, 0));
        let holds = self.tableau.has(node, existential);
        for lit in [self.tableau.edge(role, node, witness), self.tableau.has(witness, filler)] {
            self.state(vec![!holds, lit], Why::Witness);
        }
        self.walked.push((role, node, witness));
        (witness, filler)
    }

    /// Takes an edge up the role hierarchy.
    fn lift(&mut self, (role, from, to): (Role, NodeId, NodeId), goal: Role) -> Lit {
        let roles = &self.tableau.program.roles;
        let mut reached_from = FxHashMap::default();
        let mut queue = VecDeque::from([role]);
        while let Some(lower) = queue.pop_front() {
            for &(higher, why) in roles.get(lower).supers.iter().filter(|&&(higher, _)| higher != role) {
                reached_from.entry(higher).or_insert_with(|| {
                    queue.push_back(higher);
                    (lower, why)
                });
            }
        }
        let mut ladder = Vec::new();
        let mut higher = goal;
        while let Some(&(lower, why)) = reached_from.get(&higher) {
            ladder.push((lower, std::mem::replace(&mut higher, lower), why));
        }
        for (lower, higher, why) in ladder.into_iter().rev() {
            let clause = vec![!self.tableau.edge(lower, from, to), self.tableau.edge(higher, from, to)];
            self.state(clause, why);
        }
        self.tableau.edge(goal, from, to)
    }
}
