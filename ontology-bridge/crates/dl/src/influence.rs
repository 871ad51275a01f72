//! Which facts the schema lets bear on which others.

use rustc_hash::FxHashSet;

use crate::Term;
use crate::owl::axiom::{Statement, Symbol};
use crate::owl::concept::{Role, Shape, TOP, Table};
use crate::owl::schema::Schema;
use crate::relevance::{Signature, whole_signature};
use crate::rules::Program;

/// What the schema lets each class and property do.
pub struct Influence {
    pub classes: FxHashSet<Term>,
    pub properties: FxHashSet<Term>,
    /// Properties along which a fact at one end can bear on the other. An edge of any other property tells no more
    /// than its domain and range do.
    pub carrying: FxHashSet<Term>,
    pub keyed: FxHashSet<Term>,
}

pub fn terms_below(table: &Table, program: &Program, roles: impl IntoIterator<Item = Role>) -> FxHashSet<Term> {
    roles.into_iter().flat_map(|role| program.roles.below(role)).map(|role| table.property(role).term).collect()
}

impl Influence {
    pub fn of(table: &Table, schema: &Schema, program: &Program) -> Self {
        let mut carrying = FxHashSet::default();
        for statement in schema.axioms.iter().flat_map(|axiom| &axiom.statements) {
            match statement {
                Statement::Chain(path, _) if path.len() > 1 => carrying.extend(path),
                Statement::Apart(one, other) => carrying.extend([one, other]),
                Statement::Key(_, roles) => carrying.extend(roles),
                _ => {}
            }
            let range = if let Statement::Sub(TOP, sup) = *statement { Some(sup) } else { None };
            for concept in statement.concepts() {
                table.walk(concept, &mut |inner, shape| match *shape {
                    Shape::AtMost(0, _, filler) if filler == TOP || Some(inner) == range => {}
                    Shape::AtMost(_, role, _) | Shape::Loop(role) => carrying.extend([role]),
                    _ => {}
                });
            }
        }
        let keyed = terms_below(table, program, program.keys.iter().flat_map(|key| key.roles.iter().copied()));
        let (classes, properties) = split(table, &whole_signature(table, schema));
        Self { classes, properties, carrying: terms_below(table, program, carrying), keyed }
    }
}

pub fn split(table: &Table, signature: &Signature) -> (FxHashSet<Term>, FxHashSet<Term>) {
    let (mut classes, mut properties) = (FxHashSet::default(), FxHashSet::default());
    for &symbol in signature {
        match symbol {
            Symbol::Class(term) => classes.insert(term),
            Symbol::Property(role) => properties.insert(table.property(role).term),
        };
    }
    (classes, properties)
}
