//! Turns what is to be proved into hypotheses, each of which must be refuted.

use rustc_hash::FxHashSet;

use super::axiom::{Fact, Statement};
use super::concept::{Concept, Name, Role, Sort, Table};
use super::document::Document;
use super::expression::{MAX_DEPTH, RESERVED};
use super::reader::{Outcome, Reader};
use super::sorts::Sorts;
use super::words::{Word, is_blank};
use crate::{Claim, Kind, Source, Triple};

pub type Hypothesis = Vec<Fact>;

const TANGLED: &str = "its blank nodes do not form a tree";

fn fresh(index: usize, sort: Sort) -> Name {
    Name::Fresh(index as u32, sort)
}

/// The ways in which a statement could be false.
fn counterexamples(table: &mut Table, statement: Statement) -> Outcome<Vec<Hypothesis>> {
    let start = fresh(0, Sort::Anonymous);
    let end =
        |table: &Table, index, role, sort| fresh(index, if table.property(role).data { Sort::Data } else { sort });
    Ok(vec![match statement {
        Statement::Sub(sub, sup) => vec![Fact::Member(start.clone(), sub), Fact::Member(start, !sup)],
        Statement::Define(..) => return Err("a datatype definition cannot be a conclusion"),
        Statement::Chain(path, sup) => {
            let mut facts = Vec::new();
            let mut last = start.clone();
            for (index, role) in path.into_iter().enumerate() {
                let next = end(table, index + 1, role, Sort::Anonymous);
                facts.push(Fact::Edge(role, std::mem::replace(&mut last, next.clone()), next));
            }
            facts.push(Fact::Member(start, !table.has_value(sup, last)));
            facts
        }
        Statement::Apart(one, other) => {
            [one, other].map(|role| Fact::Edge(role, start.clone(), end(table, 1, role, Sort::Anonymous))).to_vec()
        }
        Statement::Key(class, roles) => {
            let twins = [fresh(0, Sort::Named), fresh(1, Sort::Named)];
            let mut facts = vec![Fact::Member(twins[0].clone(), !table.one(twins[1].clone()))];
            for twin in twins {
                let shared = roles.iter().enumerate();
                facts
                    .extend(shared.map(|(index, &role)| {
                        Fact::Edge(role, twin.clone(), end(table, index + 2, role, Sort::Named))
                    }));
                facts.push(Fact::Member(twin, class));
            }
            facts
        }
        Statement::Fact(Fact::Member(name, class)) => vec![Fact::Member(name, !class)],
        Statement::Fact(Fact::Edge(role, from, to)) => vec![Fact::Member(from, !table.has_value(role, to))],
        Statement::Fact(Fact::Same(one, other)) => vec![Fact::Member(one, !table.one(other))],
        Statement::Fact(Fact::Different(names)) => {
            let pairs = (0..names.len()).flat_map(|one| (one + 1..names.len()).map(move |other| (one, other)));
            return Ok(pairs.map(|(one, other)| vec![Fact::Same(names[one].clone(), names[other].clone())]).collect());
        }
    }])
}

fn all_counterexamples(table: &mut Table, statements: Vec<Statement>) -> Outcome<Vec<Hypothesis>> {
    let each: Outcome<Vec<_>> = statements.into_iter().map(|statement| counterexamples(table, statement)).collect();
    Ok(each?.concat())
}

/// A claim's blank nodes are the graph's own, and an annotation is claimed like any other edge.
fn claimed(table: &mut Table, sorts: &mut Sorts, graph: &dyn Source, claim: &Claim) -> Outcome<Vec<Statement>> {
    let document = Document::new(table, graph, &[claim.triple]);
    let triple = document.triples[0];
    let annotation = sorts.is_annotation(&document, triple[1]);
    let mut reader = Reader::new(&document, table, sorts);
    let mut statements =
        if annotation { vec![Statement::Fact(reader.edge(triple)?)] } else { reader.axiom(triple)?.statements };
    match (claim.kind, &statements[..]) {
        (_, []) => return Err("it is not a logical statement"),
        (Kind::Sole, [Statement::Fact(Fact::Edge(role, from, to))]) => {
            let only = table.one(to.clone());
            statements.push(Statement::Fact(Fact::Member(from.clone(), table.all(*role, only))));
        }
        (Kind::Sole, _) => return Err("only a property can have a sole value"),
        _ => {}
    }
    Ok(statements)
}

