//! What callers give the reasoner, and what they get back.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

pub type Term = u32;
pub type Triple = [Term; 3];

/// A graph's stated triples. Ids stay below `1 << 31`.
///
/// A term's text has no escapes: an IRI as it is, `_:label`, `"text"`, `"text"@language` or `"text"^^iri`.
pub trait Source {
    fn text(&self, term: Term) -> &str;
    fn id(&self, text: &str) -> Option<Term>;
    /// Visits the triples that fit a pattern until `visit` returns false.
    fn each(&self, pattern: [Option<Term>; 3], visit: &mut dyn FnMut(Triple) -> bool);
    /// Every term that is the property of a stated triple.
    fn properties(&self) -> Vec<Term>;
    /// One term for all the names that the graph makes the same thing. Unique names never part these.
    fn canonical(&self, term: Term) -> Term {
        term
    }
}

#[derive(Clone, Copy)]
pub struct Budget<'a> {
    pub deadline: Instant,
    pub cancelled: &'a AtomicBool,
}

impl Budget<'_> {
    pub(crate) fn check(&self) -> Result<(), Unknown> {
        if self.cancelled.load(Ordering::Relaxed) || Instant::now() >= self.deadline {
            return Err(Unknown::OutOfTime);
        }
        Ok(())
    }
}

/// Why a question was left open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unknown {
    /// The deadline passed, or the call was cancelled.
    OutOfTime,
    /// The search outgrew its memory limit.
    TooLarge,
    /// No proof was found, but part of the input was ignored or out of reach. The text says which.
    Partial(String),
}

/// A statement that the reasoner could not use, or could use only in part.
#[derive(Clone, Debug)]
pub struct Ignored {
    pub triple: Triple,
    pub reason: &'static str,
}

#[derive(Clone, Debug)]
pub struct Proof {
    /// Source triples. The refutation refers to them by position, so keep their order.
    pub premises: Vec<Triple>,
    /// Pairs of names that the proof takes to be different things.
    pub distinct: Vec<[String; 2]>,
    /// What `checkRefutation` replays.
    pub refutation: serde_json::Value,
    /// No axiom can be left out. False if the budget ran out before that was settled.
    pub minimal: bool,
}

#[derive(Clone, Debug)]
pub enum Answer {
    Proved(Proof),
    /// There is a model in which it is false.
    NotProved,
    /// The statements that were consulted contradict each other, and nothing was proved without them.
    Conflict(Proof),
    Unknown(Unknown),
}

#[derive(Clone, Debug)]
pub enum Consistency {
    Consistent,
    Inconsistent(Proof),
    Unknown(Unknown),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Holds,
    Fails,
    /// It holds, and no other object can.
    Sole,
}

#[derive(Clone, Copy, Debug)]
pub struct Claim<'a> {
    pub kind: Kind,
    pub triple: [&'a str; 3],
}

/// How claims are tried.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub unique_names: bool,
    /// Source triples that no proof may use.
    pub excluded: &'a dyn Fn(Triple) -> bool,
    /// How many statements about things are read around a claim, nearest first. See [`DEFAULT_REACH`].
    pub reach: usize,
}

pub const DEFAULT_REACH: usize = 128;

/// Claims that cannot all be true, by index, and the source triples that say so.
#[derive(Clone, Debug)]
pub struct Clash {
    pub claims: Vec<usize>,
    pub premises: Vec<Triple>,
    pub distinct: Vec<[String; 2]>,
}

#[derive(Clone, Debug, Default)]
pub struct Taxonomy {
    /// Every satisfiable named class.
    pub classes: Vec<Placed>,
    pub unsatisfiable: Vec<Term>,
    /// Classes equivalent to `owl:Thing`. They are in `classes` too.
    pub universal: Vec<Term>,
    /// Why a subsumption may be missing, if one may.
    pub partial: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Placed {
    pub class: Term,
    pub equivalents: Vec<Term>,
    /// Direct superclasses, with their equivalents. Empty directly under `owl:Thing`.
    pub parents: Vec<Term>,
}

#[derive(Clone, Debug)]
pub enum Classification {
    Classified(Taxonomy),
    Inconsistent(Proof),
    Unknown(Unknown),
}
