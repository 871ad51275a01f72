//! Tries claims in both reasoners.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use graph::Triple;
use graph::literal::{self, Reading};
use graph::reason::{Assumptions, Proof, Trial};
use graph::store::Terms;
use graph::vocab::{OTHER, SAME_AS};
use serde::{Deserialize, Serialize};

use super::certificate::{self, Certificate, Goal};
use super::complete::{self, Stated};
use super::contest;
use super::evidence::{Evidence, brief};
use super::joint::{self, Joint};
use super::vocabulary::sampled_objects;
use crate::load::Loaded;
use crate::pool::STACK;

/// The sketch reasoner nearly always answers in less time than a thread takes to start. After this long, both run.
const HEAD_START: Duration = Duration::from_millis(1);

#[derive(Deserialize)]
pub struct Statement {
    pub triple: [String; 3],
    #[serde(default)]
    pub negated: bool,
    #[serde(default)]
    sole: bool,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reasoners {
    Sketch,
    Complete,
    Either,
    Both,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Request {
    pub statements: Vec<Statement>,
    pub accepted: Vec<Statement>,
    pub reasoners: Reasoners,
    unique_names: bool,
    certificates: bool,
    budget_ms: u64,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Finding<'a> {
    pub status: &'static str,
    decided_by: Vec<&'static str>,
    pub evidence: Vec<Evidence<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    conflict: Option<Vec<Evidence<'a>>>,
    uses_unique_names: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    certificate: Option<Certificate<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<&'static str>,
    notes: Vec<String>,
}

#[derive(Serialize)]
pub struct Checked<'a> {
    findings: Vec<Finding<'a>>,
    joint: Joint<'a>,
}

fn unknown<'a>(why: &'static str, note: Option<String>) -> Finding<'a> {
    Finding { status: "unknown", why: Some(why), notes: note.into_iter().collect(), ..Finding::default() }
}

impl Statement {
    pub fn kind(&self) -> dl::Kind {
        if self.sole && !self.negated { dl::Kind::Sole } else { dl::Kind::Holds }
    }

    pub fn claim(&self, kind: dl::Kind) -> dl::Claim<'_> {
        dl::Claim { kind, triple: self.triple.each_ref().map(String::as_str) }
    }

    fn goal(&self, kind: dl::Kind) -> Goal {
        let triple = self.triple.clone();
        match kind {
            dl::Kind::Holds => Goal::Holds { triple },
            dl::Kind::Fails => Goal::Fails { triple },
            dl::Kind::Sole => Goal::Sole { triple },
        }
    }

    fn status(&self, proved: dl::Kind) -> &'static str {
        if (proved == dl::Kind::Fails) == self.negated { "entailed" } else { "refuted" }
    }
}

pub struct Inquiry<'a, 'r> {
    pub loaded: &'a Loaded,
    pub request: &'r Request,
    pub terms: &'r Terms<'a>,
    pub deadline: Instant,
}

