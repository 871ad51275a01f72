//! A tableau for SROIQ(D) that learns from its conflicts as a SAT solver does.
//!
//! Each rule application is a ground clause over atoms such as `C(x)`, `R(x, y)` and `x = y`. An anonymous node is
//! named by the restriction that it witnesses, so a learnt clause keeps its meaning after backtracking. Learnt clauses
//! only assign truth values. Labels, and so blocking and termination, depend on the tableau rules alone.

mod assign;
mod cache;
mod choices;
mod counting;
mod expand;
mod keys;
mod learn;
mod merge;
mod propagate;
pub mod state;
mod values;

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::owl::axiom::{Fact, Premise};
use crate::owl::concept::{Concept, Name, Sort, Table};
use crate::rules::{EXPANDED, Program, REQUIRED, Why};
use crate::saturation::Saturation;
use crate::{Budget, Term, Unknown};
use assign::{Level, Undo};
use choices::{Clause, Failures};
pub use learn::Step;
use state::{Agenda, Atom, Lit, Node, NodeId, Origin, Var, Want};

/// At about 150 bytes each, with their share of nodes and reasons.
const MAX_ATOMS: usize = 16_000_000;

/// An arbitrary thing: a model is never empty, and the universal role needs a meeting point.
pub const SOMETHING: Name = Name::Fresh(1 << 30, Sort::Anonymous);

#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    /// Under unique names, things with different canonical terms are different.
    pub canonical: Option<&'a dyn Fn(Term) -> Term>,
    /// Values of different families, such as 5 and 5.0e0, are not held against each other.
    pub lenient: bool,
    /// Keep the steps that a certificate needs.
    pub logged: bool,
}

enum Stop {
    Conflict,
    Unknown(Unknown),
}

type Flow<T = ()> = Result<T, Stop>;

struct Goal {
    switch: Lit,
    facts: Vec<Fact>,
    /// The level beneath it, which holds a model of everything else.
    floor: usize,
}

pub struct Tableau<'a> {
    pub table: &'a Table,
    pub program: &'a Program,
    options: Options<'a>,
    budget: Budget<'a>,
    ticks: u32,

    pub nodes: Vec<Node>,
    by_origin: FxHashMap<Origin, NodeId>,
    pub vars: Vec<Var>,
    by_atom: FxHashMap<Atom, u32>,
    pub given: Vec<Premise>,

    assigned: Vec<Lit>,
    watched: usize,
    antecedents: Vec<Lit>,
    undo: Vec<Undo>,
    levels: Vec<Level>,
    pending: VecDeque<(Lit, u8)>,
    /// True literals that cannot all be true.
    conflict: (Why, Vec<Lit>),

    bounds: Agenda<Lit>,
    values: Agenda<NodeId>,
    choices: Agenda<u32>,
    wants: Agenda<Want>,
    /// Anonymous things, each after its parent.
    trees: Vec<NodeId>,
    /// How many nodes of each appearance were expanded since the last backtrack.
    expanded_from: FxHashMap<u128, u32>,
    differences: Vec<(Why, Option<Lit>)>,

    clauses: Vec<Clause>,
    clause_lits: Vec<Lit>,
    instances: FxHashMap<(u32, NodeId), u32>,
    failures: FxHashMap<Concept, Failures>,

    saturation: Saturation<'a>,
    /// The saturation's context for each label, by its hash.
    contexts: FxHashMap<u128, u32>,

    goal: Option<Goal>,
    inconsistent: bool,
    /// Some datatype constraint could not be decided, so a model that is found may not be one.
    pub approximate: bool,
    pub log: Vec<Step>,
    fact_steps: FxHashMap<Lit, u32>,
}

impl<'a> Tableau<'a> {
    pub fn new(table: &'a Table, program: &'a Program, options: Options<'a>, budget: Budget<'a>) -> Self {
        Self {
            table,
            program,
            options,
            budget,
            ticks: 0,
            nodes: Vec::with_capacity(64),
            by_origin: FxHashMap::with_capacity_and_hasher(64, Default::default()),
            vars: Vec::with_capacity(512),
            by_atom: FxHashMap::with_capacity_and_hasher(512, Default::default()),
            given: Vec::new(),
            assigned: Vec::with_capacity(512),
            watched: 0,
            antecedents: Vec::with_capacity(512),
            undo: Vec::with_capacity(1024),
            levels: Vec::new(),
            pending: VecDeque::with_capacity(256),
            conflict: (Why::Decision, Vec::new()),
            bounds: Agenda::default(),
            values: Agenda::default(),
            choices: Agenda::default(),
            wants: Agenda::default(),
            trees: Vec::new(),
            expanded_from: FxHashMap::default(),
            differences: Vec::new(),
            clauses: Vec::new(),
            clause_lits: Vec::new(),
            instances: FxHashMap::default(),
            failures: FxHashMap::default(),
            saturation: Saturation::new(table, program),
            contexts: FxHashMap::default(),
            goal: None,
            inconsistent: false,
            approximate: false,
            log: Vec::new(),
            fact_steps: FxHashMap::default(),
        }
    }

