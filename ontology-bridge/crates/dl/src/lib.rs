//! The complete reasoner: OWL 2 DL consistency, entailment and classification.
//!
//! `owl` reads axioms from triples and `rules` compiles them. `tableau` decides satisfiability, `classify` adds a
//! consequence-based path, and `proof` turns a closed tableau into a certificate.

mod api;
mod claims;
mod classify;
mod data;
mod neighbourhood;
mod owl;
mod proof;
mod relevance;
mod rules;
mod search;
mod tableau;

use std::sync::{Mutex, OnceLock};

pub use api::*;
use neighbourhood::Influence;
use owl::concept::Table;
use owl::document::Document;
use owl::schema::Schema;
use owl::sorts::Sorts;
use owl::words::Word;
use proof::{assemble, declaration};
use relevance::{Loaded, Signature, load, module_signature, symbols_of, whole_signature};
use rules::Program;
use search::{Found, Search, UNDECIDED_DATA};

/// A workspace is dropped once claims have added this much to it.
const MAX_GROWTH: usize = 100_000;
/// How many facts around a conclusion are tried before the whole graph is.
const FIRST_REACH: usize = 1024;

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
        }
    }

    pub fn ignored(&self) -> &[Ignored] {
        &self.schema.ignored
    }

    /// False when the schema is within OWL 2 RL, so that no claim about things needs this reasoner.
    pub fn exceeds_rl(&self) -> bool {
        self.schema.exceeds_rl
    }

    pub fn consistency(&self, source: &dyn Source, budget: Budget) -> Consistency {
        let Workspace { table, program, .. } = &self.prepared;
        let signature = module_signature(table, &self.schema, Signature::default());
        let outcome = load(table, &self.schema, source, &signature, budget).and_then(|loaded| {
            let mut table = table.clone();
            Ok(match self.search(source, budget).refute(&mut table, program, &loaded.facts)? {
                Found::Refutation(case) => {
                    Consistency::Inconsistent(assemble(&table, source, &self.schema.axioms, vec![case], &[], &[]))
                }
                Found::Model { approximate } => {
                    self.doubt(program, &loaded, approximate).map_or(Consistency::Consistent, Consistency::Unknown)
                }
            })
        });
        outcome.unwrap_or_else(Consistency::Unknown)
    }

    /// Annotations in the conclusion have no meaning, and its blank nodes say that something exists.
    pub fn entails(&self, source: &dyn Source, conclusion: &[[&str; 3]], budget: Budget) -> Answer {
        self.try_entails(source, conclusion, budget).unwrap_or_else(Answer::Unknown)
    }

    fn try_entails(&self, source: &dyn Source, conclusion: &[[&str; 3]], budget: Budget) -> Result<Answer, Unknown> {
        let mut workspace = self.prepared.clone();
        let document = Document::new(&mut workspace.table, source, conclusion);
        let hypotheses =
            owl::goal::against_conclusion(&mut workspace.table, &mut workspace.sorts, source, &document)
                .map_err(|reason| Unknown::Partial(format!("part of the conclusion cannot be read: {reason}")))?;
        let supposed = hypotheses.concat();
        workspace.program =
            Program::compile(&mut workspace.table, &self.schema.axioms, &self.schema.every_axiom(), &supposed);
        let search = self.search(source, budget);
        let (mut cases, mut whole) = (Vec::new(), None);
        for hypothesis in &hypotheses {
            let seeds = claims::seeds_of(&workspace, hypothesis.iter());
            let asked = symbols_of(&workspace.table, hypothesis);
            let near = self.surroundings(&workspace, source, &|_| false).gather(&seeds, &asked, FIRST_REACH);
            let Workspace { table, program, .. } = &mut workspace;
            let mut found = search.refute(table, program, &claims::with_hypothesis(&near.facts, hypothesis))?;
            if let Found::Model { .. } = found {
                let loaded = match &whole {
                    Some(loaded) => loaded,
                    None => {
                        let signature = module_signature(table, &self.schema, symbols_of(table, &supposed));
                        whole.insert(load(table, &self.schema, source, &signature, budget)?)
                    }
                };
                found = search.refute(table, program, &claims::with_hypothesis(&loaded.facts, hypothesis))?;
                if let Found::Model { approximate } = found {
                    return self.doubt(program, loaded, approximate).map_or(Ok(Answer::NotProved), Err);
                }
            }
            match found {
                Found::Refutation(case) if !case.supposes() => {
                    return Ok(Answer::Conflict(assemble(table, source, &self.schema.axioms, vec![case], &[], &[])));
                }
                Found::Refutation(case) => cases.push(case),
                Found::Model { .. } => unreachable!("a model of the whole graph ends the search"),
            }
        }
        let terms =
            document.triples.iter().flatten().copied().filter(|&term| workspace.sorts.is_annotation(&document, term));
        let annotations: Vec<_> =
            terms.filter_map(|term| declaration(source, term, Word::AnnotationProperty)).collect();
        Ok(Answer::Proved(assemble(&workspace.table, source, &self.schema.axioms, cases, conclusion, &annotations)))
    }

    pub fn classify(&self, source: &dyn Source, budget: Budget) -> Classification {
        match self.consistency(source, budget) {
            Consistency::Inconsistent(proof) => return Classification::Inconsistent(proof),
            Consistency::Unknown(Unknown::Partial(_)) | Consistency::Consistent => {}
            Consistency::Unknown(unknown) => return Classification::Unknown(unknown),
        }
        let Workspace { table, sorts, program } = &self.prepared;
        let signature = if program.is_global { whole_signature(table, &self.schema) } else { Signature::default() };
        let classes = self.schema.classes(source, table, sorts);
        load(table, &self.schema, source, &signature, budget)
            .and_then(|loaded| classify::classify(table, program, &loaded.facts, &classes, budget))
            .map_or_else(Classification::Unknown, Classification::Classified)
    }

    fn search<'a>(&'a self, source: &'a dyn Source, budget: Budget<'a>) -> Search<'a> {
        Search { source, axioms: &self.schema.axioms, options: Default::default(), budget, everywhere: true }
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

    fn doubt(&self, program: &Program, loaded: &Loaded, approximate: bool) -> Option<Unknown> {
        self.gap(program).or(loaded.gap.clone().or(approximate.then(|| UNDECIDED_DATA.into())).map(Unknown::Partial))
    }
}
