//! Proofs in the form that `vm/certificate` checks.

use base64::prelude::{BASE64_STANDARD, Engine};
use graph::Triple;
use graph::reason::Proof;
use graph::store::Terms;
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::load::Loaded;

const VERSION: u32 = 1;

type Texts = [String; 3];

#[derive(Clone, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Goal {
    Holds { triple: Texts },
    Fails { triple: Texts },
    Sole { triple: Texts },
    Entails { triples: Vec<Texts> },
    Inconsistent,
}

#[derive(Serialize)]
struct Premise<'a> {
    triple: [&'a str; 3],
    index: u32,
    path: String,
}

#[derive(Serialize)]
struct Step {
    rule: &'static str,
    from: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    triple: Option<Texts>,
}

#[derive(Serialize)]
pub struct Certificate<'a> {
    version: u32,
    digest: &'a str,
    size: usize,
    goal: Goal,
    premises: Vec<Premise<'a>>,
    distinct: Vec<[String; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<Step>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    refutation: Option<serde_json::Value>,
}

pub fn texts(terms: &Terms, triple: Triple) -> Texts {
    triple.map(|term| terms.text(term).to_owned())
}

/// The pairs of names that a derivation takes to be different things.
pub fn distinct_names(terms: &Terms, proof: &Proof) -> Vec<[String; 2]> {
    let pairs = proof.steps.iter().filter_map(|step| match (step.rule, step.from.as_slice()) {
        ("unique-names", &[[one, _, other]]) | ("prp-fp-names", &[.., [_, _, one], [_, _, other]]) => {
            Some([one, other])
        }
        _ => None,
    });
    pairs.map(|pair| pair.map(|term| terms.text(term).to_owned())).collect()
}

fn bare<'a>(loaded: &'a Loaded, goal: Goal, statements: &[u32]) -> Certificate<'a> {
    let stated = &loaded.graph.stated;
    let premise = |&index: &u32| Premise {
        triple: stated.texts(stated.triple(index)),
        index,
        path: BASE64_STANDARD.encode(stated.path(index).as_flattened()),
    };
    Certificate {
        version: VERSION,
        digest: &loaded.digest,
        size: stated.statements.len(),
        goal,
        premises: statements.iter().map(premise).collect(),
        distinct: Vec::new(),
        steps: None,
        refutation: None,
    }
}

pub fn of_derivation<'a>(loaded: &'a Loaded, terms: &Terms, goal: Goal, proof: &Proof) -> Certificate<'a> {
    let premises = proof.premises.iter().map(|&statement| loaded.graph.stated.triple(statement));
    let mut lines: FxHashMap<Triple, usize> = premises.chain(proof.assumed.iter().copied()).zip(0..).collect();
    let first = proof.premises.len() + usize::from(matches!(goal, Goal::Fails { .. } | Goal::Sole { .. }));
    let steps = proof.steps.iter().zip(first..).map(|(step, line)| {
        let from = step.from.iter().map(|triple| lines[triple]).collect();
        lines.extend(step.triple.map(|triple| (triple, line)));
        Step { rule: step.rule, from, triple: step.triple.map(|triple| texts(terms, triple)) }
    });
    Certificate {
        steps: Some(steps.collect()),
        distinct: distinct_names(terms, proof),
        ..bare(loaded, goal, &proof.premises)
    }
}

pub fn of_refutation<'a>(loaded: &'a Loaded, goal: Goal, proof: dl::Proof) -> Certificate<'a> {
    let statements = super::complete::statements(loaded, &proof.premises);
    Certificate { distinct: proof.distinct, refutation: Some(proof.refutation), ..bare(loaded, goal, &statements) }
}