impl<'a> Inquiry<'a, '_> {
    pub fn trial(&self, hypothesis: &[Triple], deadline: Instant) -> Trial<'_> {
        let assumptions = Assumptions { reading: Reading::Lenient, unique_names: self.request.unique_names, deadline };
        Trial::new(&self.loaded.graph, self.terms, assumptions, hypothesis)
    }

    /// Runs the complete reasoner on the graph without its conflicts.
    pub fn completely<T>(
        &self,
        cancelled: &AtomicBool,
        ask: impl FnOnce(&dl::Ontology, &Stated, dl::Scope, dl::Budget) -> T,
    ) -> T {
        let graph = &self.loaded.graph;
        let excluded = &|triple| contest::is_contested(self.loaded, triple);
        let scope = dl::Scope { unique_names: self.request.unique_names, excluded, reach: dl::DEFAULT_REACH };
        ask(
            complete::ontology(self.loaded),
            &complete::stated(graph),
            scope,
            dl::Budget { deadline: self.deadline, cancelled },
        )
    }

    /// A claim's datatype is a guess. The complete reasoner takes it at its word, so it sees only those that fit.
    pub fn is_safely_typed(&self, statement: &Statement) -> bool {
        let Some(own) = literal::datatype(&statement.triple[2]) else { return true };
        let property = self.loaded.graph.dictionary().id(&statement.triple[1]);
        let mut others =
            property.into_iter().flat_map(|id| sampled_objects(self.loaded, id)).filter_map(literal::datatype);
        let is_text = own.ends_with("#string") || own.ends_with("#langString");
        !is_text && others.all(|other| other == own)
    }

    /// None if it was cut short.
    fn sketch(&self, statement: &Statement, triple: Triple, deadline: Instant) -> Option<Finding<'a>> {
        let base = self.trial(&[], deadline);
        let (kind, proof, cut_short) = match base.proof_of(triple) {
            Some(mut proof) if statement.kind() == dl::Kind::Sole => {
                let [subject, property, object] = base.known_as(triple).unwrap_or(triple);
                let trial = self.trial(&[[subject, property, OTHER]], deadline);
                (dl::Kind::Sole, trial.prove([OTHER, SAME_AS, object], &mut proof).then_some(proof), trial.cut_short)
            }
            Some(proof) => (dl::Kind::Holds, Some(proof), false),
            None => {
                let trial = self.trial(&[triple], deadline);
                (dl::Kind::Fails, trial.clash, trial.cut_short)
            }
        };
        match proof {
            Some(proof) => Some(self.derived(statement, kind, &proof)),
            None => (!cut_short).then(|| unknown("silent", None)),
        }
    }

    fn derived(&self, statement: &Statement, kind: dl::Kind, proof: &Proof) -> Finding<'a> {
        let loaded = self.loaded;
        let mut finding = Finding {
            status: statement.status(kind),
            decided_by: vec!["sketch"],
            evidence: brief(loaded, &proof.premises),
            uses_unique_names: !certificate::distinct_names(self.terms, proof).is_empty(),
            ..Finding::default()
        };
        let conflict = contest::conflict_under(loaded, proof);
        let merge = || {
            let merge = contest::doubtful_merge(loaded, self.terms, proof).filter(|_| self.request.unique_names)?;
            finding.notes.push("the graph gives two differently named values where it allows one".into());
            Some(self.trial(&[], self.deadline).proof_of(merge)?.premises)
        };
        if let Some(statements) = conflict.or_else(merge) {
            finding.status = "contested";
            finding.conflict = Some(brief(loaded, &statements));
        } else if self.request.certificates {
            finding.certificate = Some(certificate::of_derivation(loaded, self.terms, statement.goal(kind), proof));
        }
        finding
    }

    fn complete(&self, statement: &Statement, cancelled: &AtomicBool) -> Finding<'a> {
        let loaded = self.loaded;
        let kinds = [statement.kind(), dl::Kind::Fails];
        let kinds = &kinds[..if self.is_safely_typed(statement) { 2 } else { 1 }];
        let claims: Vec<_> = kinds.iter().map(|&kind| statement.claim(kind)).collect();
        let answers = self
            .completely(cancelled, |ontology, source, scope, budget| ontology.prove(source, &claims, scope, budget));
        let shown = |proof: &dl::Proof| brief(loaded, &complete::statements(loaded, &proof.premises));
        let mut finding = unknown("silent", None);
        for (answer, &kind) in answers.into_iter().zip(kinds) {
            match answer {
                dl::Answer::Proved(proof) => {
                    return Finding {
                        status: statement.status(kind),
                        decided_by: vec!["complete"],
                        evidence: shown(&proof),
                        uses_unique_names: !proof.distinct.is_empty(),
                        certificate: self
                            .request
                            .certificates
                            .then(|| certificate::of_refutation(loaded, statement.goal(kind), proof)),
                        ..Finding::default()
                    };
                }
                dl::Answer::Conflict(proof) => {
                    finding = unknown("partial", Some("what the graph says of these things contradicts itself".into()));
                    finding.conflict = Some(shown(&proof));
                }
                dl::Answer::Unknown(open) => {
                    let (why, note) = complete::why(open);
                    finding = unknown(why, Some(note));
                }
                dl::Answer::NotProved => {}
            }
        }
        finding
    }

    /// The sketch reasoner's finding and the complete reasoner's, from two threads.
    fn in_parallel(&self, statement: &Statement, triple: Triple) -> (Finding<'a>, Finding<'a>) {
        let cancelled = AtomicBool::new(false);
        thread::scope(|scope| {
            let complete =
                thread::Builder::new().stack_size(STACK).spawn_scoped(scope, || self.complete(statement, &cancelled));
            let sketch = self.sketch_in_full(statement, triple);
            cancelled
                .store(sketch.status != "unknown" && self.request.reasoners == Reasoners::Either, Ordering::Relaxed);
            (sketch, complete.expect("a thread can be started").join().expect("the complete reasoner failed"))
        })
    }

    fn sketch_in_full(&self, statement: &Statement, triple: Triple) -> Finding<'a> {
        let timed_out = || unknown("timeout", Some("the sketch reasoner ran out of time".into()));
        self.sketch(statement, triple, self.deadline).unwrap_or_else(timed_out)
    }

    fn finding(&self, statement: &Statement, triple: Triple) -> Finding<'a> {
        if self.terms.is_literal(triple[0]) || !self.terms.is_iri(triple[1]) || triple.contains(&OTHER) {
            return unknown("silent", Some("this is not a triple about a thing".into()));
        }
        let never = &AtomicBool::new(false);
        match self.request.reasoners {
            Reasoners::Sketch => self.sketch_in_full(statement, triple),
            Reasoners::Complete => self.complete(statement, never),
            Reasoners::Both => agreed(self.in_parallel(statement, triple)),
            Reasoners::Either => match self.sketch(statement, triple, self.deadline.min(Instant::now() + HEAD_START)) {
                Some(found) if found.status != "unknown" || !complete::ontology(self.loaded).exceeds_rl() => found,
                Some(_) => self.complete(statement, never),
                None => match self.in_parallel(statement, triple) {
                    (sketch, complete)
                        if sketch.why == Some("silent") || sketch.why.is_some() && complete.why.is_none() =>
                    {
                        complete
                    }
                    (sketch, _) => sketch,
                },
            },
        }
    }
}

