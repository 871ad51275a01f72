//! Plain OWL 2 questions about a whole graph, with no unique names.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use graph::Triple;
use graph::reason::{self, Entailment, profile};
use graph::store::Terms;
use graph_read::{Input, Sink};
use serde::{Deserialize, Serialize};

use super::certificate::{self, Certificate, Goal};
use super::claims::Reasoners;
use super::complete;
use super::evidence::{Evidence, brief, evidence, minimal_conflict};
use crate::load::Loaded;

const MAX_CONFLICTS: usize = 20;
const MAX_IGNORED: usize = 100;
const MAX_CONCLUSION: usize = 100_000;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Question {
    pub mode: Reasoners,
    budget_ms: u64,
    conclusion: Option<PathBuf>,
}

#[derive(Serialize)]
struct Conflict<'a> {
    /// Every triple of the set, and the same with the parts of each axiom shown as one.
    statements: Vec<Evidence<'a>>,
    brief: Vec<Evidence<'a>>,
    minimal: bool,
}

#[derive(Serialize)]
struct Ignored<'a> {
    #[serde(flatten)]
    statement: Evidence<'a>,
    reason: &'static str,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Verdict<'a> {
    pub answer: Option<bool>,
    pub decided_by: Option<&'static str>,
    pub reason: Option<String>,
    evidence: Vec<Evidence<'a>>,
    conflicts: Vec<Conflict<'a>>,
    ignored: Vec<Ignored<'a>>,
    pub ignored_count: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    certificate: Option<Certificate<'a>>,
}

impl Question {
    pub fn deadline(&self) -> Instant {
        Instant::now() + Duration::from_millis(self.budget_ms.min(u32::MAX.into()))
    }
}

pub fn budget(deadline: Instant) -> dl::Budget<'static> {
    static NEVER: AtomicBool = AtomicBool::new(false);
    dl::Budget { deadline, cancelled: &NEVER }
}

fn conflict<'a>(loaded: &'a Loaded, statements: &[u32], minimal: bool) -> Conflict<'a> {
    let each = statements.iter().map(|&statement| evidence(loaded, statement));
    Conflict { statements: each.collect(), brief: brief(loaded, statements), minimal }
}

impl<'a> Verdict<'a> {
    pub fn by(reasoner: &'static str, answer: bool) -> Self {
        Self { answer: Some(answer), decided_by: Some(reasoner), ..Self::default() }
    }

    pub fn open(reason: impl Into<String>) -> Self {
        Self { reason: Some(reason.into()), ..Self::default() }
    }

    /// The sketch reasoner's "no", if it found a contradiction.
    pub fn of_conflicts(loaded: &'a Loaded) -> Option<Self> {
        let count = loaded.graph.conflicts.count();
        let proofs: Vec<_> = (0..count.min(MAX_CONFLICTS)).map(|number| minimal_conflict(loaded, number)).collect();
        let terms = Terms::new(loaded.graph.dictionary());
        Some(Self {
            certificate: Some(certificate::of_derivation(loaded, &terms, Goal::Inconsistent, proofs.first()?)),
            conflicts: proofs
                .iter()
                .map(|p| conflict(loaded, &p.premises, p.premises.len() <= reason::MAX_MINIMISED))
                .collect(),
            reason: (count > MAX_CONFLICTS)
                .then(|| format!("these are the first {MAX_CONFLICTS} of {count} conflicts")),
            ..Self::by("sketch", false)
        })
    }

    pub fn of_refutation(loaded: &'a Loaded, proof: dl::Proof) -> Self {
        Self {
            conflicts: vec![conflict(loaded, &complete::statements(loaded, &proof.premises), proof.minimal)],
            certificate: Some(certificate::of_refutation(loaded, Goal::Inconsistent, proof)),
            ..Self::by("complete", false)
        }
    }

    fn ignoring(self, loaded: &'a Loaded, all: Vec<(u32, &'static str)>) -> Self {
        let shown = all
            .iter()
            .take(MAX_IGNORED)
            .map(|&(number, reason)| Ignored { statement: evidence(loaded, number), reason });
        Self { ignored: shown.collect(), ignored_count: all.len(), ..self }
    }

    pub fn with_sketch_gaps(self, loaded: &'a Loaded) -> Self {
        let reason = "it is outside OWL 2 RL, so the sketch reasoner uses it only in part";
        self.ignoring(loaded, profile::beyond_rules(&loaded.graph).into_iter().map(|number| (number, reason)).collect())
    }

    pub fn with_complete_gaps(self, loaded: &'a Loaded) -> Self {
        let ignored = complete::ontology(loaded).ignored().iter();
        self.ignoring(
            loaded,
            ignored.filter_map(|gap| Some((loaded.graph.statement(gap.triple)?, gap.reason))).collect(),
        )
    }
}

