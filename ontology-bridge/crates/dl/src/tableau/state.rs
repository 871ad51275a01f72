//! Nodes, atoms and literals. They are made on first use and outlive backtracking.

use std::ops::Not;

use super::Tableau;
use crate::owl::concept::{Concept, Name, Role, Shape, Sort};
use crate::rules::{Send, Why};

pub type NodeId = u32;
pub const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lit(u32);

impl Not for Lit {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

impl Lit {
    pub fn var(self) -> usize {
        self.0 as usize >> 1
    }

    pub fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    fn signed(var: u32, positive: bool) -> Self {
        Self(var * 2 + u32::from(!positive))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Atom {
    Has(NodeId, Concept),
    Edge(Role, NodeId, NodeId),
    Same(NodeId, NodeId),
    /// Turns on the facts of a goal.
    Switch(u32),
}

pub struct Var {
    pub atom: Atom,
    pub value: Option<bool>,
    pub last_value: Option<bool>,
    pub marks: u8,
    /// It depends on no choice, though it may on the goal.
    pub firm: bool,
    pub seen: bool,
    /// The level at which it was assigned, and the highest whose choice it depends on. Rules are applied lazily,
    /// so the second can be lower.
    pub level: u32,
    pub depends: u32,
    pub why: Why,
    pub antecedents: (u32, u32),
    /// For each sign, the first clause that watches it.
    pub watches: [u32; 2],
    /// Where it was last put on the agenda of bounds.
    pub queued: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    Named(Name),
    /// One of the neighbours that a node has if it breaks this at-most restriction.
    Witness(NodeId, Concept, u32),
    /// One of the few neighbours that a root can have if it keeps this at-most restriction.
    Bounded(NodeId, Concept, u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Absent,
    Active,
    Merged(NodeId),
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub role: Role,
    pub to: NodeId,
    pub lit: Lit,
}

pub struct Node {
    pub origin: Origin,
    pub(super) status: Status,
    pub(super) data: bool,
    /// Roots have none.
    pub(super) parent: NodeId,
    /// Of two nodes that are merged, the lower survives.
    pub(super) rank: u32,
    pub(super) children: Vec<NodeId>,
    pub(super) label: Vec<(Concept, Lit)>,
    pub(super) label_hash: u128,
    pub(super) edges: Vec<Edge>,
    pub(super) sends: Vec<(Send, Lit)>,
    pub(super) bounds: Vec<(Role, Concept, Lit)>,
    /// The nodes that were merged into it.
    pub(super) aliases: Vec<NodeId>,
    /// Its groups of pairwise different things.
    pub(super) groups: Vec<u32>,
    pub(super) blocked: bool,
    pub(super) queued: u32,
}

#[derive(Clone, Copy)]
pub struct Want {
    pub lit: Lit,
    pub met: bool,
}

/// Work that is done in order. Backtracking restores both its length and its position.
pub struct Agenda<T> {
    pub items: Vec<T>,
    pub next: usize,
}

impl<T> Default for Agenda<T> {
    fn default() -> Self {
        Self { items: Vec::new(), next: 0 }
    }
}

impl<T: Copy> Agenda<T> {
    pub fn peek(&self) -> Option<T> {
        self.items.get(self.next).copied()
    }

    pub fn save(&self) -> [u32; 2] {
        [self.items.len() as u32, self.next as u32]
    }

    pub fn restore(&mut self, [length, next]: [u32; 2]) {
        self.items.truncate(length as usize);
        self.next = next as usize;
    }

    /// `queued` remembers the item's place, so that it does not wait twice.
    pub fn push_once(&mut self, item: T, queued: &mut u32)
    where
        T: PartialEq,
    {
        if (*queued as usize) < self.next || self.items.get(*queued as usize) != Some(&item) {
            *queued = self.items.len() as u32;
            self.items.push(item);
        }
    }
}

impl Tableau<'_> {
    pub(super) fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    pub(super) fn node_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id as usize]
    }

    pub(super) fn is_active(&self, id: NodeId) -> bool {
        self.node(id).status == Status::Active
    }

    /// The active node that this one is, or was merged into.
    pub(super) fn standing(&self, mut id: NodeId) -> Option<NodeId> {
        loop {
            match self.node(id).status {
                Status::Active => return Some(id),
                Status::Absent => return None,
                Status::Merged(other) => id = other,
            }
        }
    }

