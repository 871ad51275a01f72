//! All that a graph says beyond single-triple facts, read once.

use rustc_hash::{FxHashMap, FxHashSet};

use super::axiom::{Axiom, Fact, Statement, Symbol};
use super::concept::{BOTTOM, Name, Shape, Table};
use super::document::{first_matches, matches};
use super::expression::name_of;
use super::profile::is_within_rl;
use super::reader::{Reader, is_misspelt};
use super::sorts::{Sorts, instances};
use super::words::{AXIOM_TYPES, Word, is_blank, is_literal};
use crate::{Ignored, Source, Term, Triple};

const SWRL_RULE: &str = "http://www.w3.org/2003/11/swrl#Imp";

pub struct Schema {
    pub axioms: Vec<Axiom>,
    /// The axioms that are facts, by the things that they are about.
    pub about: FxHashMap<Term, Vec<u32>>,
    pub ignored: Vec<Ignored>,
    pub exceeds_rl: bool,
    pub is_a: Option<Term>,
    pub same_as: Option<Term>,
    pub different_from: Option<Term>,
    pub nothing: Option<Term>,
}

impl Axiom {
    pub fn as_fact(&self) -> Option<&Fact> {
        if let [Statement::Fact(fact)] = &self.statements[..] { Some(fact) } else { None }
    }
}

impl Schema {
    pub fn read(source: &dyn Source, table: &mut Table, sorts: &mut Sorts) -> Self {
        let mut schema = Self {
            axioms: Vec::new(),
            about: FxHashMap::default(),
            ignored: Vec::new(),
            exceeds_rl: false,
            is_a: Word::Type.id(source),
            same_as: Word::SameAs.id(source),
            different_from: Word::DifferentFrom.id(source),
            nothing: Word::Nothing.id(source),
        };
        sorts.learn(source);
        let triples = schema.main_triples(source);
        let mut reader = Reader::new(source, table, sorts);
        for triple in triples {
            match reader.axiom(triple) {
                Ok(axiom) if axiom.statements.is_empty() => {}
                Ok(axiom) => schema.axioms.push(axiom),
                Err(reason) => schema.ignored.push(Ignored { triple, reason }),
            }
        }
        for triple in
            source.id(SWRL_RULE).map(|rule| matches(source, [None, schema.is_a, Some(rule)])).unwrap_or_default()
        {
            schema.ignored.push(Ignored { triple, reason: "SWRL rules are not part of OWL 2" });
        }
        for (id, axiom) in schema.axioms.iter().enumerate() {
            let mut builtin = false;
            for statement in &axiom.statements {
                statement.symbols(table, &mut |symbol| {
                    builtin |= matches!(symbol, Symbol::Property(role) if table.property(role).builtin.is_some());
                });
            }
            schema.exceeds_rl |= builtin || !is_within_rl(table, source, axiom);
            for name in axiom.as_fact().map(Fact::names).unwrap_or_default() {
                if let Name::Thing(term, _) = name {
                    schema.about.entry(*term).or_default().push(id as u32);
                }
            }
        }
        schema
    }

    pub fn every_axiom(&self) -> Vec<u32> {
        (0..self.axioms.len() as u32).collect()
    }

    /// One triple for each axiom, found through the source's indexes so that a graph's data is never scanned.
    fn main_triples(&self, source: &dyn Source) -> Vec<Triple> {
        let mut triples = Vec::new();
        let mut expressions = FxHashSet::default();
        for property in source.properties() {
            let pattern = [None, Some(property), None];
            match Word::of(source.text(property)) {
                Some(Word::Type | Word::SameAs | Word::DifferentFrom) => {}
                Some(Word::SourceIndividual | Word::Members | Word::DistinctMembers) => {
                    triples.extend(matches(source, pattern))
                }
                Some(word) if word.is_part() || word.annotates() => {}
                Some(word) if word.constructs() => {
                    let (blank, named): (Vec<_>, Vec<_>) =
                        matches(source, pattern).into_iter().partition(|triple| is_blank(source.text(triple[0])));
                    expressions.extend(blank.into_iter().map(|triple| triple[0]));
                    triples.extend(named);
                }
                Some(_) => triples.extend(matches(source, pattern)),
                None if is_misspelt(source.text(property)) => triples.extend(first_matches(source, pattern, 1)),
                None => {}
            }
        }
        expressions
            .extend(instances(source, Word::Restriction).into_iter().filter(|&node| is_blank(source.text(node))));
        if self.is_a.is_some() {
            for class in AXIOM_TYPES.iter().filter_map(|word| word.id(source)).chain(expressions) {
                triples.extend(matches(source, [None, self.is_a, Some(class)]));
            }
        }
        triples.sort_unstable();
        triples
    }

    /// The fact that one triple states, if the table has its class or property.
    pub fn fact(&self, table: &Table, source: &dyn Source, [subject, property, object]: Triple) -> Option<Fact> {
        let name = |term| name_of(source, term);
        if Some(property) == self.is_a {
            let class = if Some(object) == self.nothing { BOTTOM } else { table.find(&Shape::Class(object))? };
            return Some(Fact::Member(name(subject), class));
        }
        let data = is_literal(source.text(object));
        Some(match Some(property) {
            same if same == self.same_as && !data => Fact::Same(name(subject), name(object)),
            different if different == self.different_from && !data => {
                Fact::Different(vec![name(subject), name(object)])
            }
            _ => Fact::Edge(table.find_role(property, data)?, name(subject), name(object)),
        })
    }

    /// The graph's named classes, declared or only used.
    pub fn classes(&self, source: &dyn Source, table: &Table, sorts: &Sorts) -> Vec<Term> {
        let mut classes: FxHashSet<_> =
            [Word::Class, Word::RdfsClass].into_iter().flat_map(|word| instances(source, word)).collect();
        if self.is_a.is_some() {
            source.each([None, self.is_a, None], &mut |triple| {
                classes.insert(triple[2]);
                true
            });
        }
        for statement in self.axioms.iter().flat_map(|axiom| &axiom.statements) {
            statement.symbols(table, &mut |symbol| {
                if let Symbol::Class(term) = symbol {
                    classes.insert(term);
                }
            });
        }
        let is_class = |&term: &Term| {
            let text = source.text(term);
            !is_blank(text) && Word::of(text).is_none() && !sorts.is_range(source, term, 0)
        };
        let mut classes: Vec<_> = classes.into_iter().filter(is_class).collect();
        classes.sort_unstable();
        classes
    }
}
