//! Axioms compiled into rules that fire on the concepts at a node. The tableau and the saturation both run them.
//!
//! A concept at a node is *present* when it is known to hold there, and *required* when the node must also be
//! expanded to make it hold. A concept is *recognisable* if rules make it present wherever it is true. Every rule is
//! a valid clause over the ontology's own expressions, so a proof needs no helper names.

mod absorb;
mod aliases;
mod paths;
mod prepare;
pub mod roles;
mod sparse;

use rustc_hash::FxHashMap;

use crate::owl::axiom::{Axiom, Fact, Statement, Symbol};
use crate::owl::concept::{BOTTOM, Concept, Name, Role, Shape, TOP, Table};
use crate::owl::words::Word;
use aliases::Alias;
pub use paths::Path;
use roles::Roles;
use sparse::Sparse;

pub const PRESENT: u8 = 1;
pub const EXPANDED: u8 = 2;
pub const REQUIRED: u8 = PRESENT | EXPANDED;

const NOT_SIMPLE: &str = "it counts, keys or separates a transitive or chained property, which OWL 2 DL does not allow, so only direct edges were used";

/// Why a clause is valid. Most are rules of the certificate checker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Why {
    Axiom(u32),
    /// An index into the facts that the tableau was given.
    Given(u32),
    Boolean,
    AtMost,
    Witness,
    Value,
    Loop,
    Bounded,
    Equality,
    Data,
    Builtin,
    UniqueNames,
    /// An index into [`Program::paths`].
    Path(u32),
    /// A learnt clause, by its step in the log.
    Lemma(u32),
    /// Follows from other steps by unit propagation.
    Resolve,
    Decision,
}

/// Where all conditions and guards are present, one of the heads holds. It is valid without its guards.
#[derive(Clone)]
pub struct Rule {
    concepts: Box<[Concept]>,
    heads: u32,
    conditions: u32,
    pub why: Why,
    pub marks: u8,
}

impl Rule {
    pub fn heads(&self) -> &[Concept] {
        &self.concepts[..self.heads as usize]
    }

    /// The conditions, then the guards.
    pub fn triggers(&self) -> &[Concept] {
        &self.concepts[self.heads as usize..]
    }

    pub fn condition_count(&self) -> usize {
        self.conditions as usize
    }
}

/// Puts a concept on every neighbour by a role.
#[derive(Clone, Copy)]
pub struct Send {
    pub role: Role,
    pub concept: Concept,
    pub marks: u8,
}

#[derive(Clone, Default)]
pub struct Info {
    pub on_present: Vec<u32>,
    pub on_required: Vec<u32>,
    pub sends_when_present: Vec<Send>,
    pub sends_when_required: Option<Send>,
    /// It is the filler of an at-most restriction.
    pub counted: bool,
    /// Rules make it present wherever it is true.
    pub recognised: bool,
    prepared: bool,
    guard: Option<Concept>,
}

#[derive(Clone)]
pub struct Key {
    pub class: Concept,
    pub roles: Vec<Role>,
    pub axiom: u32,
}

#[derive(Clone, Default)]
pub struct Program {
    pub rules: Vec<Rule>,
    pub roles: Roles,
    pub paths: Vec<Path>,
    pub keys: Vec<Key>,
    /// The individuals that expressions name.
    pub nominals: Vec<Name>,
    /// Facts about one thing can affect things that no chain of edges leads to.
    pub is_global: bool,
    /// `owl:topObjectProperty`, if it is used.
    pub universal: Option<Role>,
    /// Classes that are unfolded rather than recognised, each with a guard that is present wherever it holds.
    pub unfolded: Vec<(Concept, Concept)>,
    /// What is applied only in part, by axiom where there is one.
    pub gaps: Vec<(Option<u32>, &'static str)>,
    infos: Sparse<Info>,
    aliases: FxHashMap<Concept, Alias>,
}

impl Program {
    pub fn info(&self, concept: Concept) -> &Info {
        self.infos.get(concept.0)
    }

