//! Whether an axiom is within OWL 2 RL, where rules alone find every fact about things.

use super::axiom::{Axiom, Fact, Statement};
use super::concept::{BOTTOM, Concept, Name, Shape, TOP, Table};
use super::words::Word;
use crate::Source;

pub fn is_within_rl(table: &Table, source: &dyn Source, axiom: &Axiom) -> bool {
    let about_property = matches!(Word::of(source.text(axiom.triples[0][1])), Some(Word::Range | Word::Type));
    axiom.statements.iter().all(|statement| match *statement {
        Statement::Sub(TOP, sup) => about_property && is_head(table, sup),
        Statement::Sub(_, BOTTOM) if about_property => true,
        Statement::Sub(sub, sup) => is_body(table, sub) && is_head(table, sup),
        Statement::Define(..) => false,
        Statement::Key(class, _) => is_body(table, class),
        Statement::Fact(Fact::Member(_, class)) => is_head(table, class),
        _ => true,
    })
}

fn is_body(table: &Table, concept: Concept) -> bool {
    let positive = concept.is_positive();
    match table.shape(concept) {
        Shape::And(parts) => concept != TOP && parts.iter().all(|part| is_body(table, part.negated_if(!positive))),
        Shape::Class(_) | Shape::One(Name::Thing(..)) | Shape::Data(_, None) => positive,
        &Shape::AtMost(0, _, filler) => {
            let value = filler.is_positive() && matches!(table.shape(filler), Shape::One(_));
            !positive && (filler == TOP || value || is_body(table, filler))
        }
        _ => false,
    }
}

fn is_head(table: &Table, concept: Concept) -> bool {
    match (table.shape(concept), concept.is_positive()) {
        (Shape::And(parts), true) => parts.iter().all(|&part| is_head(table, part)),
        (Shape::Class(_) | Shape::Data(_, None), true) => true,
        (&Shape::AtMost(0, _, filler), true) => is_head(table, !filler) || is_body(table, !concept),
        (&Shape::AtMost(1, _, filler), true) => filler == TOP || is_body(table, filler),
        (&Shape::AtMost(0, _, filler), false) => filler.is_positive() && matches!(table.shape(filler), Shape::One(_)),
        _ => is_body(table, !concept),
    }
}
