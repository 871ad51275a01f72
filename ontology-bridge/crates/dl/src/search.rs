//! Looks for a refutation, and shrinks it to a minimal set of premises.

use std::time::Instant;

use rustc_hash::FxHashSet;

use crate::owl::axiom::{Axiom, Fact, Premise};
use crate::owl::concept::Table;
use crate::proof::Case;
use crate::rules::Program;
use crate::tableau::{Options, Tableau};
use crate::{Budget, Source, Unknown};

pub const UNDECIDED_DATA: &str =
    "a literal is invalid or of an unexpected type, or a datatype or pattern cannot be decided";

pub type Facts = Vec<(Fact, Premise)>;

pub enum Found {
    Refutation(Case),
    Model { approximate: bool },
}

#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub source: &'a dyn Source,
    pub axioms: &'a [Axiom],
    pub options: Options<'a>,
    pub budget: Budget<'a>,
    /// Include the individuals that the rules name, whether or not the facts lead to them.
    pub everywhere: bool,
}

impl<'a> Search<'a> {
    pub fn tableau<'t>(
        &self,
        table: &'t Table,
        program: &'t Program,
        facts: &[(Fact, Premise)],
    ) -> Result<Tableau<'t>, Unknown>
    where
        'a: 't,
    {
        let mut tableau = Tableau::new(table, program, self.options, self.budget);
        if self.everywhere {
            tableau.add_nominals();
        }
        for batch in facts.chunks(4096) {
            self.budget.check()?;
            if tableau.is_full() {
                return Err(Unknown::TooLarge);
            }
            batch.iter().for_each(|(fact, premise)| tableau.add(fact, *premise));
        }
        Ok(tableau)
    }

    pub fn attempt(&self, table: &Table, program: &Program, facts: &[(Fact, Premise)]) -> Result<Found, Unknown> {
        let logged = Self { options: Options { logged: true, ..self.options }, ..*self };
        let mut tableau = logged.tableau(table, program, facts)?;
        Ok(match tableau.is_satisfiable()? {
            true => Found::Model { approximate: tableau.approximate },
            false => Found::Refutation(Case::of(&mut tableau, self.source)),
        })
    }

    pub fn refute(&self, table: &mut Table, program: &Program, facts: &[(Fact, Premise)]) -> Result<Found, Unknown> {
        Ok(match self.attempt(table, program, facts)? {
            Found::Refutation(case) => Found::Refutation(self.improve(table, program, facts, case)),
            model => model,
        })
    }

    /// Unique names are used only if no refutation does without them.
    pub fn improve(&self, table: &mut Table, program: &Program, facts: &[(Fact, Premise)], mut case: Case) -> Case {
        // A proof that is too long is better than none, so shrinking it may take only part of the time left.
        let now = Instant::now();
        let deadline = now + self.budget.deadline.saturating_duration_since(now) / 4;
        let mut search = Self { budget: Budget { deadline, ..self.budget }, ..*self };
        let without_names = Self { options: Options { canonical: None, ..self.options }, ..search };
        if !case.distinct.is_empty()
            && let Ok(Found::Refutation(better)) = without_names.attempt(table, program, facts)
        {
            case = better;
        }
        if case.distinct.is_empty() {
            search = without_names;
        }
        search.everywhere = true;
        search.shrink(table, case, facts)
    }

    /// Leaves out each premise in turn. Whenever that works, all that the new refutation does not cite goes too.
    fn shrink(&self, table: &mut Table, mut case: Case, facts: &[(Fact, Premise)]) -> Case {
        let cited: FxHashSet<_> = case.premises.iter().copied().collect();
        let facts: Facts = facts.iter().filter(|(_, premise)| cited.contains(premise)).cloned().collect();
        let mut needed = FxHashSet::default();
        while let Some(&dropped) = case.premises.iter().filter(|premise| !needed.contains(*premise)).max() {
            let kept: FxHashSet<_> = case.premises.iter().copied().filter(|&premise| premise != dropped).collect();
            let mut chosen: Vec<_> = kept
                .iter()
                .filter_map(|premise| if let Premise::Axiom(id) = premise { Some(*id) } else { None })
                .collect();
            chosen.sort_unstable();
            let facts: Facts = facts.iter().filter(|(_, premise)| kept.contains(premise)).cloned().collect();
            let supposed: Vec<_> = facts
                .iter()
                .filter(|(_, premise)| !matches!(premise, Premise::Axiom(_)))
                .map(|(fact, _)| fact.clone())
                .collect();
            let program = Program::compile(table, self.axioms, &chosen, &supposed);
            match self.budget.check().and_then(|()| self.attempt(table, &program, &facts)) {
                Ok(Found::Refutation(smaller)) => case = smaller,
                Ok(Found::Model { .. }) => needed.extend([dropped]),
                Err(_) => return case,
            }
        }
        case.minimal = true;
        case
    }
}
