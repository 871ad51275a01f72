//! The rules that involve no choice and make no anonymous node.

use super::assign::Undo;
use super::state::{Atom, Edge, Lit, NodeId, Want};
use super::{Flow, Tableau};
use crate::owl::concept::{Concept, Role, Shape, TOP};
use crate::rules::{EXPANDED, PRESENT, REQUIRED, Send, Why};

impl Tableau<'_> {
    pub(super) fn propagate(&mut self) -> Flow {
        loop {
            while let Some(&lit) = self.assigned.get(self.watched) {
                self.watched += 1;
                self.visit_watchers(!lit)?;
            }
            let Some((lit, marks)) = self.pending.pop_front() else { return Ok(()) };
            self.tick()?;
            match self.var(lit).atom {
                Atom::Has(node, concept) if self.is_active(node) => {
                    let concept = concept.negated_if(!lit.is_positive());
                    if marks & PRESENT != 0 {
                        self.on_present(node, concept, lit)?;
                    }
                    if marks & EXPANDED != 0 {
                        self.on_required(node, concept, lit)?;
                    }
                }
                Atom::Edge(role, from, to) if self.is_active(from) && self.is_active(to) => {
                    self.on_edge(role, from, to, lit)?
                }
                Atom::Same(one, other) => self.merge(one, other, lit)?,
                _ => {}
            }
        }
    }

    fn on_present(&mut self, node: NodeId, concept: Concept, lit: Lit) -> Flow {
        let info = self.program.info(concept);
        if self.node(node).data {
            if matches!(self.table.shape(concept), Shape::Data(..) | Shape::One(_)) {
                self.recheck_value(node);
            }
            if concept == TOP {
                return Ok(());
            }
        }
        info.on_present.iter().try_for_each(|&rule| self.fire(rule, node, (concept, lit)))?;
        info.sends_when_present.iter().try_for_each(|&send| self.start_sending(node, send, lit))?;
        if info.counted {
            for index in 0..self.node(node).edges.len() {
                let edge = self.node(node).edges[index];
                self.recheck_bounds(edge.to, edge.role.inverse(), Some(concept));
            }
        }
        Ok(())
    }

    fn on_required(&mut self, node: NodeId, concept: Concept, lit: Lit) -> Flow {
        let (table, info) = (self.table, self.program.info(concept));
        info.on_required.iter().try_for_each(|&rule| self.fire(rule, node, (concept, lit)))?;
        if let Some(send) = info.sends_when_required {
            return self.start_sending(node, send, lit);
        }
        let (derived, why) = match (table.shape(concept), concept.is_positive()) {
            (&Shape::AtMost(_, role, filler), true) => {
                self.node_mut(node).bounds.push((role, filler, lit));
                self.undo.push(Undo::Bound(node));
                self.bounds.push_once(lit, &mut self.vars[lit.var()].queued);
                return Ok(());
            }
            (&Shape::AtMost(0, role, filler), false)
                if let (Shape::One(name), true) = (table.shape(filler), filler.is_positive()) =>
            {
                (self.named(name).map(|value| self.edge(role, node, value))?, Why::Value)
            }
            (Shape::AtMost(..), false) => {
                self.wants.items.push(Want { lit, met: false });
                return Ok(());
            }
            (Shape::One(name), true) => match self.named(name)? {
                other if self.standing(other) == Some(node) => return Ok(()),
                other => (self.same(node, other), Why::Equality),
            },
            (&Shape::Loop(role), true) => (self.edge(role, node, node), Why::Loop),
            _ => return Ok(()),
        };
        self.derive(derived, REQUIRED, why, &[lit])
    }

    fn fire(&mut self, id: u32, node: NodeId, (trigger, trigger_lit): (Concept, Lit)) -> Flow {
        let rule = &self.program.rules[id as usize];
        let (mut few, mut many) = ([trigger_lit; 4], Vec::new());
        for (index, &needed) in rule.triggers().iter().enumerate() {
            let found = if needed == trigger { Some(trigger_lit) } else { self.marked(node, needed, PRESENT) };
            let Some(lit) = found else { return Ok(()) };
            if rule.condition_count() > few.len() {
                many.push(lit);
            } else if let Some(slot) = few.get_mut(index) {
                *slot = lit;
            }
        }
        let conditions = &if many.is_empty() { &few[..] } else { &many }[..rule.condition_count()];
        match *rule.heads() {
            [] => self.fail(rule.why, conditions.iter().copied()),
            [head] => {
                let head = self.has(node, head);
                self.derive(head, rule.marks, rule.why, conditions)
            }
            _ => self.open_choice(id, node, conditions),
        }
    }

    fn start_sending(&mut self, node: NodeId, send: Send, because: Lit) -> Flow {
        self.node_mut(node).sends.push((send, because));
        self.undo.push(Undo::Send(node));
        for index in 0..self.node(node).edges.len() {
            let edge = self.node(node).edges[index];
            if edge.role == send.role && self.is_active(edge.to) {
                self.send(send, because, edge)?;
            }
        }
        Ok(())
    }

    fn send(&mut self, send: Send, because: Lit, edge: Edge) -> Flow {
        let sent = self.has(edge.to, send.concept);
        self.derive(sent, send.marks, Why::AtMost, &[because, edge.lit])
    }

    fn on_edge(&mut self, role: Role, from: NodeId, to: NodeId, lit: Lit) -> Flow {
        let info = self.program.roles.get(role);
        for &(sup, why) in &info.supers {
            let wider = self.edge(sup, from, to);
            self.derive(wider, REQUIRED, why, &[lit])?;
        }
        for &(other, why) in &info.apart {
            if let Some(clashing) = self.linked(other, from, to) {
                return self.fail(why, [lit, clashing]);
            }
        }
        if let Some(looped) = info.has_loop.filter(|_| from == to) {
            let looped = self.has(from, looped);
            self.derive(looped, PRESENT, Why::Loop, &[lit])?;
        }
        if self.node(to).data {
            self.recheck_rivals(from);
        }
        self.on_edge_end(from, Edge { role, to, lit })?;
        self.on_edge_end(to, Edge { role: role.inverse(), to: from, lit })
    }

    fn on_edge_end(&mut self, node: NodeId, edge: Edge) -> Flow {
        if let Some(concept) = self.program.roles.get(edge.role).has_edge {
            let recognised = self.has(node, concept);
            self.derive(recognised, PRESENT, Why::AtMost, &[edge.lit])?;
        }
        for index in 0..self.node(node).sends.len() {
            let (send, because) = self.node(node).sends[index];
            if send.role == edge.role {
                self.send(send, because, edge)?;
            }
        }
        self.recheck_bounds(node, edge.role, None);
        Ok(())
    }

    fn recheck_bounds(&mut self, node: NodeId, role: Role, filler: Option<Concept>) {
        for &(bounded, counted, lit) in &self.nodes[node as usize].bounds {
            if bounded == role && filler.is_none_or(|filler| filler == counted) {
                self.bounds.push_once(lit, &mut self.vars[lit.var()].queued);
            }
        }
    }
}
