//! Questions about a whole graph, under plain OWL 2 semantics.

use crate::claims::{seeds_of, with_hypothesis};
use crate::islands::find_in_parts;
use crate::owl::axiom::Symbol;
use crate::owl::concept::Shape;
use crate::owl::document::{Document, declaration};
use crate::owl::goal::against_conclusion;
use crate::owl::words::Word;
use crate::proof::{Case, assemble};
use crate::relevance::{Loaded, MAX_FACTS, Signature, load, module_signature, symbols_of, whole_signature};
use crate::rules::Program;
use crate::search::{Facts, Found, Search, UNDECIDED_DATA};
use crate::{
    Answer, Budget, Classification, Consistency, Ontology, Proof, Source, Taxonomy, Unknown, Workspace, classify,
};

/// How many facts around a conclusion are tried before the whole graph is.
const FIRST_REACH: usize = 1024;

impl Ontology {
    pub fn consistency(&self, source: &dyn Source, budget: Budget) -> Consistency {
        let table = &self.prepared.table;
        let search = self.search(source, budget);
        let signature = module_signature(table, &self.schema, Signature::default());
        match load(table, &self.schema, source, &signature, MAX_FACTS, budget)
            .and_then(|loaded| self.refute_in(&search, &self.prepared, &loaded, &Facts::new()))
        {
            Ok(Some(case)) => Consistency::Inconsistent(self.contradiction(source, &self.prepared, case)),
            Ok(None) => Consistency::Consistent,
            Err(unknown) => Consistency::Unknown(unknown),
        }
    }

    /// Annotations in the conclusion have no meaning, and its blank nodes say that something exists.
    pub fn entails(&self, source: &dyn Source, conclusion: &[[&str; 3]], budget: Budget) -> Answer {
        self.try_entails(source, conclusion, budget).unwrap_or_else(Answer::Unknown)
    }

    fn try_entails(&self, source: &dyn Source, conclusion: &[[&str; 3]], budget: Budget) -> Result<Answer, Unknown> {
        let (mut table, mut sorts) = (self.prepared.table.clone(), self.prepared.sorts.clone());
        let document = Document::new(&mut table, source, conclusion);
        let hypotheses = against_conclusion(&mut table, &mut sorts, source, &document)
            .map_err(|reason| Unknown::Partial(format!("part of the conclusion cannot be read: {reason}")))?;
        let supposed = hypotheses.concat();
        let program = Program::compile(&mut table, &self.schema.axioms, &self.schema.every_axiom(), &supposed);
        let mut workspace = Workspace { table, sorts, program };
        let search = self.search(source, budget);
        let (mut cases, mut whole) = (Vec::new(), None);
        for hypothesis in &hypotheses {
            let (seeds, asked) = (seeds_of(&workspace, hypothesis.iter()), symbols_of(&workspace.table, hypothesis));
            let near = self.surroundings(&workspace, source, &|_| false).gather(&seeds, &asked, FIRST_REACH);
            let case = match search.refute(
                &mut workspace.table,
                &workspace.program,
                &with_hypothesis(&near.facts, hypothesis),
            )? {
                Found::Refutation(case) => case,
                Found::Model { .. } => {
                    let table = &workspace.table;
                    let signature = || module_signature(table, &self.schema, symbols_of(table, &supposed));
                    let loaded =
                        whole.get_or_insert_with(|| load(table, &self.schema, source, &signature(), MAX_FACTS, budget));
                    let loaded = loaded.as_ref().map_err(Unknown::clone)?;
                    let Some(case) =
                        self.refute_in(&search, &workspace, loaded, &with_hypothesis(&Facts::new(), hypothesis))?
                    else {
                        return Ok(Answer::NotProved);
                    };
                    case
                }
            };
            if !case.supposes() {
                return Ok(Answer::Conflict(self.contradiction(source, &workspace, case)));
            }
            cases.push(case);
        }
        let Workspace { table, sorts, .. } = &workspace;
        let terms = document.triples.iter().flatten().copied().filter(|&term| sorts.is_annotation(&document, term));
        let annotations: Vec<_> =
            terms.filter_map(|term| declaration(source, term, Word::AnnotationProperty)).collect();
        Ok(Answer::Proved(assemble(table, source, &self.schema.axioms, cases, conclusion, &annotations)))
    }

    pub fn classify(&self, source: &dyn Source, budget: Budget) -> Classification {
        let doubt = match self.consistency(source, budget) {
            Consistency::Inconsistent(proof) => return Classification::Inconsistent(proof),
            Consistency::Consistent => None,
            Consistency::Unknown(Unknown::Partial(doubt)) => Some(doubt),
            Consistency::Unknown(unknown) => return Classification::Unknown(unknown),
        };
        let Workspace { table, sorts, program } = &self.prepared;
        let classes = self.schema.classes(source, table, sorts);
        let taxonomy = if program.is_global {
            // Through a nominal, even a class that only facts mention can subsume another.
            let mut table = table.clone();
            let mut signature = whole_signature(&table, &self.schema);
            for &class in &classes {
                table.intern(Shape::Class(class));
                signature.insert(Symbol::Class(class));
            }
            load(&table, &self.schema, source, &signature, MAX_FACTS, budget)
                .and_then(|loaded| classify::classify(&table, program, &loaded.facts, &classes, budget))
        } else {
            classify::classify(table, program, &[], &classes, budget)
        };
        let taxonomy = taxonomy.map(|found| Taxonomy { partial: doubt.or(found.partial), ..found });
        taxonomy.map_or_else(Classification::Unknown, Classification::Classified)
    }

    fn search<'a>(&'a self, source: &'a dyn Source, budget: Budget<'a>) -> Search<'a> {
        Search { source, axioms: &self.schema.axioms, options: Default::default(), budget, everywhere: true }
    }

    pub(crate) fn contradiction(&self, source: &dyn Source, workspace: &Workspace, case: Case) -> Proof {
        assemble(&workspace.table, source, &self.schema.axioms, vec![case], &[], &[])
    }

    /// None if there is a model, and nothing was left out that it might violate.
    fn refute_in(
        &self,
        search: &Search,
        workspace: &Workspace,
        loaded: &Loaded,
        supposed: &Facts,
    ) -> Result<Option<Case>, Unknown> {
        let Workspace { table, program, .. } = workspace;
        let mut doubt = loaded.gap.clone();
        let outcome = find_in_parts((table, program, self.influence()), &loaded.facts, supposed, |part| {
            match search.attempt(table, program, part) {
                Ok(Found::Refutation(case)) => Some(Ok(search.improve(&mut table.clone(), program, part, case))),
                Ok(Found::Model { approximate }) => {
                    doubt = doubt.take().or(approximate.then(|| UNDECIDED_DATA.into()));
                    None
                }
                Err(unknown) => Some(Err(unknown)),
            }
        });
        outcome.or_else(|| self.gap(program).or(doubt.map(Unknown::Partial)).map(Err)).transpose()
    }
}
