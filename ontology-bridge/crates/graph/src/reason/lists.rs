//! The rules of OWL 2 RL that read a list.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::rule::Slot::{Term, Variable};
use super::rule::{Atom, MAX_ATOMS, MAX_VARIABLES, Rule, Slot, Test};
use crate::store::{Mark, View};
use crate::vocab::*;
use crate::{ANY, Id, Triple};

pub const LIST_PROPERTIES: [Id; 8] =
    [INTERSECTION_OF, UNION_OF, DISJOINT_UNION_OF, ONE_OF, CHAIN, HAS_KEY, MEMBERS, DISTINCT_MEMBERS];

/// The longest property chain or key.
pub const MAX_PROPERTIES: usize = MAX_VARIABLES - 2;

const X: Slot = Variable(0);
const Y: Slot = Variable(1);
const Z: Slot = Variable(2);

/// A list's members, and its cells' triples. None if it is cut short or runs in a circle.
pub fn list(view: View, mut cell: Id) -> Option<(Vec<Id>, Vec<Triple>)> {
    let (mut members, mut cells, mut seen) = (Vec::new(), Vec::new(), FxHashSet::default());
    while cell != NIL {
        let (first, rest) = (view.object(cell, FIRST)?, view.object(cell, REST)?);
        seen.insert(cell).then_some(())?;
        members.push(first);
        cells.extend([[cell, FIRST, first], [cell, REST, rest]]);
        cell = rest;
    }
    Some((members, cells))
}

fn is_a(thing: Slot, class: Id) -> Atom {
    [thing, Term(TYPE), Term(class)]
}

struct Axiom<'a> {
    subject: Id,
    members: Vec<Id>,
    triples: Arc<[Triple]>,
    rules: &'a mut Vec<Rule>,
}

impl Axiom<'_> {
    fn rule(&mut self, name: &'static str, body: Vec<Atom>, head: Option<Atom>) -> &mut Rule {
        let axioms = self.triples.clone();
        self.rules.push(Rule { name, axioms, body, guards: Vec::new(), head, flags: 0, members: None });
        self.rules.last_mut().expect("it was just pushed")
    }

    fn subclass(&mut self, name: &'static str, lower: Id, upper: Id) {
        self.rule(name, Vec::new(), Some([lower, SUB_CLASS, upper].map(Term))).flags = Mark::SUMMARY;
    }

    fn intersection(&mut self) {
        let (class, members) = (self.subject, self.members.clone());
        if (1..=MAX_ATOMS).contains(&members.len()) {
            self.rule("cls-int1", members.iter().map(|&member| is_a(X, member)).collect(), Some(is_a(X, class)));
        }
        for member in members {
            self.rule("cls-int2", vec![is_a(X, class)], Some(is_a(X, member)));
            self.subclass("scm-int", class, member);
        }
    }

    fn union(&mut self) {
        for member in self.members.clone() {
            let class = self.subject;
            self.rule("cls-uni", vec![is_a(X, member)], Some(is_a(X, class)));
            self.subclass("scm-uni", member, class);
        }
    }

    /// No two members may both fit: one rule for each member, however long the list is.
    fn exclusive(&mut self, name: &'static str, body: impl Fn(Slot, Slot) -> Vec<Atom>) {
        let mut listed = FxHashSet::default();
        for member in self.members.clone() {
            if !listed.insert(member) {
                let mut twice = body(Term(member), Term(member));
                twice.retain(|atom| atom[1] != Term(SAME_AS));
                self.rule(if twice.is_empty() { "eq-diff3" } else { name }, twice, None);
            }
        }
        let listed = Arc::new(listed);
        for &member in listed.iter() {
            let rule = self.rule(name, body(Term(member), Z), None);
            rule.guards = vec![(Test::Unlike, Term(member), Z), (Test::Listed, Z, Z)];
            rule.members = Some(listed.clone());
        }
    }

    fn disjoint_classes(&mut self, name: &'static str) {
        self.exclusive(name, |one, other| vec![[X, Term(TYPE), one], [X, Term(TYPE), other]]);
    }

    fn chain(&mut self) {
        let link = |(&property, at): (&Id, u8)| [Variable(at), Term(property), Variable(at + 1)];
        let head = [X, Term(self.subject), Variable(self.members.len() as u8)];
        self.rule("prp-spo2", self.members.iter().zip(0..).map(link).collect(), Some(head));
    }

    fn key(&mut self) {
        let mut body = vec![is_a(X, self.subject), is_a(Y, self.subject)];
        for (&property, at) in self.members.iter().zip(2..) {
            body.extend([[X, Term(property), Variable(at)], [Y, Term(property), Variable(at)]]);
        }
        // A key speaks of named things only.
        self.rule("prp-key", body, Some([X, Term(SAME_AS), Y])).guards = vec![(Test::Apart, X, Y)];
    }
}

pub fn list_rules(view: View, rules: &mut Vec<Rule>) {
    for triple @ [subject, property, start] in LIST_PROPERTIES.iter().flat_map(|&p| view.all([ANY, p, ANY])) {
        let Some((members, cells)) = list(view, start) else { continue };
        let kinds = [ALL_DIFFERENT, ALL_DISJOINT_CLASSES, ALL_DISJOINT_PROPERTIES];
        let listing = matches!(property, MEMBERS | DISTINCT_MEMBERS);
        let kind = kinds.into_iter().find(|&kind| listing && view.has([subject, TYPE, kind]));
        let short = (1..=MAX_PROPERTIES).contains(&members.len());
        let triples = kind.map(|kind| [subject, TYPE, kind]).into_iter().chain([triple]).chain(cells).collect();
        let mut axiom = Axiom { subject, members, triples, rules };
        match (property, kind) {
            (INTERSECTION_OF, _) => axiom.intersection(),
            (UNION_OF, _) => axiom.union(),
            (DISJOINT_UNION_OF, _) => {
                axiom.union();
                axiom.disjoint_classes("cax-dju");
            }
            (ONE_OF, _) => {
                for member in axiom.members.clone() {
                    axiom.rule("cls-oo", Vec::new(), Some(is_a(Term(member), subject)));
                }
            }
            (CHAIN, _) if short => axiom.chain(),
            (HAS_KEY, _) if short => axiom.key(),
            (_, Some(ALL_DIFFERENT)) => axiom.exclusive("eq-diff2", |one, other| vec![[one, Term(SAME_AS), other]]),
            (MEMBERS, Some(ALL_DISJOINT_CLASSES)) => axiom.disjoint_classes("cax-adc"),
            (MEMBERS, Some(_)) => axiom.exclusive("prp-adp", |one, other| vec![[X, one, Y], [X, other, Y]]),
            _ => {}
        }
    }
}
