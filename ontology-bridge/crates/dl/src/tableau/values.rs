//! Data nodes. One with enough values left needs nothing, as it can differ from all its rivals. One with few is
//! merged with one of them.

use std::sync::Arc;

use super::state::{Lit, NONE, NodeId, Origin};
use super::{Flow, Tableau};
use crate::data::{Constraints, Family, Literal, Remaining};
use crate::owl::concept::{Name, Shape};
use crate::rules::Why;

impl<'a> Tableau<'a> {
    pub(super) fn recheck_value(&mut self, node: NodeId) {
        self.values.push_once(node, &mut self.nodes[node as usize].queued);
    }

    /// A thing has a new data neighbour, so its others may no longer have enough values to choose from.
    pub(super) fn recheck_rivals(&mut self, owner: NodeId) {
        if self.node(owner).children.is_empty() && !matches!(self.node(owner).origin, Origin::Named(Name::Fresh(..))) {
            return;
        }
        for index in 0..self.node(owner).edges.len() {
            let rival = self.node(owner).edges[index].to;
            if self.node(rival).data && self.constant(rival).is_none() {
                self.recheck_value(rival);
            }
        }
    }

    pub(super) fn constant(&self, node: NodeId) -> Option<&Arc<Literal>> {
        if let Origin::Named(Name::Literal(literal)) = &self.node(node).origin { Some(literal) } else { None }
    }

    pub(super) fn check_value(&mut self) -> Flow<bool> {
        while let Some(node) = self.values.peek() {
            if self.is_active(node) && self.narrow(node, 0)? {
                return Ok(true);
            }
            self.values.next += 1;
        }
        Ok(false)
    }

    fn constraints(&self, node: NodeId) -> (Constraints<'a>, Vec<Lit>) {
        let (mut constraints, mut lits) = (Constraints::default(), Vec::new());
        for &(concept, lit) in &self.node(node).label {
            match self.table.shape(concept) {
                Shape::Data(..) => constraints.ranges.push((self.table.range(concept), concept.is_positive())),
                Shape::One(Name::Literal(literal)) if !concept.is_positive() => constraints.excluded.push(literal),
                _ => continue,
            }
            lits.push(lit);
        }
        (constraints, lits)
    }

    /// The data nodes, itself included, that share an owner with this one.
    fn rivals(&self, node: NodeId) -> usize {
        let owners = self.node(node).edges.iter().map(|edge| edge.to).filter(|&owner| self.is_active(owner));
        let mut owners: Vec<_> = owners.collect();
        owners.dedup();
        let neighbours = owners.into_iter().flat_map(|owner| &self.node(owner).edges).map(|edge| edge.to);
        let mut rivals: Vec<_> = neighbours.filter(|&other| self.node(other).data && self.is_active(other)).collect();
        rivals.sort_unstable();
        rivals.dedup();
        rivals.len().max(1)
    }

    /// True if it did something. `distant` counts rivals that belong to other things.
    pub(super) fn narrow(&mut self, node: NodeId, distant: usize) -> Flow<bool> {
        let (constraints, lits) = self.constraints(node);
        if lits.is_empty() {
            return Ok(false);
        }
        let own = self.constant(node).map(|literal| literal.value.family);
        let families: Vec<_> = constraints.families().chain(own).filter(|&family| family != Family::Opaque).collect();
        if self.options.lenient && families.iter().any(|&family| family != families[0]) {
            self.approximate = true;
            return Ok(false);
        }
        if let Some(literal) = self.constant(node) {
            let verdict = constraints.admit(&literal.value);
            self.approximate |= verdict.is_none();
            if verdict != Some(false) {
                return Ok(false);
            }
            let value = &self.constant(node).expect("a constant").value;
            let violated = lits.iter().copied().find(|&lit| match self.membership(lit).1 {
                concept if let Shape::One(Name::Literal(other)) = self.table.shape(concept) => other.value == *value,
                concept => self.table.range(concept).contains(value) == Some(!concept.is_positive()),
            });
            return self.fail(Why::Data, violated);
        }
        let few = match constraints.remaining(self.rivals(node) + distant) {
            Remaining::Few(few) => few,
            other => {
                self.approximate |= matches!(other, Remaining::Unsure);
                return Ok(false);
            }
        };
        self.check_pigeonhole(node, &lits, few.len())?;
        let mut options = Vec::new();
        for literal in few {
            let value = self.named(&Name::Literal(Arc::new(literal)))?;
            options.push(self.compare_standing(node, value)?);
        }
        if self.pending.is_empty() {
            self.branch(&options, Why::Data, lits)?;
        }
        Ok(true)
    }

    /// Fails at once if the node has more siblings under the same constraints than there are values.
    fn check_pigeonhole(&mut self, node: NodeId, lits: &[Lit], values: usize) -> Flow {
        let parent = self.node(node).parent;
        if parent == NONE || values == 0 {
            return Ok(());
        }
        let (mut pigeons, mut culprits) = (vec![node], lits.to_vec());
        for sibling in self.node(parent).children.clone() {
            let alike = lits.iter().map(|&lit| self.marked(sibling, self.membership(lit).1, crate::rules::PRESENT));
            let Some(mut reasons) =
                alike.collect::<Option<Vec<_>>>().filter(|_| sibling != node && self.is_active(sibling))
            else {
                continue;
            };
            for &pigeon in &pigeons {
                reasons.push(!self.compare(pigeon, sibling)?);
            }
            if reasons.iter().all(|&reason| self.value(reason) == Some(true)) {
                pigeons.push(sibling);
                culprits.append(&mut reasons);
                if pigeons.len() > values {
                    return self.fail(Why::Data, culprits);
                }
            }
        }
        Ok(())
    }
}
