//! Writes steps with tables of their concepts, terms and atoms. `vm/certificate/dl/format.ts` describes the form.

use std::collections::BTreeSet;
use std::hash::Hash;

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::Case;
use super::tidy::Tidier;
use crate::owl::axiom::Premise;
use crate::owl::concept::{Concept, Name, Role, Shape};
use crate::rules::Why;
use crate::tableau::state::{Atom, Lit, NodeId, Origin};
use crate::tableau::{Step, Tableau};
use crate::{Source, Term};

/// Entries numbered from 1, so that a sign can negate them. Keys that are written alike share a number.
struct Listing<K> {
    entries: Vec<Value>,
    numbers: FxHashMap<K, i64>,
    by_text: FxHashMap<String, i64>,
}

impl<K: Eq + Hash> Listing<K> {
    fn new() -> Self {
        Self { entries: Vec::new(), numbers: FxHashMap::default(), by_text: FxHashMap::default() }
    }

    fn add(&mut self, key: K, entry: Value) -> i64 {
        let number = *self.by_text.entry(entry.to_string()).or_insert_with(|| {
            self.entries.push(entry);
            self.entries.len() as i64
        });
        self.numbers.insert(key, number);
        number
    }
}

struct Writer<'a, 'b> {
    tableau: &'a Tableau<'b>,
    source: &'a dyn Source,
    concepts: Listing<Concept>,
    terms: Listing<NodeId>,
    atoms: Listing<usize>,
    object_properties: BTreeSet<Term>,
}

pub fn write(tableau: &Tableau, source: &dyn Source, steps: Vec<Step>) -> Case {
    let mut writer = Writer {
        tableau,
        source,
        concepts: Listing::new(),
        terms: Listing::new(),
        atoms: Listing::new(),
        object_properties: BTreeSet::new(),
    };
    let (mut premises, mut cited, mut distinct) = (Vec::new(), FxHashMap::default(), BTreeSet::new());
    let mut cite = |premise: Premise| {
        *cited.entry(premise).or_insert_with(|| {
            premises.push(premise);
            premises.len() - 1
        })
    };
    let mut written = Vec::with_capacity(steps.len());
    let mut tidier = Tidier::default();
    for step in steps {
        if tidier.refuted {
            break;
        }
        let clause: Vec<_> = step.clause.iter().map(|&lit| writer.lit(lit)).collect();
        if !tidier.keeps(&clause) {
            continue;
        }
        let rule = match step.why {
            Why::Axiom(id) => {
                written.push(json!(["axiom", clause, cite(Premise::Axiom(id))]));
                continue;
            }
            Why::Given(index) => {
                let premise = tableau.given[index as usize];
                let position = cite(premise);
                if matches!(premise, Premise::Hypothesis(_)) {
                    writer.note_supposed(step.clause[0]);
                    written.push(json!(["hypothesis", clause]));
                } else {
                    written.push(json!(["axiom", clause, position]));
                }
                continue;
            }
            Why::Resolve => {
                written.push(json!(["resolve", clause, tidier.renumbered(&step.hints)]));
                continue;
            }
            Why::UniqueNames => {
                distinct.extend(writer.pair(step.clause[0]));
                "distinct"
            }
            Why::Boolean => "boolean",
            Why::AtMost => "atMost",
            Why::Witness => "witness",
            Why::Value => "value",
            Why::Loop => "loop",
            Why::Bounded => "bounded",
            Why::Equality => "equality",
            Why::Data => "data",
            Why::Builtin => "builtin",
            Why::Path(_) | Why::Lemma(_) | Why::Decision => unreachable!("never logged, or replaced when cut"),
        };
        written.push(json!([rule, clause]));
    }
    let Writer { concepts, terms, atoms, object_properties, .. } = writer;
    let tables =
        [("concepts", concepts.entries), ("terms", terms.entries), ("atoms", atoms.entries), ("steps", written)];
    Case { premises, distinct, minimal: false, object_properties, body: tables.into_iter().collect() }
}

impl Writer<'_, '_> {
    fn text(&self, term: Term) -> &str {
        self.tableau.table.text(self.source, term)
    }

