//! Whether claims can be true together, and with those accepted before them.

use std::sync::atomic::AtomicBool;

use graph::Triple;
use serde::Serialize;

use super::claims::{Finding, Inquiry, Reasoners, Statement};
use super::complete;
use super::evidence::{Evidence, brief};

/// Clashes among accepted statements alone are no fault of the new ones. So many are set aside before giving up.
const MAX_SET_ASIDE: usize = 16;

#[derive(Default, Serialize)]
pub struct Joint<'a> {
    status: &'static str,
    statements: Vec<usize>,
    accepted: Vec<usize>,
    evidence: Vec<Evidence<'a>>,
}

enum Outcome {
    Consistent,
    Unknown,
    /// Places among all the statements, new and accepted, and the source statements.
    Clash(Vec<usize>, Vec<u32>),
}

fn by_sketch(inquiry: &Inquiry, all: &[&Statement], triples: &[Triple], open: &[usize]) -> Outcome {
    let (denied, affirmed): (Vec<usize>, Vec<usize>) = open.iter().partition(|&&place| all[place].negated);
    let hypothesis: Vec<Triple> = affirmed.iter().map(|&place| triples[place]).collect();
    let trial = inquiry.trial(&hypothesis, inquiry.deadline);
    let denial = || denied.iter().find_map(|&place| Some((Some(place), trial.proof_of(triples[place])?)));
    match trial.clash.clone().map(|proof| (None, proof)).or_else(denial) {
        Some((_, proof)) if inquiry.loaded.graph.conflict_under(&proof).is_some() => Outcome::Unknown,
        Some((denial, proof)) => {
            let involved =
                (0..all.len()).filter(|&place| !all[place].negated && proof.triples.contains(&triples[place]));
            Outcome::Clash(involved.chain(denial).collect(), proof.premises)
        }
        None if trial.cut_short => Outcome::Unknown,
        None => Outcome::Consistent,
    }
}

fn by_complete(inquiry: &Inquiry, all: &[&Statement], open: &[usize]) -> Outcome {
    let places: Vec<usize> = open.iter().copied().filter(|&place| inquiry.is_safely_typed(all[place])).collect();
    let kind = |statement: &Statement| if statement.negated { dl::Kind::Fails } else { dl::Kind::Holds };
    let claims: Vec<_> = places.iter().map(|&place| all[place].claim(kind(all[place]))).collect();
    let never = AtomicBool::new(false);
    match inquiry.completely(&never, |ontology, source, scope, budget| ontology.clash(source, &claims, scope, budget)) {
        Ok(Some(clash)) if !clash.claims.is_empty() => {
            let involved = clash.claims.iter().map(|&claim| places[claim]).collect();
            Outcome::Clash(involved, complete::statements(inquiry.loaded, &clash.premises))
        }
        Ok(None) | Err(dl::Unknown::Partial(_)) => Outcome::Consistent,
        Ok(Some(_)) | Err(_) => Outcome::Unknown,
    }
}

/// `triples` are the new statements' and then the accepted ones'.
pub fn joint<'a>(inquiry: &Inquiry<'a, '_>, triples: &[Triple], findings: &[Finding<'a>]) -> Joint<'a> {
    let (request, count) = (inquiry.request, findings.len());
    if let Some(place) = findings.iter().position(|finding| finding.status == "refuted") {
        let evidence = findings[place].evidence.clone();
        return Joint { status: "inconsistent", statements: vec![place], accepted: Vec::new(), evidence };
    }
    let plain = |status| Joint { status, ..Joint::default() };
    if findings.iter().any(|finding| finding.status == "contested" || finding.why == Some("timeout")) {
        return plain("unknown");
    }
    let all: Vec<&Statement> = request.statements.iter().chain(&request.accepted).collect();
    let base = inquiry.trial(&[], inquiry.deadline);
    let is_open = |&place: &usize| match findings.get(place) {
        Some(finding) => finding.status != "entailed",
        None => all[place].negated || base.known_as(triples[place]).is_none(),
    };
    let mut open: Vec<usize> = (0..all.len()).filter(is_open).collect();
    for _ in 0..MAX_SET_ASIDE {
        let open_new = open.iter().filter(|&&place| place < count).count();
        if open.len() == open_new && open_new <= 1 {
            return plain("consistent");
        }
        let mut outcome = by_sketch(inquiry, &all, triples, &open);
        let wants_complete = open_new > 0 && request.reasoners != Reasoners::Sketch;
        if matches!(outcome, Outcome::Consistent) && wants_complete && complete::ontology(inquiry.loaded).exceeds_rl() {
            outcome = by_complete(inquiry, &all, &open);
        }
        match outcome {
            Outcome::Consistent => return plain("consistent"),
            Outcome::Unknown => return plain("unknown"),
            Outcome::Clash(involved, _) if involved.iter().all(|&place| place >= count) => {
                open.retain(|place| !involved.contains(place));
            }
            Outcome::Clash(involved, sources) => {
                let (statements, accepted): (Vec<usize>, Vec<usize>) =
                    involved.iter().partition(|&&place| place < count);
                let accepted = accepted.iter().map(|place| place - count).collect();
                return Joint {
                    status: "inconsistent",
                    statements,
                    accepted,
                    evidence: brief(inquiry.loaded, &sources),
                };
            }
        }
    }
    plain("unknown")
}
