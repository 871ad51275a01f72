//! The saturation as a cache of models. Where it has a whole model for a node's label, and that model asks nothing new
//! of the node's parent, the node needs no successors. Horn ontologies with huge models then stay small here, and only
//! the branches that a proof could use are grown.

use super::state::NodeId;
use super::{Flow, Stop, Tableau};
use crate::owl::concept::{BOTTOM, Concept};
use crate::rules::PRESENT;

/// Smaller graphs are quicker to finish than to look up.
const WORTH_CACHING: usize = 100;

pub enum Cached {
    No,
    /// Expanding the node would do no more than bring these concepts to its parent, or a contradiction.
    Owing(Vec<Concept>),
}

impl Tableau<'_> {
    pub(super) fn look_up(&mut self, id: NodeId) -> Flow<Cached> {
        if self.trees.len() < WORTH_CACHING || self.program.universal.is_some() {
            return Ok(Cached::No);
        }
        let context = self.context_of(id)?;
        let (node, context) = (self.node(id), self.saturation.context(context));
        if context.unsatisfiable {
            return Ok(Cached::Owing(vec![BOTTOM]));
        }
        if !context.exact {
            return Ok(Cached::No);
        }
        let mut back = Vec::new();
        for edge in node.edges.iter().filter(|edge| self.is_active(edge.to) && self.node(edge.to).parent != id) {
            if edge.to != node.parent {
                return Ok(Cached::No);
            }
            back.push(edge.role);
        }
        let parent_has = |(concept, marks): (Concept, u8)| {
            self.marked(node.parent, concept, PRESENT).is_some_and(|lit| marks & !self.var(lit).marks == 0)
        };
        let sent = context.sends.iter().filter(|send| back.contains(&send.role));
        let mut merged = context
            .links
            .iter()
            .filter(|link| context.functional.iter().any(|role| back.contains(role) && link.roles.contains(role)));
        let mut counted = self.node(node.parent).bounds.iter().filter(|(role, ..)| back.contains(&role.inverse()));
        let fits = context.keeps_bounds(&back)
            && merged.all(|link| {
                link.roles.iter().all(|role| back.contains(role)) && link.core.iter().copied().all(parent_has)
            })
            && counted.all(|&(_, filler, _)| !context.has(filler) || self.marked(id, filler, PRESENT).is_some());
        let owed = sent.filter(|send| !parent_has((send.concept, send.marks))).map(|send| send.concept);
        Ok(if fits { Cached::Owing(owed.collect()) } else { Cached::No })
    }

    fn context_of(&mut self, id: NodeId) -> Flow<u32> {
        let node = self.node(id);
        let hash = node.label_hash;
        if let Some(&context) = self.contexts.get(&hash) {
            return Ok(context);
        }
        let mut core: Vec<_> = node.label.iter().map(|&(concept, lit)| (concept, self.var(lit).marks)).collect();
        core.sort_unstable();
        let context = self.saturation.saturate(&core, self.budget).map_err(Stop::Unknown)?;
        self.contexts.insert(hash, context);
        Ok(context)
    }
}