/// Asks the sketch reasoner and then, if need be, the complete one.
fn in_turn<'a>(
    loaded: &'a Loaded,
    mode: Reasoners,
    sketch: impl FnOnce() -> Verdict<'a>,
    complete: impl FnOnce() -> Verdict<'a>,
) -> Verdict<'a> {
    match (mode != Reasoners::Complete).then(sketch) {
        Some(verdict) if mode == Reasoners::Sketch => verdict.with_sketch_gaps(loaded),
        Some(verdict) if verdict.answer.is_some() => verdict,
        _ => complete().with_complete_gaps(loaded),
    }
}

pub const BEYOND_SKETCH: &str = "the OWL 2 RL rules do not decide it: try --mode complete";

pub fn consistency<'a>(loaded: &'a Loaded, question: &Question) -> Verdict<'a> {
    let deadline = question.deadline();
    let silent =
        || if profile::is_decided(&loaded.graph) { Verdict::by("sketch", true) } else { Verdict::open(BEYOND_SKETCH) };
    let complete = || match complete::ontology(loaded).consistency(&complete::stated(&loaded.graph), budget(deadline)) {
        dl::Consistency::Consistent => Verdict::by("complete", true),
        dl::Consistency::Inconsistent(proof) => Verdict::of_refutation(loaded, proof),
        dl::Consistency::Unknown(open) => Verdict::open(complete::why(open).1),
    };
    in_turn(loaded, question.mode, || Verdict::of_conflicts(loaded).unwrap_or_else(silent), complete)
}

struct Collected(Vec<[String; 3]>);

impl Sink for Collected {
    fn file(&mut self, _name: &str) {}

    fn triple(&mut self, triple: [&str; 3], _line: u32) -> Result<(), String> {
        self.0.push(triple.map(str::to_owned));
        if self.0.len() > MAX_CONCLUSION {
            Err(format!("a conclusion has at most {MAX_CONCLUSION} triples"))
        } else {
            Ok(())
        }
    }
}

fn vacuously(inconsistent: Verdict) -> Verdict {
    let reason = "the graph is inconsistent, and in OWL 2 everything follows from that";
    Verdict { answer: Some(true), reason: Some(reason.into()), ..inconsistent }
}

fn entails_by_sketch<'a>(loaded: &'a Loaded, conclusion: &[[&str; 3]], deadline: Instant) -> Verdict<'a> {
    if let Some(inconsistent) = Verdict::of_conflicts(loaded) {
        return vacuously(inconsistent);
    }
    let mut terms = Terms::new(loaded.graph.dictionary());
    let triples: Vec<Triple> = conclusion.iter().map(|triple| triple.map(|term| terms.intern(term))).collect();
    match reason::entails(&loaded.graph, &terms, &triples, deadline) {
        Entailment::Proved(proof, derived) => {
            let is_empty = derived.as_ref().is_some_and(Vec::is_empty);
            let goal = derived
                .map(|all| Goal::Entails { triples: all.iter().map(|&t| certificate::texts(&terms, t)).collect() });
            Verdict {
                evidence: brief(loaded, &proof.premises),
                certificate: goal.map(|goal| certificate::of_derivation(loaded, &terms, goal, &proof)),
                reason: is_empty
                    .then(|| "the conclusion has only declarations and annotations, which claim nothing".into()),
                ..Verdict::by("sketch", true)
            }
        }
        Entailment::Fails(triple) => {
            let reason = format!("this does not follow: {}", certificate::texts(&terms, triple).join(" "));
            Verdict { reason: Some(reason), ..Verdict::by("sketch", false) }
        }
        Entailment::Open => Verdict::open(BEYOND_SKETCH),
    }
}

pub fn entails<'a>(loaded: &'a Loaded, question: &Question) -> Result<Verdict<'a>, String> {
    let (deadline, path) = (question.deadline(), question.conclusion.as_ref().ok_or("no conclusion was given")?);
    let mut collected = Collected(Vec::new());
    graph_read::read_alone(&Input::new(path.clone(), path.parent().unwrap_or(Path::new(""))), &mut collected)?;
    let conclusion: Vec<[&str; 3]> = collected.0.iter().map(|triple| triple.each_ref().map(String::as_str)).collect();
    let complete =
        || match complete::ontology(loaded).entails(&complete::stated(&loaded.graph), &conclusion, budget(deadline)) {
            dl::Answer::Proved(proof) => Verdict {
                evidence: brief(loaded, &complete::statements(loaded, &proof.premises)),
                certificate: Some(certificate::of_refutation(
                    loaded,
                    Goal::Entails { triples: collected.0.clone() },
                    proof,
                )),
                ..Verdict::by("complete", true)
            },
            dl::Answer::Conflict(proof) => vacuously(Verdict::of_refutation(loaded, proof)),
            dl::Answer::NotProved => Verdict::by("complete", false),
            dl::Answer::Unknown(open) => Verdict::open(complete::why(open).1),
        };
    Ok(in_turn(loaded, question.mode, || entails_by_sketch(loaded, &conclusion, deadline), complete))
}