    /// Adds every individual that the rules name. Otherwise each is added when an edge or equality leads to it.
    pub fn add_nominals(&mut self) {
        let program = self.program;
        self.before_search(|tableau| {
            program.nominals.iter().chain([&SOMETHING]).try_for_each(|name| tableau.named(name).map(drop))
        });
    }

    pub fn add(&mut self, fact: &Fact, premise: Premise) {
        self.given.push(premise);
        let why = Why::Given(self.given.len() as u32 - 1);
        self.before_search(|tableau| tableau.assert(fact, why, None));
    }

    fn before_search(&mut self, action: impl FnOnce(&mut Self) -> Flow) {
        if !self.inconsistent && action(self).is_err() {
            self.learn();
        }
    }

    pub fn is_full(&self) -> bool {
        self.vars.len() + self.clause_lits.len() / 16 > MAX_ATOMS
    }

    /// What earlier goals left behind has begun to cost more than starting afresh would.
    pub fn is_crowded(&self) -> bool {
        self.vars.len() > 4 * self.assigned.len() + 500_000
    }

    /// Whether what was added has a model, together with the facts that are supposed, if any.
    pub fn is_satisfiable(&mut self) -> Result<bool, Unknown> {
        while !self.inconsistent {
            if let Some(switch) = self.goal.as_ref().map(|goal| goal.switch)
                && self.value(switch) == Some(false)
            {
                if self.var(switch).firm {
                    return Ok(false);
                }
                self.backtrack(0);
            }
            match self.step() {
                Ok(true) => {}
                Ok(false) => return Ok(true),
                Err(Stop::Unknown(unknown)) => return Err(unknown),
                Err(Stop::Conflict) if self.learn() => {}
                Err(Stop::Conflict) => return Ok(false),
            }
        }
        Ok(false)
    }

    /// Tries further facts on top of the model of the rest. They stay until the next call.
    pub fn suppose(&mut self, facts: &[Fact]) -> Result<bool, Unknown> {
        if let Some(goal) = self.goal.take() {
            self.backtrack(goal.floor);
        }
        if !self.is_satisfiable()? {
            return Ok(false);
        }
        let switch = self.lit(Atom::Switch(self.vars.len() as u32));
        self.goal = Some(Goal { switch, facts: facts.to_vec(), floor: self.levels.len() });
        self.is_satisfiable()
    }

    /// Tries to extend the current model so that a concept holds of a thing in it. Failing proves nothing.
    pub fn prefer(&mut self, name: &Name, concept: Concept) -> Result<bool, Unknown> {
        let lit = self.has(self.standing_for(name), concept);
        let applied = match self.value(lit) {
            Some(false) => return Ok(false),
            Some(true) if self.var(lit).marks == REQUIRED => return Ok(true),
            _ => self.decide(lit),
        };
        if applied.is_err() && !self.learn() || !self.is_satisfiable()? {
            return Ok(false);
        }
        Ok(self.marked(self.standing_for(name), concept, EXPANDED).is_some())
    }

    /// The concepts at a thing in the current model, and whether each holds in every model.
    pub fn label(&self, name: &Name) -> impl Iterator<Item = (Concept, bool)> {
        let node = self.standing_for(name);
        let origin = self.by_origin[&Origin::Named(name.clone())];
        let certainly_itself = self.equality(origin, node).is_none_or(|same| self.var(same).firm);
        self.nodes[node as usize]
            .label
            .iter()
            .map(move |&(concept, lit)| (concept, certainly_itself && self.var(lit).firm))
    }

    fn standing_for(&self, name: &Name) -> NodeId {
        self.standing(self.by_origin[&Origin::Named(name.clone())]).expect("named nodes are never pruned")
    }

    /// False when no rule applies.
    fn step(&mut self) -> Flow<bool> {
        self.propagate()?;
        if let Some(goal) = &self.goal {
            let switch = goal.switch;
            match self.value(switch) {
                Some(true) => {}
                Some(false) => return Ok(true),
                None => return self.switch_on(switch).map(|()| true),
            }
        }
        self.tick()?;
        Ok(self.enforce_bound()? || self.check_value()? || self.choose()? || self.expand()? || self.enforce_keys()?)
    }

    fn switch_on(&mut self, switch: Lit) -> Flow {
        let goal = self.goal.as_mut().expect("a switch belongs to a goal");
        goal.floor = self.levels.len();
        let facts = goal.facts.clone();
        self.decide(switch)?;
        self.vars[switch.var()].firm = true;
        facts.iter().try_for_each(|fact| self.assert(fact, Why::Decision, Some(switch)))
    }

    fn tick(&mut self) -> Flow {
        self.ticks = self.ticks.wrapping_add(1);
        if !self.ticks.is_multiple_of(256) {
            return Ok(());
        }
        if self.is_full() { Err(Unknown::TooLarge) } else { self.budget.check() }.map_err(Stop::Unknown)
    }
}
