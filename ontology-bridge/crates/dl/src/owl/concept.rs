//! Class expressions and data ranges, interned in one table. Negation is a bit, so a handful of shapes is enough:
//! a union is a negated intersection, and every quantifier is an at-most restriction or its negation.

use std::ops::Not;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::words::Word;
use crate::data::{Literal, Range};
use crate::{Source, Term};

/// Terms that the source lacks are numbered from here.
pub const FOREIGN: Term = 1 << 31;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Concept(pub u32);

pub const TOP: Concept = Concept(0);
pub const BOTTOM: Concept = Concept(1);

impl Not for Concept {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

impl Concept {
    pub fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    pub fn positive(self) -> Self {
        Self(self.0 & !1)
    }

    pub fn negated_if(self, negate: bool) -> Self {
        Self(self.0 ^ u32::from(negate))
    }
}

/// A property or its inverse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Role(pub u32);

impl Role {
    pub fn inverse(self) -> Self {
        Self(self.0 ^ 1)
    }

    pub fn is_inverse(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn forward(self) -> Self {
        Self(self.0 & !1)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Property {
    pub term: Term,
    pub data: bool,
    pub builtin: Option<Word>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    /// An individual with an IRI. Keys apply to these alone.
    Named,
    Anonymous,
    Data,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Name {
    Thing(Term, Sort),
    Literal(Arc<Literal>),
    /// An arbitrary element that a hypothesis speaks of.
    Fresh(u32, Sort),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    And(Box<[Concept]>),
    Class(Term),
    AtMost(u32, Role, Concept),
    One(Name),
    Loop(Role),
    /// A datatype, and perhaps one facet with its value.
    Data(Term, Option<(Term, Term)>),
    /// Means the same as its content, but does not ask for the content to be expanded.
    Marker(Concept),
}

#[derive(Clone)]
pub struct Table {
    shapes: Vec<Shape>,
    concepts: FxHashMap<Shape, Concept>,
    ranges: FxHashMap<Concept, Range>,
    properties: Vec<Property>,
    roles: FxHashMap<(Term, bool), Role>,
    foreign_texts: Vec<Arc<str>>,
    foreign_terms: FxHashMap<Arc<str>, Term>,
}

impl Table {
    pub fn new() -> Self {
        let top = Shape::And(Box::new([]));
        Self {
            concepts: FxHashMap::from_iter([(top.clone(), TOP)]),
            shapes: vec![top],
            ranges: FxHashMap::default(),
            properties: Vec::new(),
            roles: FxHashMap::default(),
            foreign_texts: Vec::new(),
            foreign_terms: FxHashMap::default(),
        }
    }

    pub fn size(&self) -> usize {
        self.shapes.len() + self.foreign_texts.len()
    }

    pub fn shape(&self, concept: Concept) -> &Shape {
        &self.shapes[concept.0 as usize >> 1]
    }

    pub fn find(&self, shape: &Shape) -> Option<Concept> {
        self.concepts.get(shape).copied()
    }

    pub fn intern(&mut self, shape: Shape) -> Concept {
        *self.concepts.entry(shape).or_insert_with_key(|shape| {
            self.shapes.push(shape.clone());
            Concept((self.shapes.len() as u32 - 1) * 2)
        })
    }

    pub fn and(&mut self, parts: impl IntoIterator<Item = Concept>) -> Concept {
        let mut parts: Vec<_> = parts.into_iter().collect();
        parts.sort_unstable();
        parts.dedup();
        if let [only] = parts[..] { only } else { self.intern(Shape::And(parts.into())) }
    }

    pub fn or(&mut self, parts: impl IntoIterator<Item = Concept>) -> Concept {
        !self.and(parts.into_iter().map(Not::not))
    }

    pub fn at_most(&mut self, count: u32, role: Role, filler: Concept) -> Concept {
        self.intern(Shape::AtMost(count, role, filler))
    }

    pub fn at_least(&mut self, count: u32, role: Role, filler: Concept) -> Concept {
        count.checked_sub(1).map_or(TOP, |fewer| !self.at_most(fewer, role, filler))
    }

    pub fn some(&mut self, role: Role, filler: Concept) -> Concept {
        !self.at_most(0, role, filler)
    }

    pub fn all(&mut self, role: Role, filler: Concept) -> Concept {
        self.at_most(0, role, !filler)
    }

    pub fn one(&mut self, name: Name) -> Concept {
        self.intern(Shape::One(name))
    }

    pub fn has_value(&mut self, role: Role, name: Name) -> Concept {
        let one = self.one(name);
        self.some(role, one)
    }

    pub fn data(&mut self, datatype: Term, facet: Option<(Term, Term)>, range: Range) -> Concept {
        let concept = self.intern(Shape::Data(datatype, facet));
        self.ranges.insert(concept, range);
        concept
    }

    pub fn range(&self, concept: Concept) -> &Range {
        &self.ranges[&concept.positive()]
    }

    /// A term used with both things and literals is two properties.
    pub fn role(&mut self, term: Term, data: bool, builtin: Option<Word>) -> Role {
        *self.roles.entry((term, data)).or_insert_with(|| {
            self.properties.push(Property { term, data, builtin });
            Role((self.properties.len() as u32 - 1) * 2)
        })
    }

    pub fn find_role(&self, term: Term, data: bool) -> Option<Role> {
        self.roles.get(&(term, data)).copied()
    }

    pub fn builtin_role(&mut self, source: &dyn Source, word: Word) -> Role {
        let term = self.term(source, &word.iri());
        self.role(term, matches!(word, Word::TopData | Word::BottomData), Some(word))
    }

    pub fn property(&self, role: Role) -> Property {
        self.properties[role.0 as usize >> 1]
    }

    pub fn term(&mut self, source: &dyn Source, text: &str) -> Term {
        source.id(text).or_else(|| self.foreign_terms.get(text).copied()).unwrap_or_else(|| {
            let term = FOREIGN + self.foreign_texts.len() as Term;
            let text: Arc<str> = text.into();
            self.foreign_texts.push(text.clone());
            self.foreign_terms.insert(text, term);
            term
        })
    }

    pub fn text<'a>(&'a self, source: &'a dyn Source, term: Term) -> &'a str {
        match term.checked_sub(FOREIGN) {
            Some(index) => &self.foreign_texts[index as usize],
            None => source.text(term),
        }
    }

    /// Visits an expression and all that is inside it, each with the sign under which it occurs.
    pub fn walk(&self, concept: Concept, visit: &mut impl FnMut(Concept, &Shape)) {
        let shape = self.shape(concept);
        visit(concept, shape);
        let negative = !concept.is_positive();
        match shape {
            Shape::And(parts) => parts.iter().for_each(|part| self.walk(part.negated_if(negative), visit)),
            Shape::AtMost(_, _, filler) => self.walk(filler.negated_if(!negative), visit),
            _ => {}
        }
    }
}
