//! At-most restrictions.

use super::state::{Edge, Lit, NONE, NodeId, Origin};
use super::{Flow, Stop, Tableau};
use crate::Unknown;
use crate::owl::concept::{Concept, TOP};
use crate::rules::{EXPANDED, PRESENT, Why};

/// The most neighbours that one number restriction may make or compare.
pub const MAX_COUNT: u32 = 2048;

/// A neighbour that counts, and the literals that say so.
#[derive(Clone, Copy)]
struct Counted {
    node: NodeId,
    because: [Option<Lit>; 2],
}

fn conditions(bound: Lit, counted: &[Counted]) -> Vec<Lit> {
    counted.iter().flat_map(|one| one.because).flatten().chain([bound]).collect()
}

impl Tableau<'_> {
    pub(super) fn enforce_bound(&mut self) -> Flow<bool> {
        while let Some(bound) = self.bounds.peek() {
            let (node, concept) = self.membership(bound);
            if self.is_active(node) && self.enforce(node, concept, bound)? {
                return Ok(true);
            }
            self.bounds.next += 1;
        }
        Ok(false)
    }

    fn enforce(&mut self, node: NodeId, concept: Concept, bound: Lit) -> Flow<bool> {
        let (limit, role, filler) = self.restriction(concept);
        let is_root = self.node(node).parent == NONE;
        // Such a neighbour may stand for many in the model, which a root's bound must not allow.
        let is_stranger =
            |other: NodeId| is_root && ![NONE, node].contains(&self.node(other).parent) && !self.node(other).data;
        let (count, stranger) =
            self.neighbours(node, role).fold((0, false), |(count, any), edge| (count + 1, any || is_stranger(edge.to)));
        if count <= limit && !stranger {
            return Ok(false);
        }
        let (mut counted, mut strangers, mut undecided) = (Vec::new(), Vec::new(), None);
        for Edge { to, lit, .. } in self.neighbours(node, role) {
            match self.marked(to, filler, PRESENT) {
                Some(has) => {
                    let one = Counted { node: to, because: [Some(lit), (filler != TOP).then_some(has)] };
                    if is_stranger(to) { strangers.push(one) } else { counted.push(one) }
                }
                None if self.program.info(filler).recognised || self.marked(to, !filler, EXPANDED).is_some() => {}
                None => undecided = undecided.or(Some(to)),
            }
        }
        if let Some(&stranger) = strangers.first() {
            match counted.iter().find(|one| limit == 1 && self.node(one.node).parent == NONE) {
                Some(&root) => self.merge_some(bound, &[root, stranger])?,
                None => self.make_root(node, concept, bound, stranger)?,
            }
        } else if counted.len() > limit as usize {
            let crowd = self.most_distinct(counted, limit as usize + 1)?;
            self.merge_some(bound, &crowd)?;
        } else if let Some(neighbour) = undecided {
            let has = self.has(neighbour, filler);
            self.branch(&[!has, has], Why::Boolean, Vec::new())?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// Prefers neighbours that differ from each other, since they leave the fewest merges to choose from.
    fn most_distinct(&mut self, mut counted: Vec<Counted>, size: usize) -> Flow<Vec<Counted>> {
        if size > MAX_COUNT as usize {
            return Err(Stop::Unknown(Unknown::TooLarge));
        }
        let mut distinct = 1;
        for index in 1..counted.len() {
            if distinct + 1 >= size && distinct == index || distinct == size {
                break;
            }
            let mut differs = true;
            for earlier in 0..distinct {
                let same = self.compare(counted[earlier].node, counted[index].node)?;
                differs = self.value(same) == Some(false);
                if !differs {
                    break;
                }
            }
            if differs {
                counted.swap(distinct, index);
                distinct += 1;
            }
        }
        counted.truncate(size);
        Ok(counted)
    }

    fn merge_some(&mut self, bound: Lit, crowd: &[Counted]) -> Flow {
        let mut options = Vec::new();
        for (index, one) in crowd.iter().enumerate().rev() {
            self.tick()?;
            for other in &crowd[..index] {
                options.push(self.compare(one.node, other.node)?);
            }
        }
        self.branch(&options, Why::AtMost, conditions(bound, crowd))
    }

    /// The neighbour must be one of the few that the root can have. Those are roots themselves.
    fn make_root(&mut self, root: NodeId, concept: Concept, bound: Lit, stranger: Counted) -> Flow {
        let limit = self.restriction(concept).0;
        if limit > MAX_COUNT {
            return Err(Stop::Unknown(Unknown::TooLarge));
        }
        let mut options = Vec::new();
        for index in 0..limit {
            let place = self.activated(Origin::Bounded(root, concept, index))?;
            options.push(self.compare_standing(stranger.node, place)?);
        }
        // Activating may have left work pending, which a new level must not swallow.
        if self.pending.is_empty() {
            self.branch(&options, Why::Bounded, conditions(bound, &[stranger]))
        } else {
            Ok(())
        }
    }

    /// As `compare`, where the second node may have been merged into another.
    pub(super) fn compare_standing(&mut self, node: NodeId, other: NodeId) -> Flow<Lit> {
        let standing = self.standing(other).expect("roots are never pruned");
        let (near, far) = (self.compare(node, standing)?, self.same(node, other));
        if let (Some(false), Some(link)) = (self.value(near), self.equality(other, standing)) {
            self.imply(!far, Why::Equality, &[!near, link])?;
        }
        Ok(far)
    }
}