    fn pair(&self, lit: Lit) -> Option<[String; 2]> {
        let Atom::Same(one, other) = self.tableau.vars[lit.var()].atom else { return None };
        let spell = |node: NodeId| match self.tableau.nodes[node as usize].origin {
            Origin::Named(Name::Thing(term, _)) => Some(self.text(term).to_string()),
            _ => None,
        };
        Some([spell(one)?, spell(other)?])
    }

    fn note_object(&mut self, role: Role) {
        let property = self.tableau.table.property(role);
        if !property.data && !role.is_inverse() && property.builtin.is_none() {
            self.object_properties.insert(property.term);
        }
    }

    /// A hypothesis's arbitrary elements take their sorts from the edges that lead to them.
    fn note_supposed(&mut self, lit: Lit) {
        if let Atom::Edge(role, _, to) = self.tableau.vars[lit.var()].atom
            && matches!(self.tableau.nodes[to as usize].origin, Origin::Named(Name::Fresh(..)))
        {
            self.note_object(role);
        }
    }

    fn role(&self, role: Role) -> String {
        format!("{}{}", if role.is_inverse() { "^" } else { "" }, self.text(self.tableau.table.property(role).term))
    }

    fn name(&self, name: &Name) -> Value {
        match name {
            Name::Thing(term, _) => self.text(*term).into(),
            Name::Literal(literal) => literal.spelling.as_str().into(),
            Name::Fresh(index, _) => (*index).into(),
        }
    }

    fn concept(&mut self, concept: Concept) -> i64 {
        let positive = concept.positive();
        let number = self.concepts.numbers.get(&positive).copied().unwrap_or_else(|| {
            let entry = match self.tableau.table.shape(concept) {
                &Shape::Marker(content) => return self.concept(content),
                Shape::And(parts) => json!(["and", parts.iter().map(|&part| self.concept(part)).collect::<Vec<_>>()]),
                &Shape::AtMost(count, role, filler) => json!(["atMost", count, self.role(role), self.concept(filler)]),
                &Shape::Class(term) | &Shape::Data(term, None) => json!(["name", self.text(term)]),
                &Shape::Data(term, Some((facet, limit))) => {
                    json!(["facet", self.text(term), self.text(facet), self.text(limit)])
                }
                Shape::One(name) => json!(["one", self.name(name)]),
                &Shape::Loop(role) => json!(["loop", self.role(role)]),
            };
            self.concepts.add(positive, entry)
        });
        if concept.is_positive() { number } else { -number }
    }

    fn term(&mut self, node: NodeId) -> i64 {
        let mut unwritten = Vec::new();
        let mut next = Some(node);
        while let Some(node) = next.filter(|node| !self.terms.numbers.contains_key(node)) {
            unwritten.push(node);
            next = match self.tableau.nodes[node as usize].origin {
                Origin::Named(_) => None,
                Origin::Witness(parent, ..) | Origin::Bounded(parent, ..) => Some(parent),
            };
        }
        for node in unwritten.into_iter().rev() {
            let entry = match self.tableau.nodes[node as usize].origin {
                Origin::Named(ref name) => self.name(name),
                ref origin @ (Origin::Witness(parent, bound, index) | Origin::Bounded(parent, bound, index)) => {
                    self.note_object(self.tableau.restriction(bound).1);
                    let kind = if matches!(origin, Origin::Witness(..)) { "witness" } else { "bounded" };
                    json!([kind, self.terms.numbers[&parent], self.concept(bound), index])
                }
            };
            self.terms.add(node, entry);
        }
        self.terms.numbers[&node]
    }

    fn lit(&mut self, lit: Lit) -> i64 {
        let number = self.atoms.numbers.get(&lit.var()).copied().unwrap_or_else(|| {
            let entry = match self.tableau.vars[lit.var()].atom {
                Atom::Has(node, concept) => json!(["has", self.term(node), self.concept(concept)]),
                Atom::Edge(role, from, to) => json!(["edge", self.term(from), self.role(role), self.term(to)]),
                Atom::Same(one, other) => json!(["same", self.term(one), self.term(other)]),
                Atom::Switch(_) => unreachable!("a logged tableau has no goal"),
            };
            self.atoms.add(lit.var(), entry)
        });
        if lit.is_positive() { number } else { -number }
    }
}
