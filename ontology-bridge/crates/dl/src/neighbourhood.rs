//! The facts around a claim, nearest first. Any subset of a graph is sound to reason from.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use crate::owl::axiom::{Fact, Premise, Statement, Symbol};
use crate::owl::concept::{FOREIGN, Name, Role, Shape, TOP, Table};
use crate::owl::schema::Schema;
use crate::relevance::{Signature, whole_signature};
use crate::rules::Program;
use crate::search::Facts;
use crate::{Source, Term, Triple};

/// How many triples may be looked at for each one that may be kept.
const LOOKS_PER_FACT: usize = 8;

/// What the schema lets each class and property do.
pub struct Influence {
    classes: FxHashSet<Term>,
    properties: FxHashSet<Term>,
    /// Properties along which a fact at one end can bear on the other. An edge of any other property tells no more
    /// than its domain and range do.
    carrying: FxHashSet<Term>,
    keyed: FxHashSet<Term>,
}

fn terms_below(table: &Table, program: &Program, roles: impl IntoIterator<Item = Role>) -> FxHashSet<Term> {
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

fn split(table: &Table, signature: &Signature) -> (FxHashSet<Term>, FxHashSet<Term>) {
    let (mut classes, mut properties) = (FxHashSet::default(), FxHashSet::default());
    for &symbol in signature {
        match symbol {
            Symbol::Class(term) => classes.insert(term),
            Symbol::Property(role) => properties.insert(table.property(role).term),
        };
    }
    (classes, properties)
}

pub struct Surroundings<'a> {
    pub table: &'a Table,
    pub schema: &'a Schema,
    pub program: &'a Program,
    pub influence: &'a Influence,
    pub source: &'a dyn Source,
    pub excluded: &'a dyn Fn(Triple) -> bool,
}

pub struct Neighbourhood {
    pub facts: Facts,
    /// The things whose facts were read, or were about to be.
    pub things: FxHashSet<Term>,
    /// Nothing outside it can bear on the seeds, if the rest of the graph is consistent.
    pub closed: bool,
}

pub fn term_of(name: &Name) -> Option<Term> {
    if let Name::Thing(term, _) = *name { (term < FOREIGN).then_some(term) } else { None }
}

impl Surroundings<'_> {
    /// `asked` is the signature of the question.
    pub fn gather(&self, seeds: &[Term], asked: &Signature, reach: usize) -> Neighbourhood {
        let Self { schema, influence, source, .. } = *self;
        let asked_classes = split(self.table, asked).0;
        let asked_roles =
            asked.iter().filter_map(|symbol| if let Symbol::Property(role) = symbol { Some(*role) } else { None });
        let asked_properties = terms_below(self.table, self.program, asked_roles);
        let mut things: FxHashSet<_> = seeds.iter().copied().collect();
        let mut queue: VecDeque<_> =
            [0, 2].into_iter().flat_map(|end| seeds.iter().map(move |&seed| (seed, end))).collect();
        let (mut triples, mut kept, mut held) = (Vec::new(), FxHashSet::default(), Vec::new());
        let mut looks = 0;
        let mut closed = !self.program.is_global && self.program.keys.is_empty();
        while let Some((thing, end)) = queue.pop_front() {
            if triples.len() >= reach || looks >= reach * LOOKS_PER_FACT {
                closed = false;
                break;
            }
            held.extend(schema.about.get(&thing).filter(|_| end == 0).into_iter().flatten());
            let mut pattern = [None; 3];
            pattern[end] = Some(thing);
            // One crowded thing must leave room for the others.
            let (most_kept, most_looks) =
                (reach.min(triples.len() + reach / 2 + 1), looks + reach * LOOKS_PER_FACT / 2);
            let mut last_plain = None;
            source.each(pattern, &mut |triple @ [_, property, object]| {
                looks += 1;
                let other = triple[2 - end];
                let equates = Some(property) == schema.same_as;
                let carries = equates || influence.carrying.contains(&property) || asked_properties.contains(&property);
                let relevant = match Some(property) {
                    is_a if is_a == schema.is_a => {
                        end == 0
                            && (influence.classes.contains(&object)
                                || asked_classes.contains(&object)
                                || Some(object) == schema.nothing)
                    }
                    different if different == schema.different_from => true,
                    _ => carries || influence.properties.contains(&property) && last_plain != Some(property),
                };
                if relevant && !(self.excluded)(triple) {
                    last_plain = Some(property);
                    triples.extend(kept.insert(triple).then_some(triple));
                    let is_literal = || source.text(other).starts_with('"');
                    if carries && (!is_literal() || influence.keyed.contains(&property)) && things.insert(other) {
                        queue.extend([(other, 0), (other, 2)]);
                    }
                }
                let room = triples.len() < most_kept && looks < most_looks;
                closed &= room;
                room
            });
        }
        let stated = triples
            .into_iter()
            .filter_map(|triple| Some((schema.fact(self.table, source, triple)?, Premise::Assertion(triple))));
        let mut facts: Facts = stated.collect();
        held.sort_unstable();
        held.dedup();
        facts.extend(held.into_iter().filter_map(|id| self.held_fact(id, &things)));
        Neighbourhood { facts, things, closed }
    }

    /// Of a list of different things, only those at hand are kept.
    fn held_fact(&self, id: u32, things: &FxHashSet<Term>) -> Option<(Fact, Premise)> {
        let axiom = Some(&self.schema.axioms[id as usize]).filter(|axiom| !(self.excluded)(axiom.triples[0]))?;
        let fact = match axiom.as_fact()? {
            Fact::Different(names) => Fact::Different(
                names.iter().filter(|name| term_of(name).is_some_and(|term| things.contains(&term))).cloned().collect(),
            ),
            other => other.clone(),
        };
        Some((fact, Premise::Axiom(id)))
    }
}