    /// The program is ready for the axioms' own facts and for `supposed`.
    pub fn compile(table: &mut Table, axioms: &[Axiom], chosen: &[u32], supposed: &[Fact]) -> Self {
        let statements =
            || chosen.iter().flat_map(|&id| axioms[id as usize].statements.iter().map(move |one| (id, one)));
        let supposed: Vec<_> = supposed.iter().cloned().map(Statement::Fact).collect();
        let mut builtins = Vec::new();
        for statement in statements().map(|(_, statement)| statement).chain(&supposed) {
            statement.symbols(table, &mut |symbol| match symbol {
                Symbol::Property(role) if table.property(role).builtin.is_some() && !builtins.contains(&role) => {
                    builtins.push(role)
                }
                _ => {}
            });
        }
        let mut program = Self::default();
        program.universal =
            builtins.iter().copied().find(|&role| table.property(role).builtin == Some(Word::TopObject));
        program.is_global = program.universal.is_some();
        program.roles = Roles::new(statements(), program.universal, &mut program.gaps);
        let mut compiler = Compiler::new(&mut program, table);
        compiler.choose_aliases(statements());
        for role in builtins {
            if matches!(compiler.table.property(role).builtin, Some(Word::BottomObject | Word::BottomData)) {
                let used = compiler.table.some(role, TOP);
                compiler.absorb(used, BOTTOM, Why::Builtin);
            }
        }
        statements().for_each(|(id, statement)| compiler.statement(Some(id), statement));
        supposed.iter().for_each(|statement| compiler.statement(None, statement));
        compiler.finish();
        program
    }

    /// Readies it for a further fact.
    pub fn expect(&mut self, table: &mut Table, fact: &Fact) {
        if let Fact::Member(_, class) = *fact
            && !self.info(class).prepared
        {
            let mut compiler = Compiler::new(self, table);
            compiler.prepare(class);
            compiler.finish();
        }
    }
}

struct Compiler<'a> {
    program: &'a mut Program,
    table: &'a mut Table,
    unprepared: Vec<Concept>,
}

impl<'a> Compiler<'a> {
    fn new(program: &'a mut Program, table: &'a mut Table) -> Self {
        Self { program, table, unprepared: Vec::new() }
    }

    fn info(&mut self, concept: Concept) -> &mut Info {
        self.program.infos.get_mut(concept.0)
    }

    fn statement(&mut self, id: Option<u32>, statement: &Statement) {
        let is_complex = |role: &Role| self.program.roles.get(*role).complex;
        let mut not_simple = false;
        match statement {
            Statement::Apart(one, other) => not_simple = is_complex(one) || is_complex(other),
            Statement::Key(_, roles) => not_simple = roles.iter().any(is_complex),
            _ if !self.program.roles.any_complex => {}
            _ => statement.concepts().for_each(|concept| {
                self.table.walk(concept, &mut |inner, shape| match shape {
                    Shape::AtMost(1.., role, _) => not_simple |= is_complex(role),
                    Shape::Loop(role) => not_simple |= is_complex(role) && !(inner == concept && inner.is_positive()),
                    _ => {}
                });
            }),
        }
        if not_simple {
            self.program.gaps.push((id, NOT_SIMPLE));
        }
        match (statement, id) {
            (&Statement::Sub(sub, sup), Some(id)) if !self.defines_alias(sub, sup) => {
                self.absorb(sub, sup, Why::Axiom(id))
            }
            (Statement::Key(class, roles), Some(axiom)) => {
                self.make_decidable(*class);
                self.program.keys.push(Key { class: *class, roles: roles.clone(), axiom });
            }
            (Statement::Fact(Fact::Member(_, class)), _) => self.prepare(*class),
            _ => {}
        }
    }

    fn add_rule(&mut self, heads: &[Concept], conditions: &[Concept], guards: &[Concept], why: Why, marks: u8) -> u32 {
        if marks == REQUIRED {
            heads.iter().for_each(|&head| self.prepare(head));
        }
        let concepts = [heads, conditions, guards].concat().into();
        self.program.rules.push(Rule {
            concepts,
            heads: heads.len() as u32,
            conditions: conditions.len() as u32,
            why,
            marks,
        });
        self.program.rules.len() as u32 - 1
    }

    /// A rule that fires once its conditions and guards are recognised.
    fn when_present(&mut self, heads: &[Concept], conditions: &[Concept], guards: &[Concept], why: Why, marks: u8) {
        let rule = self.add_rule(heads, conditions, guards, why, marks);
        let everywhere = (conditions.is_empty() && guards.is_empty()).then_some(&TOP);
        for &trigger in conditions.iter().chain(guards).chain(everywhere) {
            self.recognise(trigger);
            self.info(trigger).on_present.push(rule);
        }
    }

    fn when_required(&mut self, concept: Concept, heads: &[Concept], why: Why) {
        let rule = self.add_rule(heads, &[concept], &[], why, REQUIRED);
        self.info(concept).on_required.push(rule);
    }
}
