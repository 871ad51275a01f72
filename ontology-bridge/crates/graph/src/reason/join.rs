use std::sync::atomic::{AtomicBool, Ordering};

use super::rule::{Atom, Bindings, Guard, Rule, Test, fill, unify};
use crate::literal::{self, Reading};
use crate::store::{Mark, Terms, View};
use crate::vocab::{self, OTHER, SAME_AS, SINGLE_VALUED, TYPE};
use crate::{ANY, Id, Triple};

/// Everything that a rule can look at.
pub struct World<'a> {
    pub view: View<'a>,
    pub terms: &'a Terms<'a>,
    pub reading: Reading,
    pub unique_names: bool,
    /// Set when a rule met literals that it could not compare, so that silence proves nothing.
    pub undecided: AtomicBool,
}

/// Which triples may stand for which atom of a body.
pub type Admit<'a> = &'a dyn Fn(usize, Triple) -> bool;

pub fn every_atom(body: &[Atom]) -> u64 {
    u64::MAX.checked_shr(64 - body.len() as u32).unwrap_or(0)
}

impl<'a> World<'a> {
    pub fn strict(view: View<'a>, terms: &'a Terms<'a>) -> Self {
        Self { view, terms, reading: Reading::Strict, unique_names: false, undecided: AtomicBool::new(false) }
    }

    fn settled(&self, answer: Option<bool>, wanted: bool) -> bool {
        if answer.is_none() {
            self.undecided.store(true, Ordering::Relaxed);
        }
        answer == Some(wanted)
    }

    fn values(&self, a: Id, b: Id, same: bool) -> bool {
        let terms = self.terms;
        terms.is_literal(a)
            && terms.is_literal(b)
            && self.settled(literal::same(terms.text(a), terms.text(b), self.reading), same)
    }

    fn typed(&self, value: Id, datatype: Id, within: bool) -> bool {
        let terms = self.terms;
        terms.is_literal(value) && self.settled(literal::within(terms.text(value), terms.text(datatype)), within)
    }

    #[inline]
    pub fn passes(&self, rule: &Rule, &(test, a, b): &Guard, bindings: &Bindings) -> bool {
        let (terms, a, b) = (self.terms, a.under(bindings), b.under(bindings));
        match test {
            Test::Unlike => a != b,
            Test::Zero => literal::count(terms.text(a)) == Some(0),
            Test::One => literal::count(terms.text(a)) == Some(1),
            Test::Datatype => vocab::is_built_in(terms.text(a)) && a != vocab::THING,
            // A table's rows are different things, so a second value in a single-valued column never merges two.
            Test::Column => self.view.has([a, TYPE, SINGLE_VALUED]),
            Test::NotColumn => !self.view.has([a, TYPE, SINGLE_VALUED]),
            Test::Mergeable => a != b && (a == OTHER || !terms.is_literal(b)),
            Test::Equal => a == b || self.values(a, b, true),
            Test::Unequal => a != b && self.values(a, b, false),
            Test::Within => self.typed(a, b, true),
            // A claim's datatype is a guess, and no ground for an accusation.
            Test::Outside => self.reading == Reading::Strict && self.typed(a, b, false),
            Test::Apart => a != b && terms.is_iri(a) && terms.is_iri(b),
            Test::UniqueNames => self.unique_names && a != b && terms.is_iri(a) && terms.is_iri(b),
            Test::Listed => rule.members.as_ref().is_some_and(|members| members.contains(&a)),
        }
    }

    /// Whether a conclusion is worth keeping: RDF has no literal subjects, and everything is the same as itself.
    #[inline]
    pub fn is_informative(&self, [subject, property, object]: Triple) -> bool {
        !(self.terms.is_literal(subject) || self.terms.is_literal(property) || property == SAME_AS && subject == object)
    }

    /// Finds each way to satisfy the atoms whose bits are in `open`. Returns false as soon as `found` does.
    pub fn join(
        &self,
        atoms: &[Atom],
        open: u64,
        bindings: &Bindings,
        admit: Admit,
        found: &mut dyn FnMut(&Bindings) -> bool,
    ) -> bool {
        let cost = |&(_, pattern): &(usize, Triple)| match pattern.map(|term| term == ANY) {
            [false, false, false] => 0,
            [false, false, true] => 1,
            [false, true, _] => 2,
            [true, _, false] if pattern[1] != TYPE => 3,
            [true, _, false] => 4,
            _ => 5,
        };
        let patterns = (0..atoms.len()).filter(|at| open >> at & 1 == 1).map(|at| (at, fill(&atoms[at], bindings)));
        let Some((next, pattern)) = patterns.min_by_key(cost) else { return found(bindings) };
        self.view.each(pattern, |triple| {
            let mut extended = *bindings;
            !(unify(&atoms[next], triple, &mut extended) && admit(next, triple))
                || self.join(atoms, open & !(1 << next), &extended, admit, found)
        })
    }

    /// Finds each use of a rule, given the atoms that are settled already.
    #[inline]
    pub fn apply(
        &self,
        rule: &Rule,
        open: u64,
        bindings: &Bindings,
        admit: Admit,
        mut found: impl FnMut(&Bindings) -> bool,
    ) -> bool {
        let mut guarded = |all: &Bindings| !rule.guards.iter().all(|guard| self.passes(rule, guard, all)) || found(all);
        if open == 0 { guarded(bindings) } else { self.join(&rule.body, open, bindings, admit, &mut guarded) }
    }

    pub fn has_flag(&self, triple: Triple, flag: u32) -> bool {
        self.view.mark(triple).is_some_and(|mark| mark.has(flag))
    }

    pub fn round_of(&self, triple: Triple) -> u32 {
        self.view.mark(triple).map_or(u32::MAX, Mark::round)
    }
}
