//! Conflict analysis, and the log from which certificates are cut.

use super::Tableau;
use super::state::{Atom, Lit};
use crate::rules::Why;

/// A longer jump would throw away much unrelated work, so the search then steps back one level only.
const MAX_JUMP: usize = 100;
const COSTLY_LEVELS: usize = 2000;

pub struct Step {
    pub clause: Vec<Lit>,
    pub why: Why,
    /// For `Resolve`: the steps that propagate, in order, to a conflict.
    pub hints: Vec<u32>,
    /// The steps that establish the facts that it takes for granted.
    pub facts: Vec<u32>,
}

impl Tableau<'_> {
    fn antecedents_of(&self, lit: Lit) -> &[Lit] {
        let (start, end) = self.var(lit).antecedents;
        &self.antecedents[start as usize..end as usize]
    }

    /// Resolves the conflict back to its first cut point, and backjumps. False if no choice is to blame.
    pub(super) fn learn(&mut self) -> bool {
        let (why, culprits) = std::mem::replace(&mut self.conflict, (Why::Decision, Vec::new()));
        let level = culprits.iter().map(|&lit| self.var(lit).depends).max().unwrap_or(0);
        self.inconsistent = level == 0;
        if level > 0 && culprits.iter().all(|&lit| self.var(lit).firm) {
            return false;
        }
        let (mut earlier, mut facts, mut resolved) = (Vec::new(), Vec::new(), Vec::new());
        let mut open = 0;
        let mut meeting = culprits.clone();
        let mut position = self.assigned.len();
        let cut = loop {
            for lit in meeting.drain(..) {
                let var = &mut self.vars[lit.var()];
                match std::mem::replace(&mut var.seen, true) {
                    true => {}
                    false if var.depends == 0 => facts.push(lit),
                    false if var.level < level => earlier.push(lit),
                    false => open += 1,
                }
            }
            if open == 0 {
                break None;
            }
            let is_open = |&lit: &Lit| self.var(lit).seen && self.var(lit).depends > 0;
            position = self.assigned[..position].iter().rposition(is_open).expect("an open literal is on the trail");
            let lit = self.assigned[position];
            open -= 1;
            if open == 0 && self.var(lit).level == level {
                break Some(lit);
            }
            resolved.push(lit);
            meeting.extend_from_slice(self.antecedents_of(lit));
        };
        for lit in earlier.iter().chain(&facts).chain(&resolved).chain(&cut) {
            self.vars[lit.var()].seen = false;
        }
        let clause: Vec<_> = cut.iter().chain(&earlier).map(|&lit| !lit).collect();
        let mut lemma = Why::Lemma(0);
        if self.options.logged {
            let facts = facts.into_iter().map(|fact| self.log_fact(fact)).collect();
            let mut hints: Vec<_> = resolved.into_iter().rev().map(|lit| self.log_reason(lit)).collect();
            hints.push(self.log_clause(why, culprits.iter().map(|&lit| !lit).collect()));
            lemma = Why::Lemma(self.push_step(Step { clause: clause.clone(), why: Why::Resolve, hints, facts }));
        }
        let Some(cut) = cut else { return false };
        self.backjump(level as usize, &earlier);
        if clause.len() > 1 {
            self.add_clause(&clause, 0, lemma);
        }
        self.imply(!cut, lemma, &earlier).is_ok()
    }

    fn backjump(&mut self, level: usize, earlier: &[Lit]) {
        let decision = self.assigned[self.levels[level - 1].assigned];
        if let Atom::Has(..) = self.var(decision).atom {
            let failures = self.failures.entry(self.membership(decision).1).or_default();
            failures.count += 1;
            failures.costly |= self.levels.len() - level > COSTLY_LEVELS;
        }
        let asserting = earlier.iter().map(|&lit| self.var(lit).level as usize).max().unwrap_or(0);
        let floor = self.goal.as_ref().map(|goal| goal.floor).filter(|&floor| floor < level).unwrap_or(0);
        let target = asserting.max(floor);
        self.backtrack(if level - target > MAX_JUMP { level - 1 } else { target });
    }

    fn push_step(&mut self, step: Step) -> u32 {
        self.log.push(step);
        self.log.len() as u32 - 1
    }

    fn log_clause(&mut self, why: Why, clause: Vec<Lit>) -> u32 {
        match why {
            Why::Lemma(step) => step,
            _ => self.push_step(Step { clause, why, hints: Vec::new(), facts: Vec::new() }),
        }
    }

    fn log_reason(&mut self, lit: Lit) -> u32 {
        let clause = self.antecedents_of(lit).iter().map(|&antecedent| !antecedent).chain([lit]).collect();
        self.log_clause(self.var(lit).why, clause)
    }

    /// Logs a literal that depends on no choice, after all that it depends on.
    fn log_fact(&mut self, fact: Lit) -> u32 {
        let mut stack = vec![fact];
        while let Some(&lit) = stack.last() {
            let height = stack.len();
            if !self.fact_steps.contains_key(&lit) {
                stack.extend(self.antecedents_of(lit).iter().filter(|&&other| !self.fact_steps.contains_key(&other)));
                if stack.len() > height {
                    continue;
                }
                let facts = self.antecedents_of(lit).iter().map(|&other| self.fact_steps[&other]).collect();
                let mut step = self.log_reason(lit);
                if let Why::Lemma(_) = self.var(lit).why {
                    step = self.push_step(Step { clause: vec![lit], why: Why::Resolve, hints: vec![step], facts });
                } else {
                    self.log[step as usize].facts = facts;
                }
                self.fact_steps.insert(lit, step);
            }
            stack.pop();
        }
        self.fact_steps[&fact]
    }
}
