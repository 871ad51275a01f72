//! Certificates: the steps that a refutation rests on, in the form that `vm/certificate/dl` replays.

mod cut;
mod json;
mod paths;
mod tidy;

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::owl::axiom::{Axiom, Premise};
use crate::owl::concept::Table;
use crate::owl::document::{declaration, first_matches};
use crate::owl::words::{Word, is_literal};
use crate::tableau::Tableau;
use crate::{Proof, Source, Term, Triple};

const VERSION: u32 = 1;

/// The refutation of one hypothesis.
#[derive(Clone)]
pub struct Case {
    /// In the order in which its steps first cite them.
    pub premises: Vec<Premise>,
    pub distinct: BTreeSet<[String; 2]>,
    pub minimal: bool,
    /// The properties whose anonymous values it takes to be things.
    object_properties: BTreeSet<Term>,
    body: Value,
}

impl Case {
    /// The tableau must have been logged, and have found no model.
    pub fn of(tableau: &mut Tableau, source: &dyn Source) -> Self {
        let steps = cut::needed_steps(tableau);
        json::write(tableau, source, steps)
    }

    pub fn supposes(&self) -> bool {
        self.premises.iter().any(|premise| matches!(premise, Premise::Hypothesis(_)))
    }
}

#[derive(Default)]
struct Premises {
    triples: Vec<Triple>,
    positions: rustc_hash::FxHashMap<Triple, usize>,
}

impl Premises {
    fn add(&mut self, triple: Triple) -> usize {
        *self.positions.entry(triple).or_insert_with(|| {
            self.triples.push(triple);
            self.triples.len() - 1
        })
    }
}

/// `declarations` are further source triples that the checker needs in order to read `goal`.
pub fn assemble(
    table: &Table,
    source: &dyn Source,
    axioms: &[Axiom],
    cases: Vec<Case>,
    goal: &[[&str; 3]],
    declarations: &[Triple],
) -> Proof {
    let mut premises = Premises::default();
    let (mut distinct, mut properties, mut bodies) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
    let minimal = cases.iter().all(|case| case.minimal);
    for mut case in cases {
        let cited = case.premises.iter().map(|premise| match *premise {
            Premise::Axiom(id) => axioms[id as usize]
                .triples
                .iter()
                .map(|&triple| premises.add(triple))
                .collect::<Vec<_>>()
                .first()
                .copied(),
            Premise::Assertion(triple) => Some(premises.add(triple)),
            Premise::Hypothesis(_) => None,
        });
        case.body["axioms"] = cited.collect();
        distinct.append(&mut case.distinct);
        properties.append(&mut case.object_properties);
        bodies.push(case.body);
    }
    // Only nominals can tell a thing from a data value by counting, so only then must the checker see which it is.
    let used = premises.triples.iter().map(|triple| source.text(triple[1])).chain(goal.iter().map(|triple| triple[1]));
    let has_nominals = { used }.any(|property| matches!(Word::of(property), Some(Word::OneOf | Word::HasValue)));
    let evidence = properties.iter().filter(|_| has_nominals).filter_map(|&property| object_evidence(source, property));
    for triple in evidence.chain(declarations.iter().copied()) {
        premises.add(triple);
    }
    let objects: Vec<_> = properties.iter().map(|&property| table.text(source, property)).collect();
    let refutation = json!({ "version": VERSION, "objectProperties": objects, "cases": bodies });
    Proof { premises: premises.triples, distinct: distinct.into_iter().collect(), refutation, minimal }
}

fn object_evidence(source: &dyn Source, property: Term) -> Option<Triple> {
    let used = || {
        first_matches(source, [None, Some(property), None], 1)
            .pop()
            .filter(|triple| !is_literal(source.text(triple[2])))
    };
    declaration(source, property, Word::ObjectProperty).or_else(used)
}
