use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use super::{Index, Mark, Marked};
use crate::{ANY, Id, Triple};

/// A few triples on top of an index: a hypothesis, or inferences too few to repay a merge.
#[derive(Default)]
pub struct Overlay {
    forward: BTreeMap<Triple, Mark>,
    backward: BTreeSet<Triple>,
}

impl Overlay {
    pub fn count(&self) -> usize {
        self.forward.len()
    }

    pub fn insert(&mut self, ([s, p, o], mark): Marked) {
        self.forward.insert([s, p, o], mark);
        self.backward.insert([o, p, s]);
    }

    pub fn iter(&self) -> impl Iterator<Item = Marked> {
        self.forward.iter().map(|(&triple, &mark)| (triple, mark))
    }

    fn each(&self, pattern: Triple, mut visit: impl FnMut(Triple) -> bool) -> bool {
        let [s, p, o] = pattern;
        let mut offer =
            |triple: Triple| (0..3).any(|at| pattern[at] != ANY && pattern[at] != triple[at]) || visit(triple);
        match (s, o) {
            (ANY, ANY) => self.forward.keys().all(|&triple| offer(triple)),
            (ANY, _) => self.backward.range(span(o, p)).all(|&[o, p, s]| offer([s, p, o])),
            _ => self.forward.range(span(s, p)).all(|(&triple, _)| offer(triple)),
        }
    }
}

fn span(key: Id, property: Id) -> RangeInclusive<Triple> {
    [key, if property == ANY { 0 } else { property }, 0]..=[key, property, ANY]
}

/// An index and an overlay, read as one.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub index: &'a Index,
    pub overlay: &'a Overlay,
}

impl<'a> View<'a> {
    pub fn of(index: &'a Index) -> Self {
        static NOTHING: Overlay = Overlay { forward: BTreeMap::new(), backward: BTreeSet::new() };
        Self { index, overlay: &NOTHING }
    }

    #[inline]
    pub fn mark(&self, triple: Triple) -> Option<Mark> {
        self.index.mark(triple).or_else(|| self.overlay.forward.get(&triple).copied())
    }

    pub fn has(&self, triple: Triple) -> bool {
        self.mark(triple).is_some()
    }

    /// Visits the triples that fit a pattern. Returns false as soon as `visit` does.
    #[inline]
    pub fn each(&self, pattern: Triple, mut visit: impl FnMut(Triple) -> bool) -> bool {
        if !pattern.contains(&ANY) {
            return !self.has(pattern) || visit(pattern);
        }
        self.index.each(pattern, &mut visit) && (self.overlay.count() == 0 || self.overlay.each(pattern, visit))
    }

    pub fn all(&self, pattern: Triple) -> Vec<Triple> {
        let mut found = Vec::new();
        self.each(pattern, |triple| {
            found.push(triple);
            true
        });
        found
    }

    pub fn any(&self, pattern: Triple) -> bool {
        !self.each(pattern, |_| false)
    }

    /// The subject's object by a property, a stated one before an inferred one.
    pub fn object(&self, subject: Id, property: Id) -> Option<Id> {
        let found = self.all([subject, property, ANY]).into_iter();
        found.min_by_key(|&triple| self.mark(triple).map(Mark::round)).map(|triple| triple[2])
    }
}
