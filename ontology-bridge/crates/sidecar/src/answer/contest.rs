//! Whether a proof rests on statements that the graph itself contradicts.

use std::time::{Duration, Instant};

use graph::reason::Proof;
use graph::store::Terms;
use graph::{Triple, vocab};

use super::complete::{self, Stated};
use super::evidence::minimal_conflict;
use super::questions::budget;
use crate::load::Loaded;

/// A graph of up to this many statements is searched whole, once, for conflicts that the rules cannot see.
const MAX_SEARCHED: usize = 20_000;
const SEARCH_TIME: Duration = Duration::from_secs(1);

/// Conflicts that only the complete reasoner finds. Each is set aside in turn, so that it can find the next.
fn search(loaded: &Loaded) -> Vec<Vec<Triple>> {
    let (graph, deadline) = (&loaded.graph, Instant::now() + SEARCH_TIME);
    let mut found: Vec<Vec<Triple>> = Vec::new();
    if graph.stated.statements.len() > MAX_SEARCHED || !complete::ontology(loaded).exceeds_rl() {
        return found;
    }
    loop {
        let is_hidden = |triple| graph.conflicts.of(triple).is_some() || holding(&found, triple).is_some();
        let rest = Stated { graph, is_hidden: &is_hidden };
        match complete::ontology(loaded).consistency(&rest, budget(deadline)) {
            dl::Consistency::Inconsistent(proof)
                if proof.premises.iter().any(|&t| !vocab::is_axiom(t) && !is_hidden(t)) =>
            {
                found.push(proof.premises);
            }
            _ => return found,
        }
    }
}

fn holding(conflicts: &[Vec<Triple>], triple: Triple) -> Option<&Vec<Triple>> {
    conflicts.iter().find(|conflict| !vocab::is_axiom(triple) && conflict.contains(&triple))
}

fn deep_conflicts(loaded: &Loaded) -> &[Vec<Triple>] {
    loaded.deep_conflicts.get_or_init(|| search(loaded))
}

pub fn is_contested(loaded: &Loaded, triple: Triple) -> bool {
    loaded.graph.conflicts.of(triple).is_some() || holding(deep_conflicts(loaded), triple).is_some()
}

/// The statements of a conflict that the proof rests on.
pub fn conflict_under(loaded: &Loaded, proof: &Proof) -> Option<Vec<u32>> {
    if let Some(conflict) = loaded.graph.conflict_under(proof) {
        return Some(minimal_conflict(loaded, conflict).premises.clone());
    }
    let mut premises = proof.premises.iter().map(|&statement| loaded.graph.stated.triple(statement));
    premises
        .find_map(|triple| holding(deep_conflicts(loaded), triple))
        .map(|conflict| complete::statements(loaded, conflict))
}

/// Two names for one thing, inferred from a property with one value, are as likely a mistake as a fact.
pub fn doubtful_merge(loaded: &Loaded, terms: &Terms, proof: &Proof) -> Option<Triple> {
    let merges =
        proof.steps.iter().filter(|step| matches!(step.rule, "prp-fp" | "cls-maxc2" | "cls-maxqc3" | "cls-maxqc4"));
    merges.filter_map(|step| step.triple).find(|&triple @ [one, _, other]| {
        terms.is_iri(one) && terms.is_iri(other) && loaded.graph.index.mark(triple).is_some()
    })
}