fn as_facts(statements: Vec<Statement>) -> Outcome<Hypothesis> {
    let fact =
        |statement| if let Statement::Fact(fact) = statement { Ok(fact) } else { Err("an axiom cannot be supposed") };
    statements.into_iter().map(fact).collect()
}

/// What must be refuted to prove a claim.
pub fn against_claim(
    table: &mut Table,
    sorts: &mut Sorts,
    graph: &dyn Source,
    claim: &Claim,
) -> Outcome<Vec<Hypothesis>> {
    let statements = claimed(table, sorts, graph, claim)?;
    if claim.kind == Kind::Fails { Ok(vec![as_facts(statements)?]) } else { all_counterexamples(table, statements) }
}

/// What holds if a claim is true.
pub fn supposing(table: &mut Table, sorts: &mut Sorts, graph: &dyn Source, claim: &Claim) -> Outcome<Hypothesis> {
    let statements = claimed(table, sorts, graph, claim)?;
    if claim.kind != Kind::Fails {
        return as_facts(statements);
    }
    <[_; 1]>::try_from(all_counterexamples(table, statements)?).map(|[only]| only).or(Err("its denial is not a fact"))
}

/// A conclusion's blank nodes say that something exists.
pub fn against_conclusion(
    table: &mut Table,
    sorts: &mut Sorts,
    graph: &dyn Source,
    document: &Document,
) -> Outcome<Vec<Hypothesis>> {
    sorts.learn(document);
    let mut reader = Reader::new(document, table, sorts);
    let (mut statements, mut open, mut parts) = (Vec::new(), Vec::new(), FxHashSet::default());
    for &triple in &document.triples {
        let axiom = reader.axiom(triple)?;
        parts.extend(axiom.triples.into_iter().skip(1));
        for statement in axiom.statements {
            match statement {
                Statement::Fact(fact) if fact.names().into_iter().any(is_unknown) => open.push(Some(fact)),
                other => statements.push(other),
            }
        }
    }
    let is_stray = |triple: &Triple| {
        let is_part = Word::of(document.text(triple[1])).is_some_and(Word::is_part);
        is_part && !is_blank(document.text(triple[0])) && !parts.contains(triple)
    };
    if document.triples.iter().any(is_stray) {
        return Err(RESERVED);
    }
    let mut forest = Forest { table, open, entered: FxHashSet::default() };
    for index in 0..forest.open.len() {
        let Some(fact) = &forest.open[index] else { continue };
        let root = fact.names()[0].clone();
        let tree = match fact {
            Fact::Edge(role, _, to) if !is_unknown(&root) => {
                let (role, to) = (*role, to.clone());
                forest.open[index] = None;
                Fact::Member(root, forest.leading_to(role, to, 0)?)
            }
            _ => {
                let everything = forest.table.builtin_role(graph, Word::TopObject);
                Fact::Member(fresh(0, Sort::Anonymous), forest.leading_to(everything, root, 0)?)
            }
        };
        if forest.open[index].is_some() {
            return Err(TANGLED);
        }
        statements.push(Statement::Fact(tree));
    }
    all_counterexamples(table, statements)
}

fn is_unknown(name: &Name) -> bool {
    matches!(name, Name::Thing(_, Sort::Anonymous))
}

/// Facts about blank nodes, which are used up as they are rolled into class expressions.
struct Forest<'a> {
    table: &'a mut Table,
    open: Vec<Option<Fact>>,
    entered: FxHashSet<Name>,
}

impl Forest<'_> {
    fn leading_to(&mut self, role: Role, node: Name, depth: usize) -> Outcome<Concept> {
        if !is_unknown(&node) {
            return Ok(self.table.has_value(role, node));
        }
        if !self.entered.insert(node.clone()) || depth == MAX_DEPTH {
            return Err(TANGLED);
        }
        let mut parts = Vec::new();
        for index in 0..self.open.len() {
            parts.push(match self.open[index].take_if(|fact| fact.names().contains(&&node)) {
                None => continue,
                Some(Fact::Member(_, class)) => class,
                Some(Fact::Edge(role, from, to)) if from == node => self.leading_to(role, to, depth + 1)?,
                Some(Fact::Edge(role, from, _)) => self.leading_to(role.inverse(), from, depth + 1)?,
                Some(_) => return Err("it equates or separates blank nodes"),
            });
        }
        let filler = self.table.and(parts);
        Ok(self.table.some(role, filler))
    }
}