    pub(super) fn neighbours(&self, id: NodeId, role: Role) -> impl Iterator<Item = Edge> {
        self.node(id).edges.iter().copied().filter(move |edge| edge.role == role && self.is_active(edge.to))
    }

    pub fn node_for(&mut self, origin: Origin) -> NodeId {
        if let Some(&id) = self.by_origin.get(&origin) {
            return id;
        }
        let id = self.nodes.len() as NodeId;
        let (parent, rank, data) = match origin {
            Origin::Named(Name::Literal(_)) => (NONE, 0, true),
            Origin::Named(Name::Thing(_, sort) | Name::Fresh(_, sort)) => {
                (NONE, u32::from(sort != Sort::Named), sort == Sort::Data)
            }
            Origin::Bounded(..) => (NONE, 2, false),
            Origin::Witness(parent, restriction, _) => {
                self.node_mut(parent).children.push(id);
                (parent, self.node(parent).rank.max(2) + 1, self.table.property(self.restriction(restriction).1).data)
            }
        };
        self.by_origin.insert(origin.clone(), id);
        self.nodes.push(Node {
            origin,
            status: Status::Absent,
            data,
            parent,
            rank,
            children: Vec::new(),
            label: Vec::new(),
            label_hash: 0,
            edges: Vec::new(),
            sends: Vec::new(),
            bounds: Vec::new(),
            aliases: Vec::new(),
            groups: Vec::new(),
            blocked: false,
            queued: NONE,
        });
        id
    }

    pub fn restriction(&self, concept: Concept) -> (u32, Role, Concept) {
        let &Shape::AtMost(count, role, filler) = self.table.shape(concept) else { unreachable!("not a restriction") };
        (count, role, filler)
    }

    pub(super) fn var(&self, lit: Lit) -> &Var {
        &self.vars[lit.var()]
    }

    pub(super) fn value(&self, lit: Lit) -> Option<bool> {
        self.var(lit).value.map(|value| value == lit.is_positive())
    }

    pub(super) fn lit(&mut self, atom: Atom) -> Lit {
        let var = *self.by_atom.entry(atom).or_insert_with(|| {
            self.vars.push(Var {
                atom,
                value: None,
                last_value: None,
                marks: 0,
                firm: false,
                seen: false,
                level: 0,
                depends: 0,
                why: Why::Decision,
                antecedents: (0, 0),
                watches: [NONE; 2],
                queued: NONE,
            });
            self.vars.len() as u32 - 1
        });
        Lit::signed(var, true)
    }

    pub fn has(&mut self, node: NodeId, concept: Concept) -> Lit {
        let lit = self.lit(Atom::Has(node, concept.positive()));
        if concept.is_positive() { lit } else { !lit }
    }

    pub fn edge(&mut self, role: Role, from: NodeId, to: NodeId) -> Lit {
        self.lit(edge_atom(role, from, to))
    }

    pub(super) fn same(&mut self, one: NodeId, other: NodeId) -> Lit {
        self.lit(Atom::Same(one.min(other), one.max(other)))
    }

    /// The atom that equates two different nodes, if it was ever made.
    pub(super) fn equality(&self, one: NodeId, other: NodeId) -> Option<Lit> {
        let var = (one != other).then(|| self.by_atom.get(&Atom::Same(one.min(other), one.max(other))))??;
        Some(Lit::signed(*var, true))
    }

    pub(super) fn marked(&self, node: NodeId, concept: Concept, marks: u8) -> Option<Lit> {
        let lit = Lit::signed(*self.by_atom.get(&Atom::Has(node, concept.positive()))?, concept.is_positive());
        (self.var(lit).marks & marks != 0 && self.value(lit) == Some(true)).then_some(lit)
    }

    pub(super) fn linked(&self, role: Role, from: NodeId, to: NodeId) -> Option<Lit> {
        let var = *self.by_atom.get(&edge_atom(role, from, to))?;
        (self.vars[var as usize].marks != 0).then_some(Lit::signed(var, true))
    }

    /// The node and signed concept of a membership literal.
    pub fn membership(&self, lit: Lit) -> (NodeId, Concept) {
        let Atom::Has(node, concept) = self.var(lit).atom else { unreachable!("not a membership") };
        (node, concept.negated_if(!lit.is_positive()))
    }
}

fn edge_atom(role: Role, from: NodeId, to: NodeId) -> Atom {
    if role.is_inverse() { Atom::Edge(role.inverse(), to, from) } else { Atom::Edge(role, from, to) }
}
