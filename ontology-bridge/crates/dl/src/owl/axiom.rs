//! The few forms that every OWL 2 axiom comes down to.

use super::concept::{Concept, Name, Role, Shape, Table};
use crate::Triple;

/// A statement about particular things.
#[derive(Clone, Debug)]
pub enum Fact {
    Member(Name, Concept),
    Edge(Role, Name, Name),
    Same(Name, Name),
    Different(Vec<Name>),
}

#[derive(Clone, Debug)]
pub enum Statement {
    Sub(Concept, Concept),
    /// A datatype and the data range that it stands for.
    Define(Concept, Concept),
    /// A path along these roles implies an edge of the last.
    Chain(Vec<Role>, Role),
    /// No pair is linked by both.
    Apart(Role, Role),
    Key(Concept, Vec<Role>),
    Fact(Fact),
}

#[derive(Clone, Debug)]
pub struct Axiom {
    /// The main triple, then those of its expressions and lists.
    pub triples: Vec<Triple>,
    pub statements: Vec<Statement>,
}

/// Where a fact or rule comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Premise {
    Axiom(u32),
    /// A fact that one triple states.
    Assertion(Triple),
    /// Supposed, in order to be refuted. Claims that are tried together have a number each.
    Hypothesis(u32),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Symbol {
    Class(crate::Term),
    Property(Role),
}

impl Fact {
    pub fn names(&self) -> Vec<&Name> {
        match self {
            Self::Member(name, _) => vec![name],
            Self::Edge(_, from, to) | Self::Same(from, to) => vec![from, to],
            Self::Different(names) => names.iter().collect(),
        }
    }
}

impl Statement {
    /// The expressions in it, with the sign under which they are asserted.
    pub fn concepts(&self) -> impl Iterator<Item = Concept> {
        let concepts = match *self {
            Self::Sub(sub, sup) => [Some(!sub), Some(sup)],
            Self::Define(datatype, range) => [Some(datatype), Some(range)],
            Self::Key(class, _) => [Some(!class), None],
            Self::Fact(Fact::Member(_, class)) => [Some(class), None],
            _ => [None, None],
        };
        concepts.into_iter().flatten()
    }

    pub fn symbols(&self, table: &Table, visit: &mut impl FnMut(Symbol)) {
        let mut property = |role: &Role| visit(Symbol::Property(role.forward()));
        match self {
            Self::Chain(path, sup) => path.iter().chain([sup]).for_each(property),
            Self::Apart(one, other) => [one, other].into_iter().for_each(property),
            Self::Key(_, roles) => roles.iter().for_each(property),
            Self::Fact(Fact::Edge(role, ..)) => property(role),
            _ => {}
        }
        for concept in self.concepts() {
            table.walk(concept, &mut |_, shape| match *shape {
                Shape::Class(term) => visit(Symbol::Class(term)),
                Shape::AtMost(_, role, _) | Shape::Loop(role) => visit(Symbol::Property(role.forward())),
                _ => {}
            });
        }
    }
}
