//! The facts around a claim, nearest first. Any subset of a graph is sound to reason from.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use crate::influence::{Influence, split, terms_below};
use crate::owl::axiom::{Fact, Premise, Symbol};
use crate::owl::concept::{FOREIGN, Name, Table};
use crate::owl::document::first_matches;
use crate::owl::schema::Schema;
use crate::owl::words::is_literal;
use crate::relevance::Signature;
use crate::rules::Program;
use crate::search::Facts;
use crate::{Source, Term, Triple};

/// How many triples may be looked at for each one that may be kept.
const LOOKS_PER_FACT: usize = 16;
const SAMPLE_RATIO: usize = 4;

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
    /// Some of its facts were excluded.
    pub withheld: bool,
}

pub fn term_of(name: &Name) -> Option<Term> {
    if let Name::Thing(term, _) = *name { (term < FOREIGN).then_some(term) } else { None }
}

/// One walk outwards from the seeds.
struct Walk<'a> {
    around: &'a Surroundings<'a>,
    asked_classes: &'a FxHashSet<Term>,
    asked_properties: &'a [Term],
    reach: usize,
    /// The most edges that one thing may contribute by one property.
    per_property: usize,
    things: FxHashSet<Term>,
    queue: VecDeque<(Term, End)>,
    triples: Vec<Triple>,
    kept: FxHashSet<Triple>,
    looks: usize,
    cut_short: bool,
    withheld: bool,
}

/// The position of a thing in the triples that are read about it.
type End = usize;
const SUBJECT: End = 0;
const OBJECT: End = 2;

impl Walk<'_> {
    fn run(&mut self, seeds: &[Term]) {
        seeds.iter().for_each(|&seed| self.enter(seed));
        // The first seed is the question's subject, and its edges by the asked properties matter most.
        if let Some((&subject, others)) = seeds.split_first() {
            for &property in self.asked_properties {
                for &other in others.iter().take(self.reach / 8) {
                    for [from, to] in [[subject, other], [other, subject]] {
                        for link in first_matches(self.around.source, [from, property, to].map(Some), 1) {
                            self.keep(link);
                        }
                    }
                }
                for end in [SUBJECT, OBJECT] {
                    self.read(subject, end, Some(property), self.reach / 4);
                }
            }
        }
        while let Some((thing, end)) = self.queue.pop_front() {
            self.read(thing, end, None, self.per_property);
        }
    }

    fn has_room(&mut self) -> bool {
        let room = self.triples.len() < self.reach && self.looks < self.reach * LOOKS_PER_FACT;
        self.cut_short |= !room;
        room
    }

    fn keep(&mut self, triple: Triple) -> bool {
        let usable = !(self.around.excluded)(triple);
        self.triples.extend((usable && self.kept.insert(triple)).then_some(triple));
        self.withheld |= !usable;
        usable
    }

    /// A thing's classes say most about it, so they are read as soon as it is met.
    fn enter(&mut self, thing: Term) {
        let Surroundings { schema, influence, source, .. } = *self.around;
        if !self.things.insert(thing) {
            return;
        }
        self.queue.extend([(thing, SUBJECT), (thing, OBJECT)]);
        if schema.is_a.is_some() {
            source.each([Some(thing), schema.is_a, None], &mut |triple @ [_, _, class]| {
                if influence.classes.contains(&class)
                    || self.asked_classes.contains(&class)
                    || Some(class) == schema.nothing
                {
                    self.keep(triple);
                }
                true
            });
        }
    }

    fn read(&mut self, thing: Term, end: End, property: Option<Term>, most: usize) {
        let Surroundings { schema, influence, source, .. } = *self.around;
        let mut pattern = [None, property, None];
        pattern[end] = Some(thing);
        let (mut run, mut met) = ((Term::MAX, 0), Vec::new());
        if !self.has_room() {
            return;
        }
        // One crowded thing must leave room for the others.
        let most_looks = self.looks + self.reach * LOOKS_PER_FACT / 4;
        source.each(pattern, &mut |triple @ [_, property, _]| {
            self.looks += 1;
            if run.0 != property {
                run = (property, 0);
            }
            let carries = Some(property) == schema.same_as
                || influence.carrying.contains(&property)
                || self.asked_properties.contains(&property);
            let separates = Some(property) == schema.different_from;
            if carries && run.1 >= most {
                self.cut_short = true;
            } else if (carries || separates || run.1 == 0 && influence.properties.contains(&property))
                && self.keep(triple)
            {
                run.1 += 1;
                let other = triple[OBJECT - end];
                met.extend(
                    (carries && (influence.keyed.contains(&property) || !is_literal(source.text(other))))
                        .then_some(other),
                );
            }
            self.cut_short |= self.looks >= most_looks;
            self.looks < most_looks && self.has_room()
        });
        met.into_iter().for_each(|other| self.enter(other));
    }
}

impl Surroundings<'_> {
    /// `asked` is the signature of the question. Where all that is connected to the seeds is within reach, all of it
    /// is read. Otherwise a far smaller sample does nearly as well, as it takes a little of every property.
    pub fn gather(&self, seeds: &[Term], asked: &Signature, reach: usize) -> Neighbourhood {
        let asked_classes = split(self.table, asked).0;
        let asked_roles =
            asked.iter().filter_map(|symbol| if let Symbol::Property(role) = symbol { Some(*role) } else { None });
        let mut asked_properties = Vec::from_iter(terms_below(self.table, self.program, asked_roles));
        asked_properties.retain(|&property| property < FOREIGN);
        let walk = |reach, per_property| {
            let mut walk = Walk {
                around: self,
                asked_classes: &asked_classes,
                asked_properties: &asked_properties,
                reach,
                per_property,
                things: FxHashSet::default(),
                queue: VecDeque::new(),
                triples: Vec::new(),
                kept: FxHashSet::default(),
                looks: 0,
                cut_short: false,
                withheld: false,
            };
            walk.run(seeds);
            walk
        };
        let mut found = walk(reach, reach);
        let closed = !found.cut_short && !self.program.is_global && self.program.keys.is_empty();
        if found.triples.len() >= reach {
            found = walk(reach / SAMPLE_RATIO, 1 + reach / 48);
        }
        let Walk { triples, things, withheld, .. } = found;
        let stated = |triple| Some((self.schema.fact(self.table, self.source, triple)?, Premise::Assertion(triple)));
        let mut facts: Facts = triples.into_iter().filter_map(stated).collect();
        let mut held: Vec<_> =
            things.iter().filter_map(|thing| self.schema.about.get(thing)).flatten().copied().collect();
        held.sort_unstable();
        held.dedup();
        facts.extend(held.into_iter().filter_map(|id| self.held_fact(id, &things)));
        Neighbourhood { facts, things, closed, withheld }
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
