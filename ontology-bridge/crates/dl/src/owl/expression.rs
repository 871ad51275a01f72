//! Reads class expressions, data ranges, roles and lists from their triples.

use std::sync::Arc;

use super::concept::{BOTTOM, Concept, Name, Role, Shape, Sort, TOP};
use super::document::matches;
use super::reader::{Outcome, Reader};
use super::words::{Word, is_blank, is_literal};
use crate::data::{Literal, Range};
use crate::{Source, Term, Triple};

pub const MAX_DEPTH: usize = 256;
const MAX_TRIPLES: usize = 1_000_000;

const INCOMPLETE: &str = "an expression or list in it lacks a part, or has one twice";
const MIXED: &str = "it mixes classes with datatypes, or object properties with data properties";
pub const RESERVED: &str = "it uses reserved vocabulary as a class or property, which OWL 2 DL does not allow";

pub fn name_of(source: &dyn Source, term: Term) -> Name {
    match source.text(term) {
        text if is_literal(text) => Name::Literal(Arc::new(Literal::parse(text))),
        text => Name::Thing(term, if is_blank(text) { Sort::Anonymous } else { Sort::Named }),
    }
}

impl Reader<'_> {
    pub(super) fn word(&self, term: Term) -> Option<Word> {
        Word::of(self.source.text(term))
    }

    fn sole(&mut self, node: Term, wanted: impl Fn(Word) -> bool) -> Outcome<Triple> {
        let (mut found, mut count) = (None, 0);
        self.source.each([Some(node), None, None], &mut |triple| {
            if self.word(triple[1]).is_some_and(&wanted) {
                (found, count) = (Some(triple), count + 1);
            }
            true
        });
        let triple = found.filter(|_| count == 1).ok_or(INCOMPLETE)?;
        self.keep(triple)
    }

    fn keep(&mut self, triple: Triple) -> Outcome<Triple> {
        self.used.push(triple);
        if self.used.len() > MAX_TRIPLES {
            Err("it has more than a million triples, or a list in it is circular")
        } else {
            Ok(triple)
        }
    }

    pub(super) fn part(&mut self, node: Term, keys: &[Word]) -> Outcome<Term> {
        Ok(self.sole(node, |word| keys.contains(&word))?[2])
    }

    pub(super) fn list<T>(
        &mut self,
        mut node: Term,
        mut read: impl FnMut(&mut Self, Term) -> Outcome<T>,
    ) -> Outcome<Vec<T>> {
        let mut items = Vec::new();
        while self.word(node) != Some(Word::Nil) {
            let item = self.part(node, &[Word::First])?;
            items.push(read(self, item)?);
            node = self.part(node, &[Word::Rest])?;
        }
        Ok(items)
    }

    pub(super) fn name(&mut self, term: Term, data: bool) -> Outcome<Name> {
        if is_literal(self.source.text(term)) == data { Ok(name_of(self.source, term)) } else { Err(MIXED) }
    }

    pub(super) fn role(&mut self, term: Term) -> Outcome<Role> {
        if is_blank(self.source.text(term)) {
            let inverted = self.part(term, &[Word::InverseOf])?;
            if is_blank(self.source.text(inverted)) {
                return Err(INCOMPLETE);
            }
            return Ok(self.object_role(inverted)?.inverse());
        }
        match self.word(term) {
            Some(Word::TopData) => Err("owl:topDataProperty may only be a superproperty"),
            Some(word) if !word.is_builtin_role() => Err(RESERVED),
            _ if is_literal(self.source.text(term)) => Err(MIXED),
            _ if self.sorts.is_annotation(self.source, term) => {
                Err("it gives logical meaning to an annotation property")
            }
            builtin => Ok(self.table.role(term, self.sorts.is_data(self.source, term), builtin)),
        }
    }

    pub(super) fn object_role(&mut self, term: Term) -> Outcome<Role> {
        let role = self.role(term)?;
        if self.is_data(role) { Err("it needs an object property, and has a data property") } else { Ok(role) }
    }

    pub(super) fn role_like(&mut self, term: Term, other: Role) -> Outcome<Role> {
        let role = self.role(term)?;
        if self.is_data(role) == self.is_data(other) { Ok(role) } else { Err(MIXED) }
    }

    pub(super) fn is_data(&self, role: Role) -> bool {
        self.table.property(role).data
    }

    pub(super) fn class(&mut self, term: Term) -> Outcome<Concept> {
        self.expression(term, false)
    }

    /// A data range if `data` is set, and otherwise a class expression.
    pub(super) fn expression(&mut self, term: Term, data: bool) -> Outcome<Concept> {
        let text = self.source.text(term);
        if is_blank(text) {
            if self.depth == MAX_DEPTH {
                return Err("its expressions are circular, or nested more than 256 deep");
            }
            let main = self.sole(term, Word::constructs)?;
            self.depth += 1;
            let concept = self.constructed(main, data);
            self.depth -= 1;
            return concept;
        }
        match Word::of(text) {
            Some(Word::Resource) => Ok(TOP),
            Some(Word::Thing) if !data => Ok(TOP),
            Some(Word::Nothing) if !data => Ok(BOTTOM),
            Some(Word::Literal) if data => Ok(TOP),
            Some(Word::Thing | Word::Nothing | Word::Literal) => Err(MIXED),
            Some(_) => Err(RESERVED),
            None if is_literal(text) || !data && self.sorts.is_range(self.source, term, 0) => Err(MIXED),
            None if data && !self.sorts.defined.contains(&term) => Ok(self.table.data(term, None, Range::of(text))),
            None => Ok(self.table.intern(Shape::Class(term))),
        }
    }

    pub(super) fn constructed(&mut self, [node, key, value]: Triple, data: bool) -> Outcome<Concept> {
        let parts = match self.word(key) {
            Some(Word::IntersectionOf) => self.list(value, |reader, part| reader.expression(part, data))?,
            Some(Word::UnionOf) => {
                let parts = self.list(value, |reader, part| reader.expression(part, data))?;
                vec![self.table.or(parts)]
            }
            Some(Word::ComplementOf | Word::DatatypeComplementOf) => vec![!self.expression(value, data)?],
            Some(Word::OneOf) => {
                let names = self.list(value, |reader, member| reader.name(member, data))?;
                let ones: Vec<_> = names.into_iter().map(|name| self.table.one(name)).collect();
                vec![self.table.or(ones)]
            }
            Some(Word::WithRestrictions) if data => {
                let datatype = self.part(node, &[Word::OnDatatype])?;
                let facets = self.list(value, |reader, facet| reader.facet(datatype, facet))?;
                if facets.is_empty() { vec![self.expression(datatype, true)?] } else { facets }
            }
            Some(word) if !data && word != Word::WithRestrictions => vec![self.restriction(node, word, value)?],
            _ => return Err(MIXED),
        };
        Ok(self.table.and(parts))
    }

    fn facet(&mut self, datatype: Term, node: Term) -> Outcome<Concept> {
        let mut triples = matches(self.source, [Some(node), None, None]);
        triples.retain(|triple| is_literal(self.source.text(triple[2])));
        let [triple] = triples[..] else { return Err(INCOMPLETE) };
        let [_, facet, limit] = self.keep(triple)?;
        let text = |term| self.source.text(term);
        let range = Range::of(text(datatype)).restricted(text(facet), &Literal::parse(text(limit)));
        Ok(self.table.data(datatype, Some((facet, limit)), range.ok_or("a facet in it does not suit its datatype")?))
    }

    fn restriction(&mut self, node: Term, kind: Word, value: Term) -> Outcome<Concept> {
        use Word::*;
        let property = self.part(node, &[OnProperty])?;
        let role = self.role(property)?;
        let data = self.is_data(role);
        let filler = match kind {
            SomeValuesFrom | AllValuesFrom => self.expression(value, data)?,
            HasValue => self.name(value, data).map(|name| self.table.one(name))?,
            MinOf | MaxOf | ExactlyOf => {
                self.part(node, &[OnClass, OnDataRange]).and_then(|filler| self.expression(filler, data))?
            }
            _ => TOP,
        };
        let lexical = self.source.text(value).split('"').nth(1).unwrap_or_default().trim();
        let count = || lexical.parse::<u32>().or(Err("a cardinality in it is not a whole number below 2^32"));
        Ok(match kind {
            SomeValuesFrom | HasValue => self.table.some(role, filler),
            AllValuesFrom => self.table.all(role, filler),
            HasSelf if !data && ["true", "1"].contains(&lexical) => self.table.intern(Shape::Loop(role.forward())),
            HasSelf => return Err("owl:hasSelf takes an object property and the value true"),
            Min | MinOf => self.table.at_least(count()?, role, filler),
            Max | MaxOf => self.table.at_most(count()?, role, filler),
            _ => {
                let bounds = [self.table.at_least(count()?, role, filler), self.table.at_most(count()?, role, filler)];
                self.table.and(bounds)
            }
        })
    }
}
