//! The complete reasoner: OWL 2 DL consistency, entailment and classification.
//!
//! `owl` reads axioms from triples and `rules` compiles them. `tableau` decides satisfiability, `saturation`
//! is the consequence-based path, `classify` combines them, and `proof` turns a closed tableau into a certificate.

mod api;
mod claims;
mod classify;
mod data;
mod influence;
mod islands;
mod neighbourhood;
mod owl;
mod proof;
mod questions;
mod relevance;
mod rules;
mod saturation;
mod search;
mod tableau;

use std::sync::{Mutex, OnceLock};

pub use api::*;
use influence::Influence;
use owl::concept::Table;
use owl::schema::Schema;
use owl::sorts::Sorts;
use relevance::Signature;
use rules::Program;

/// A workspace is dropped once claims have added this much to it.
const MAX_GROWTH: usize = 100_000;

/// The compiled schema. A question adds its own expressions, so each works on a copy.
#[derive(Clone)]
struct Workspace {
    table: Table,
    sorts: Sorts,
    program: Program,
}

/// A graph's schema, read and compiled once. Every method takes the source that it was made from.
pub struct Ontology {
    schema: Schema,
    prepared: Workspace,
    spare: Mutex<Vec<Workspace>>,
    influence: OnceLock<Influence>,
    signature: OnceLock<Signature>,
}

impl Ontology {
    pub fn new(source: &dyn Source) -> Self {
        let (mut table, mut sorts) = (Table::new(), Sorts::default());
        let mut schema = Schema::read(source, &mut table, &mut sorts);
        let program = Program::compile(&mut table, &schema.axioms, &schema.every_axiom(), &[]);
        for &(axiom, reason) in &program.gaps {
            schema.ignored.extend(axiom.map(|id| Ignored { triple: schema.axioms[id as usize].triples[0], reason }));
        }
        schema.ignored.dedup_by_key(|ignored| ignored.triple);
        Self {
            schema,
            prepared: Workspace { table, sorts, program },
            spare: Mutex::default(),
            influence: OnceLock::new(),
            signature: OnceLock::new(),
        }
    }

    pub fn ignored(&self) -> &[Ignored] {
        &self.schema.ignored
    }

    /// False when the schema is within OWL 2 RL, so that no claim about things needs this reasoner.
    pub fn exceeds_rl(&self) -> bool {
        self.schema.exceeds_rl
    }

    fn influence(&self) -> &Influence {
        self.influence.get_or_init(|| Influence::of(&self.prepared.table, &self.schema, &self.prepared.program))
    }

    fn with_workspace<T>(&self, work: impl FnOnce(&mut Workspace) -> T) -> T {
        let spare = || self.spare.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        let taken = spare().pop();
        let mut workspace = taken.unwrap_or_else(|| self.prepared.clone());
        let outcome = work(&mut workspace);
        if workspace.table.size() < self.prepared.table.size() + MAX_GROWTH
            && workspace.program.gaps.len() == self.prepared.program.gaps.len()
        {
            spare().push(workspace);
        }
        outcome
    }

    /// Why a model of what was read may not be a model of the graph.
    fn gap(&self, program: &Program) -> Option<Unknown> {
        let reason = self.ignored().first().map(|ignored| ignored.reason).or(program.gaps.first().map(|gap| gap.1))?;
        Some(Unknown::Partial(format!("an axiom was ignored: {reason}")))
    }
}
