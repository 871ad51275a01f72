//! Assigning literals, putting them in labels, and undoing both.

use super::state::{Atom, Edge, Lit, NONE, NodeId, Origin, Status};
use super::{Flow, SOMETHING, Stop, Tableau};
use crate::owl::axiom::Fact;
use crate::owl::concept::{Concept, Name, Shape, TOP};
use crate::rules::{PRESENT, REQUIRED, Why};

pub enum Undo {
    /// The marks that were added.
    Marks(Lit, u8),
    Status(NodeId, Status),
    Send(NodeId),
    Bound(NodeId),
    Alias(NodeId),
    Group(NodeId),
    Clause(u32),
    Want(u32),
}

/// How long everything was before a choice.
pub struct Level {
    pub assigned: usize,
    antecedents: usize,
    undo: usize,
    trees: usize,
    agendas: [[u32; 2]; 4],
}

/// Labels are compared by the sums of these, so two that differ are confused once in 2^128.
pub fn scatter(value: u64) -> u128 {
    let mix = |mut bits: u64| {
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        u128::from(bits ^ (bits >> 31))
    };
    mix(value.wrapping_add(0x9e37_79b9_7f4a_7c15)) << 64 | mix(!value)
}

fn marks_hash(concept: Concept, marks: u8) -> u128 {
    scatter(concept.0.into()).wrapping_mul([0, 1, 0x1_0000_0002, 0x1_0000_0003][marks as usize])
}

