//! Cuts from the tableau's log the steps that its last one needs.

use super::paths;
use crate::rules::Why;
use crate::tableau::{Step, Tableau};

/// In order, with hints renumbered, and with each path rule replaced by its proof.
pub fn needed_steps(tableau: &mut Tableau) -> Vec<Step> {
    let log = std::mem::take(&mut tableau.log);
    let mut needed = vec![false; log.len()];
    for (index, step) in log.iter().enumerate().rev() {
        if needed[index] || index + 1 == log.len() {
            needed[index] = true;
            step.hints.iter().chain(&step.facts).for_each(|&earlier| needed[earlier as usize] = true);
        }
    }
    let mut steps = Vec::new();
    let mut renumbered = vec![0; log.len()];
    let mut written = rustc_hash::FxHashMap::default();
    for (index, mut step) in log.into_iter().enumerate().filter(|&(index, _)| needed[index]) {
        step.clause.sort_unstable();
        step.clause.dedup();
        // The same instance is logged for every conflict that it is part of.
        if let Some(&earlier) = written.get(&step.clause).filter(|_| step.facts.is_empty()) {
            renumbered[index] = earlier;
            continue;
        }
        step.hints.iter_mut().for_each(|hint| *hint = renumbered[*hint as usize]);
        if let Why::Path(path) = step.why {
            step.hints = paths::prove(tableau, path, &step.clause, &mut steps);
            step.why = Why::Resolve;
        }
        renumbered[index] = steps.len() as u32;
        written.insert(step.clause.clone(), renumbered[index]);
        steps.push(step);
    }
    steps
}
