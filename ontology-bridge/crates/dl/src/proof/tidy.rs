//! Follows the facts that the checker will establish, to leave out steps that add nothing and stop at the first
//! contradiction. What remains has no slack in which a falsified step could pass.

use rustc_hash::FxHashSet;

#[derive(Default)]
pub struct Tidier {
    facts: FxHashSet<i64>,
    /// For each step so far, its number among those that are kept.
    numbers: Vec<Option<usize>>,
    kept: usize,
    pub refuted: bool,
}

impl Tidier {
    pub fn keeps(&mut self, clause: &[i64]) -> bool {
        let literals: FxHashSet<_> = clause.iter().copied().collect();
        let idle = literals.iter().any(|literal| self.facts.contains(literal) || literals.contains(&-literal));
        self.numbers.push((!idle).then_some(self.kept));
        if !idle {
            self.kept += 1;
            let mut open = literals.into_iter().filter(|literal| !self.facts.contains(&-literal));
            match (open.next(), open.next()) {
                (None, _) => self.refuted = true,
                (Some(only), None) => self.facts.extend([only]),
                _ => {}
            }
        }
        !idle
    }

    pub fn renumbered(&self, hints: &[u32]) -> Vec<usize> {
        hints.iter().filter_map(|&hint| self.numbers[hint as usize]).collect()
    }
}
