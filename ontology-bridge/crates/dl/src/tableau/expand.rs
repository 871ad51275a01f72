//! At-least restrictions, and the blocking that keeps the graph finite.

use rustc_hash::{FxHashMap, FxHashSet};

use super::assign::{Undo, scatter};
use super::cache::Cached;
use super::counting::MAX_COUNT;
use super::state::{Lit, NONE, NodeId, Origin};
use super::{Flow, Stop, Tableau};
use crate::Unknown;
use crate::owl::concept::Shape;
use crate::rules::{PRESENT, REQUIRED, Why};

impl Tableau<'_> {
    /// Grows every unblocked node by one generation.
    pub(super) fn expand(&mut self) -> Flow<bool> {
        while self.wants.peek().is_some_and(|want| want.met) {
            self.wants.next += 1;
        }
        if self.wants.peek().is_none() {
            return Ok(false);
        }
        let deferred = self.block(true)?;
        Ok(self.grow()? || deferred && self.block(false).and_then(|_| self.grow())?)
    }

    fn grow(&mut self) -> Flow<bool> {
        let mut grown = false;
        for index in self.wants.next..self.wants.items.len() {
            let want = self.wants.items[index];
            let node = self.membership(want.lit).0;
            if want.met || self.is_active(node) && self.node(node).blocked {
                continue;
            }
            self.wants.items[index].met = true;
            self.undo.push(Undo::Want(index as u32));
            if self.is_active(node) {
                self.tick()?;
                self.meet(want.lit)?;
                grown = true;
            }
        }
        Ok(grown)
    }

    fn meet(&mut self, want: Lit) -> Flow {
        let (node, concept) = self.membership(want);
        let (most, role, filler) = self.restriction(concept);
        if most >= MAX_COUNT {
            return Err(Stop::Unknown(Unknown::TooLarge));
        }
        if most == 0 {
            // An anonymous parent does not count: the node may come to stand in for one with another parent.
            let lasts = |other| other == node || [NONE, node].contains(&self.node(other).parent);
            let found = self
                .neighbours(node, role)
                .filter(|edge| lasts(edge.to))
                .find_map(|edge| self.marked(edge.to, filler, PRESENT));
            if let Some(found) = found {
                return self.hold(found, REQUIRED);
            }
        }
        for index in 0..=most {
            let witness = self.activated(Origin::Witness(node, !concept, index))?;
            for lit in [self.edge(role, node, witness), self.has(witness, filler)] {
                self.derive(lit, REQUIRED, Why::Witness, &[want])?;
            }
        }
        Ok(())
    }

    /// Anywhere blocking: a node is not expanded if an earlier one looks the same. The children of roots take no
    /// part, as a root cannot be copied.
    ///
    /// Expanding a node can change its label and so free the next of its twins, one in each round. To keep the rounds
    /// few, as many twins are let through as have already been expanded from that appearance.
    ///
    /// With `defer`, a node also waits while a sibling is set to bring their parent all that it would. The result
    /// tells whether any does.
    fn block(&mut self, defer: bool) -> Flow<bool> {
        let (mut promised, mut deferred) = (FxHashSet::default(), false);
        let unmet = self.wants.items[self.wants.next..].iter().filter(|want| !want.met);
        let waiting: FxHashSet<_> = unmet.map(|want| self.membership(want.lit).0).collect();
        let mut passes = FxHashMap::<u128, u32>::default();
        for index in 0..self.trees.len() {
            let id = self.trees[index];
            if !self.is_active(id) {
                continue;
            }
            let parent = self.node(id).parent;
            let under_root = self.node(parent).parent == NONE;
            let needless = self.node(parent).blocked
                || match self.look_up(id)? {
                    Cached::No => false,
                    Cached::Owing(owed) if owed.is_empty() => true,
                    Cached::Owing(owed) => {
                        let known = promised.len();
                        promised.extend(owed.into_iter().map(|concept| (parent, concept)));
                        let waits = defer && promised.len() == known;
                        deferred |= waits;
                        waits
                    }
                };
            if under_root || needless {
                self.node_mut(id).blocked = needless;
                continue;
            }
            let (appearance, waits) = (self.appearance(id), waiting.contains(&id));
            let earlier = if waits { self.expanded_from.get(&appearance).copied().unwrap_or(0) } else { 0 };
            let left = passes.entry(appearance).or_insert(1 + earlier);
            let blocked = *left == 0;
            *left = if waits { left.saturating_sub(1) } else { 0 };
            if waits && !blocked {
                *self.expanded_from.entry(appearance).or_default() += 1;
            }
            self.node_mut(id).blocked = blocked;
        }
        Ok(deferred)
    }

    /// The label alone, unless the node counts its parent. Then its edges to the parent matter too, and which of its
    /// restrictions the parent fills.
    fn appearance(&self, id: NodeId) -> u128 {
        let node = self.node(id);
        let upward = || node.edges.iter().filter(|edge| edge.to == node.parent);
        if node.bounds.is_empty() || !upward().any(|edge| node.bounds.iter().any(|&(role, ..)| role == edge.role)) {
            return node.label_hash;
        }
        let mut hash = node.label_hash;
        for edge in upward() {
            hash = hash.wrapping_add(scatter(u64::from(edge.role.0) | 1 << 32));
        }
        for &(concept, _) in &node.label {
            if let &Shape::AtMost(_, role, filler) = self.table.shape(concept)
                && upward().any(|edge| edge.role == role)
            {
                let marks = |concept| {
                    self.marked(node.parent, concept, PRESENT).map_or(0, |lit| u64::from(self.var(lit).marks))
                };
                hash = hash
                    .wrapping_add(scatter(u64::from(concept.0) | 2 << 32 | marks(filler) << 34 | marks(!filler) << 36));
            }
        }
        hash
    }
}