impl Tableau<'_> {
    pub(super) fn fail<T>(&mut self, why: Why, true_lits: impl IntoIterator<Item = Lit>) -> Flow<T> {
        self.conflict = (why, true_lits.into_iter().collect());
        Err(Stop::Conflict)
    }

    /// Makes a literal true because of others that are.
    pub(super) fn imply(&mut self, lit: Lit, why: Why, antecedents: &[Lit]) -> Flow {
        match self.value(lit) {
            Some(true) => return Ok(()),
            Some(false) => return self.fail(why, antecedents.iter().copied().chain([!lit])),
            None => {}
        }
        let (depends, firm) = antecedents.iter().fold((0, true), |(depends, firm), &other| {
            (self.var(other).depends.max(depends), firm && self.var(other).firm)
        });
        let start = self.antecedents.len() as u32;
        self.antecedents.extend_from_slice(antecedents);
        let var = &mut self.vars[lit.var()];
        var.value = Some(lit.is_positive());
        (var.level, var.depends, var.firm) = (self.levels.len() as u32, depends, firm);
        (var.why, var.antecedents) = (why, (start, self.antecedents.len() as u32));
        self.assigned.push(lit);
        Ok(())
    }

    pub(super) fn derive(&mut self, lit: Lit, marks: u8, why: Why, antecedents: &[Lit]) -> Flow {
        self.imply(lit, why, antecedents)?;
        self.hold(lit, marks)
    }

    /// Takes one option of a choice. One that is true already needs no new level.
    pub(super) fn decide(&mut self, lit: Lit) -> Flow {
        if self.value(lit).is_none() {
            self.levels.push(Level {
                assigned: self.assigned.len(),
                antecedents: self.antecedents.len(),
                undo: self.undo.len(),
                trees: self.trees.len(),
                agendas: [self.bounds.save(), self.values.save(), self.choices.save(), self.wants.save()],
            });
            self.imply(lit, Why::Decision, &[])?;
            let var = &mut self.vars[lit.var()];
            (var.depends, var.firm) = (var.level, false);
        }
        self.hold(lit, REQUIRED)
    }

    /// Puts a true literal in the graph, on whichever nodes now stand for its own.
    pub(super) fn hold(&mut self, lit: Lit, marks: u8) -> Flow {
        let added = marks & !self.var(lit).marks;
        match self.var(lit).atom {
            Atom::Has(node, _) if !self.is_active(node) => return self.hold_moved(lit, marks),
            Atom::Edge(_, from, to) if !self.is_active(from) || !self.is_active(to) => {
                return self.hold_moved(lit, marks);
            }
            Atom::Switch(_) => return Ok(()),
            _ if added == 0 => return Ok(()),
            Atom::Has(node, concept) => {
                let concept = concept.negated_if(!lit.is_positive());
                let node = self.node_mut(node);
                node.label_hash = node.label_hash.wrapping_add(marks_hash(concept, added));
                if added & PRESENT != 0 {
                    node.label.push((concept, lit));
                }
            }
            Atom::Edge(role, from, to) => {
                self.node_mut(from).edges.push(Edge { role, to, lit });
                self.node_mut(to).edges.push(Edge { role: role.inverse(), to: from, lit });
            }
            Atom::Same(..) => {}
        }
        self.vars[lit.var()].marks |= added;
        self.undo.push(Undo::Marks(lit, added));
        self.pending.push_back((lit, added));
        Ok(())
    }

    fn hold_moved(&mut self, lit: Lit, marks: u8) -> Flow {
        let mut antecedents = vec![lit];
        let mut follow = |node| {
            let standing = self.standing(node)?;
            antecedents.extend(self.equality(node, standing));
            Some(standing)
        };
        let moved = match self.var(lit).atom {
            Atom::Has(node, _) if let Some(node) = follow(node) => self.has(node, self.membership(lit).1),
            Atom::Edge(role, from, to) if let Some((from, to)) = follow(from).zip(follow(to)) => {
                self.edge(role, from, to)
            }
            _ => return Ok(()),
        };
        self.derive(moved, marks, Why::Equality, &antecedents)
    }

    pub(super) fn set_status(&mut self, node: NodeId, status: Status) {
        let old = std::mem::replace(&mut self.node_mut(node).status, status);
        self.undo.push(Undo::Status(node, old));
    }

    pub(super) fn named(&mut self, name: &Name) -> Flow<NodeId> {
        self.activated(Origin::Named(name.clone()))
    }

    pub(super) fn activated(&mut self, origin: Origin) -> Flow<NodeId> {
        let id = self.node_for(origin);
        if self.node(id).status != Status::Absent {
            return Ok(id);
        }
        self.set_status(id, Status::Active);
        let top = self.has(id, TOP);
        self.derive(top, REQUIRED, Why::Boolean, &[])?;
        if let Origin::Named(name @ (Name::Thing(..) | Name::Fresh(..))) = &self.node(id).origin
            && let Some(one) = self.table.find(&Shape::One(name.clone()))
        {
            let itself = self.has(id, one);
            self.derive(itself, REQUIRED, Why::Equality, &[])?;
        }
        if self.node(id).data {
            return Ok(id);
        }
        if self.node(id).parent != NONE {
            self.trees.push(id);
        }
        if let Some(universal) = self.program.universal {
            let hub = self.named(&SOMETHING)?;
            let edge = self.edge(universal, id, hub);
            self.derive(edge, REQUIRED, Why::Builtin, &[])?;
        }
        Ok(id)
    }

    pub(super) fn assert(&mut self, fact: &Fact, why: Why, switch: Option<Lit>) -> Flow {
        let lit = match fact {
            Fact::Member(name, class) => self.named(name).map(|node| self.has(node, *class))?,
            Fact::Edge(role, from, to) => {
                let (from, to) = (self.named(from)?, self.named(to)?);
                self.edge(*role, from, to)
            }
            Fact::Same(one, other) => {
                let (one, other) = (self.named(one)?, self.named(other)?);
                self.same(one, other)
            }
            Fact::Different(names) => return self.separate(names, why, switch),
        };
        self.derive(lit, REQUIRED, why, switch.as_slice())
    }

    /// Keeps the first `kept` levels.
    pub(super) fn backtrack(&mut self, kept: usize) {
        let Some(level) = self.levels.drain(kept.min(self.levels.len())..).next() else { return };
        while self.undo.len() > level.undo {
            match self.undo.pop().expect("longer than the level") {
                Undo::Marks(lit, marks) => self.unmark(lit, marks),
                Undo::Status(node, status) => self.node_mut(node).status = status,
                Undo::Send(node) => drop(self.node_mut(node).sends.pop()),
                Undo::Bound(node) => drop(self.node_mut(node).bounds.pop()),
                Undo::Alias(node) => drop(self.node_mut(node).aliases.pop()),
                Undo::Group(node) => drop(self.node_mut(node).groups.pop()),
                Undo::Clause(clause) => self.clauses[clause as usize].active = false,
                Undo::Want(want) => self.wants.items[want as usize].met = false,
            }
        }
        for lit in self.assigned.drain(level.assigned..) {
            let var = &mut self.vars[lit.var()];
            var.last_value = var.value.take();
        }
        self.watched = self.watched.min(level.assigned);
        self.antecedents.truncate(level.antecedents);
        self.trees.truncate(level.trees);
        self.pending.clear();
        self.expanded_from.clear();
        let [bounds, values, choices, wants] = level.agendas;
        self.bounds.restore(bounds);
        self.values.restore(values);
        self.choices.restore(choices);
        self.wants.restore(wants);
        if let Some(goal) = &mut self.goal {
            goal.floor = goal.floor.min(kept);
        }
    }

    fn unmark(&mut self, lit: Lit, marks: u8) {
        self.vars[lit.var()].marks &= !marks;
        match self.var(lit).atom {
            Atom::Has(node, concept) => {
                let node = self.node_mut(node);
                node.label_hash =
                    node.label_hash.wrapping_sub(marks_hash(concept.negated_if(!lit.is_positive()), marks));
                if marks & PRESENT != 0 {
                    node.label.pop();
                }
            }
            Atom::Edge(_, from, to) => {
                self.node_mut(to).edges.pop();
                self.node_mut(from).edges.pop();
            }
            _ => {}
        }
    }
}