fn agreed<'a>((mut sketch, complete): (Finding<'a>, Finding<'a>)) -> Finding<'a> {
    if sketch.status == complete.status || sketch.status == "contested" {
        sketch.decided_by.extend(complete.decided_by);
        sketch.notes.extend(complete.notes);
        return sketch;
    }
    let note =
        format!("both reasoners must agree, but sketch says {} and complete says {}", sketch.status, complete.status);
    unknown(sketch.why.or(complete.why).unwrap_or("silent"), Some(note))
}

pub fn check<'a>(loaded: &'a Loaded, request: &Request) -> Checked<'a> {
    let mut terms = Terms::new(loaded.graph.dictionary());
    let all = request.statements.iter().chain(&request.accepted);
    let triples: Vec<Triple> =
        all.map(|statement| statement.triple.each_ref().map(|term| terms.intern(term))).collect();
    let deadline = Instant::now() + Duration::from_millis(request.budget_ms.min(86_400_000));
    let inquiry = Inquiry { loaded, request, terms: &terms, deadline };
    let findings: Vec<_> = request
        .statements
        .iter()
        .zip(&triples)
        .map(|(statement, &triple)| inquiry.finding(statement, triple))
        .collect();
    Checked { joint: joint::joint(&inquiry, &triples, &findings), findings }
}
