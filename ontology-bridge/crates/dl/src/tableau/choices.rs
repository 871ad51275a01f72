//! Disjunctions, and the watched clauses that make a forced option take effect at once.

use super::assign::Undo;
use super::state::{Atom, Lit, NONE, NodeId};
use super::{Flow, Tableau};
use crate::rules::{REQUIRED, Why};

const SHORT_CLAUSE: u32 = 6;
const MIN_PATIENCE: u32 = 1000;

pub struct Clause {
    start: u32,
    length: u32,
    /// The first literals are the options of a disjunction. A learnt clause has none.
    options: u32,
    why: Why,
    /// Its disjunction applies in the current branch.
    pub active: bool,
    /// How many clauses there were when it last forced a literal.
    last_used: u32,
    /// Two watched positions, and for each the next watcher of the same literal.
    watched: [u32; 2],
    next: [u32; 2],
}

#[derive(Clone, Copy, Default)]
pub struct Failures {
    pub count: u32,
    /// One was found so late that much of the graph had to be rebuilt.
    pub costly: bool,
}

fn sign(lit: Lit) -> usize {
    usize::from(lit.is_positive())
}

impl Tableau<'_> {
    fn lits(&self, clause: u32) -> &[Lit] {
        let Clause { start, length, .. } = self.clauses[clause as usize];
        &self.clause_lits[start as usize..][..length as usize]
    }

    /// Watches the two literals that would become false last.
    pub(super) fn add_clause(&mut self, lits: &[Lit], options: usize, why: Why) -> u32 {
        let id = self.clauses.len() as u32;
        let lateness = |&at: &usize| if self.value(lits[at]) == Some(false) { self.var(lits[at]).level } else { NONE };
        let first = (0..lits.len()).max_by_key(lateness).expect("two literals");
        let second = (0..lits.len()).filter(|&at| at != first).max_by_key(lateness).expect("two literals");
        let mut next = [NONE; 2];
        for (slot, lit) in [lits[first], lits[second]].into_iter().enumerate() {
            next[slot] = std::mem::replace(&mut self.vars[lit.var()].watches[sign(lit)], id * 2 + slot as u32);
        }
        let (start, length, watched) =
            (self.clause_lits.len() as u32, lits.len() as u32, [first as u32, second as u32]);
        self.clause_lits.extend_from_slice(lits);
        self.clauses.push(Clause {
            start,
            length,
            options: options as u32,
            why,
            active: false,
            last_used: id,
            watched,
            next,
        });
        id
    }

    pub(super) fn visit_watchers(&mut self, falsified: Lit) -> Flow {
        let mut watcher = std::mem::replace(&mut self.vars[falsified.var()].watches[sign(falsified)], NONE);
        let mut outcome = Ok(());
        while watcher != NONE {
            let (id, slot) = (watcher / 2, watcher as usize % 2);
            if self.is_stale(id) {
                watcher = self.clauses[id as usize].next[slot];
                self.clauses[id as usize].last_used = NONE;
                continue;
            }
            let other_at = self.clauses[id as usize].watched[1 - slot] as usize;
            let lits = self.lits(id);
            let mut target = falsified;
            if outcome.is_ok() && self.value(lits[other_at]) != Some(true) {
                match (0..lits.len()).find(|&at| at != other_at && self.value(lits[at]) != Some(false)) {
                    Some(at) => {
                        target = lits[at];
                        self.clauses[id as usize].watched[slot] = at as u32;
                    }
                    None => outcome = self.force(id, other_at),
                }
            }
            let first = std::mem::replace(&mut self.vars[target.var()].watches[sign(target)], watcher);
            watcher = std::mem::replace(&mut self.clauses[id as usize].next[slot], first);
        }
        outcome
    }

    /// A long learnt clause that has been of no use for a long time costs more to watch than it saves.
    fn is_stale(&self, id: u32) -> bool {
        let Clause { options, length, last_used, .. } = self.clauses[id as usize];
        let count = self.clauses.len() as u32;
        options == 0 && length > SHORT_CLAUSE && (last_used == NONE || count - last_used > MIN_PATIENCE + count / 32)
    }

    /// Every other literal of the clause is false.
    fn force(&mut self, id: u32, at: usize) -> Flow {
        self.clauses[id as usize].last_used = self.clauses.len() as u32;
        let Clause { options, why, active, .. } = self.clauses[id as usize];
        let mut others: Vec<_> = self.lits(id).iter().map(|&lit| !lit).collect();
        let lit = !others.swap_remove(at);
        self.imply(lit, why, &others)?;
        if active && at < options as usize { self.hold(lit, REQUIRED) } else { Ok(()) }
    }

    pub(super) fn open_choice(&mut self, rule_id: u32, node: NodeId, conditions: &[Lit]) -> Flow {
        let rule = &self.program.rules[rule_id as usize];
        let id = self.instances.get(&(rule_id, node)).copied().unwrap_or_else(|| {
            let options = rule.heads().iter().map(|&head| self.has(node, head));
            let lits: Vec<_> = options.chain(conditions.iter().map(|&condition| !condition)).collect();
            let id = self.add_clause(&lits, rule.heads().len(), rule.why);
            self.instances.insert((rule_id, node), id);
            id
        });
        if std::mem::replace(&mut self.clauses[id as usize].active, true) {
            return Ok(());
        }
        self.undo.push(Undo::Clause(id));
        let options = &self.lits(id)[..rule.heads().len()];
        let mut open = (0..options.len()).filter(|&at| self.value(options[at]) != Some(false));
        match (open.next(), open.next()) {
            (at, None) => self.force(id, at.unwrap_or(0)),
            _ => {
                self.choices.items.push(id);
                Ok(())
            }
        }
    }

    /// Settles the oldest open disjunction.
    pub(super) fn choose(&mut self) -> Flow<bool> {
        while let Some(id) = self.choices.peek() {
            let Clause { options, why, .. } = self.clauses[id as usize];
            let (options, rest) = self.lits(id).split_at(options as usize);
            if self.is_active(self.membership(options[0]).0) && !self.is_met(options) {
                let (options, conditions): (Vec<_>, Vec<_>) =
                    (options.to_vec(), rest.iter().map(|&lit| !lit).collect());
                return self.branch(&options, why, conditions).map(|()| true);
            }
            self.choices.next += 1;
        }
        Ok(false)
    }

    pub(super) fn is_met(&self, options: &[Lit]) -> bool {
        options.iter().any(|&option| self.value(option) == Some(true) && self.var(option).marks == REQUIRED)
    }

    /// Takes one of the options, which the true `conditions` imply between them.
    pub(super) fn branch(&mut self, options: &[Lit], why: Why, mut conditions: Vec<Lit>) -> Flow {
        if let Some(&lit) = options.iter().find(|&&option| self.value(option) == Some(true)) {
            return self.hold(lit, REQUIRED);
        }
        let open = || options.iter().copied().filter(|&option| self.value(option).is_none());
        let best = open().min_by_key(|&option| self.reluctance(option));
        if let (Some(best), Some(_)) = (best, open().nth(1)) {
            return self.decide(best);
        }
        conditions.extend(options.iter().filter(|&&option| Some(option) != best).map(|&option| !option));
        match best {
            Some(only) => self.derive(only, REQUIRED, why, &conditions),
            None => self.fail(why, conditions),
        }
    }

    /// An option that was taken here before comes first, unless it has proved costly. Then come those that
    /// have failed least at any node.
    fn reluctance(&self, option: Lit) -> (bool, u32) {
        let var = self.var(option);
        let failures = match var.atom {
            Atom::Has(..) => self.failures.get(&self.membership(option).1).copied().unwrap_or_default(),
            _ => Failures::default(),
        };
        (var.last_value != Some(option.is_positive()) || failures.costly, failures.count)
    }
}
