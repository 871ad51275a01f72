//! Which facts can matter to a question about the whole graph. This is the signature of a top-locality module: every
//! class and property outside it can be taken to hold of everything, which satisfies all that is stated about them.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::owl::axiom::{Fact, Premise, Statement, Symbol};
use crate::owl::concept::{Concept, Role, Shape, Table};
use crate::owl::document::first_matches;
use crate::owl::schema::Schema;
use crate::search::Facts;
use crate::{Budget, Source, Unknown};

pub const MAX_FACTS: usize = 8_000_000;

pub type Signature = FxHashSet<Symbol>;

pub fn symbols_of<'a>(table: &Table, facts: impl IntoIterator<Item = &'a Fact>) -> Signature {
    let mut signature = Signature::default();
    for fact in facts {
        Statement::Fact(fact.clone()).symbols(table, &mut |symbol| signature.extend([symbol]));
    }
    signature
}

struct Locality<'a> {
    table: &'a Table,
    signature: Signature,
}

impl Locality<'_> {
    fn is_free(&self, role: Role) -> bool {
        self.table.property(role).builtin.is_none() && !self.signature.contains(&Symbol::Property(role.forward()))
    }

    fn is_everything(&self, concept: Concept) -> bool {
        match (self.table.shape(concept), concept.is_positive()) {
            (Shape::And(parts), true) => parts.iter().all(|&part| self.is_everything(part)),
            (Shape::And(parts), false) => parts.iter().any(|&part| self.is_everything(!part)),
            (&Shape::Class(term), true) => !self.signature.contains(&Symbol::Class(term)),
            (&Shape::AtMost(_, _, filler), true) => self.is_everything(!filler),
            (&Shape::AtMost(0, role, filler), false) => self.is_free(role) && self.is_everything(filler),
            (&Shape::Loop(role), true) => self.is_free(role),
            _ => false,
        }
    }

    fn is_local(&self, statement: &Statement) -> bool {
        match *statement {
            Statement::Sub(sub, sup) => self.is_everything(sup) || self.is_everything(!sub),
            Statement::Chain(_, sup) => self.is_free(sup),
            Statement::Fact(Fact::Member(_, class)) => self.is_everything(class),
            _ => false,
        }
    }
}

pub fn module_signature(table: &Table, schema: &Schema, seed: Signature) -> Signature {
    let statements: Vec<_> = schema.axioms.iter().flat_map(|axiom| &axiom.statements).collect();
    let mut mentions = FxHashMap::<Symbol, Vec<usize>>::default();
    for (index, statement) in statements.iter().enumerate() {
        statement.symbols(table, &mut |symbol| mentions.entry(symbol).or_default().push(index));
    }
    let mut locality = Locality { table, signature: seed };
    let mut included = vec![false; statements.len()];
    let mut waiting: Vec<_> = (0..statements.len()).collect();
    while let Some(index) = waiting.pop() {
        if !included[index] && !locality.is_local(statements[index]) {
            included[index] = true;
            statements[index].symbols(table, &mut |symbol| {
                if locality.signature.insert(symbol) {
                    waiting.extend(&mentions[&symbol]);
                }
            });
        }
    }
    locality.signature
}

pub fn whole_signature(table: &Table, schema: &Schema) -> Signature {
    let mut signature = Signature::default();
    for statement in schema.axioms.iter().flat_map(|axiom| &axiom.statements) {
        statement.symbols(table, &mut |symbol| signature.extend([symbol]));
    }
    signature
}

pub struct Loaded {
    pub facts: Facts,
    /// A fact that could not be used.
    pub gap: Option<String>,
}

/// Every fact in the graph about a signature, with all equalities and inequalities.
pub fn load(
    table: &Table,
    schema: &Schema,
    source: &dyn Source,
    signature: &Signature,
    limit: usize,
    budget: Budget,
) -> Result<Loaded, Unknown> {
    let held = schema
        .axioms
        .iter()
        .enumerate()
        .filter_map(|(id, axiom)| Some((axiom.as_fact()?.clone(), Premise::Axiom(id as u32))));
    let mut loaded = Loaded { facts: held.collect(), gap: None };
    let classes =
        signature.iter().filter_map(|symbol| if let Symbol::Class(term) = symbol { Some(*term) } else { None });
    let mut patterns: Vec<_> = classes.chain(schema.nothing).map(|class| [None, schema.is_a, Some(class)]).collect();
    let properties = signature
        .iter()
        .filter_map(|symbol| if let Symbol::Property(role) = symbol { Some(table.property(*role).term) } else { None });
    patterns.extend(
        properties.chain(schema.same_as).chain(schema.different_from).map(|property| [None, Some(property), None]),
    );
    patterns.retain(|pattern| pattern[1].is_some());
    patterns.sort_unstable();
    patterns.dedup();
    for pattern in patterns {
        let triples = first_matches(source, pattern, limit + 1);
        if loaded.facts.len() + triples.len() > limit {
            return Err(Unknown::TooLarge);
        }
        for batch in triples.chunks(4096) {
            budget.check()?;
            for &triple in batch {
                match schema.fact(table, source, triple) {
                    Some(fact) => loaded.facts.push((fact, Premise::Assertion(triple))),
                    None if loaded.gap.is_some() => {}
                    None => {
                        let [subject, property, object] = triple.map(|term| source.text(term));
                        loaded.gap = Some(format!(
                            "{subject} {property} {object} has a literal in place of a thing, or the reverse"
                        ));
                    }
                }
            }
        }
    }
    Ok(loaded)
}
