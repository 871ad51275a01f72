use rustc_hash::{FxHashMap, FxHashSet};

use super::join::{World, every_atom};
use super::lists::list_rules;
use super::rule::{Atom, Bindings, Rule, Slot, Test, UNBOUND, fill, unify};
use super::templates::{TEMPLATES, thing_rules};
use crate::store::{Mark, Marked, Terms, View};
use crate::vocab::{self, SAME_AS, THING, TYPE};
use crate::{ANY, Id, Triple};

/// Atoms, as a rule's number and a place in its body, by the property and object that a triple needs to fit them.
#[derive(Default)]
pub struct Atoms {
    keyed: FxHashMap<[Id; 2], Vec<(u32, u8)>>,
    /// Atoms of the equality rules, which any triple fits.
    open: Vec<(u32, u8)>,
}

impl Atoms {
    fn add(&mut self, atom: &Atom, rule: usize, place: usize) {
        let [_, property, object] = fill(atom, &UNBOUND);
        let atoms = if property == ANY { &mut self.open } else { self.keyed.entry([property, object]).or_default() };
        atoms.push((rule as u32, place as u8));
    }

    #[inline]
    pub fn fitting(&self, [_, property, object]: Triple, equality: bool) -> impl Iterator<Item = (u32, u8)> {
        let keyed = |object| self.keyed.get(&[property, object]).map_or(&[][..], Vec::as_slice);
        keyed(object).iter().chain(keyed(ANY)).chain(if equality { &self.open[..] } else { &[] }).copied()
    }
}

/// A rule's name, body, head and first axiom.
type Identity = (&'static str, Vec<Atom>, Option<Atom>, Option<Triple>);

/// The rules for one schema.
#[derive(Default)]
pub struct Program {
    pub(super) rules: Vec<Rule>,
    pub(super) inferring: Atoms,
    pub(super) clashing: Atoms,
    pub(super) heads: Atoms,
    known: FxHashSet<Identity>,
}

/// Whether a new triple may call for new rules.
pub fn shapes_rules((triple, mark): &Marked) -> bool {
    vocab::is_axiom(*triple) && !mark.has(Mark::SUMMARY) && !(triple[1] == TYPE && is_declaration(triple[2]))
}

fn is_declaration(class: Id) -> bool {
    use vocab::*;
    matches!(class, NAMED_INDIVIDUAL | CLASS | RDFS_CLASS | PROPERTY | ONTOLOGY | LITERAL)
}

impl Program {
    pub fn of(view: View, terms: &Terms) -> Self {
        let mut program = Self::default();
        program.extend(&World::strict(view, terms));
        program
    }

    /// Adds the rules that the schema now calls for, after those that are here.
    pub(super) fn extend(&mut self, world: &World) {
        let mut rules = Vec::new();
        for template in TEMPLATES.iter() {
            let schema = &template.schema;
            let admit = |_, triple| !world.has_flag(triple, Mark::SUMMARY);
            world.join(schema, every_atom(schema), &UNBOUND, &admit, &mut |bindings| {
                let axioms = schema.iter().map(|atom| fill(atom, bindings)).collect();
                rules.extend(settle_guards(world, template.rule.specialised(bindings, axioms)));
                true
            });
        }
        list_rules(world.view, &mut rules);
        let is_thing = |atom: &Atom| atom[1..] == [Slot::Term(TYPE), Slot::Term(THING)];
        if rules.iter().any(|rule| rule.body.iter().any(is_thing) && !rule.name.starts_with("cls-maxq")) {
            rules.extend(thing_rules());
        }
        rules.into_iter().for_each(|rule| self.add(rule));
    }

    fn add(&mut self, rule: Rule) {
        let idle = rule.head.is_some_and(|head| rule.body.contains(&head));
        if idle || !self.known.insert((rule.name, rule.body.clone(), rule.head, rule.axioms.first().copied())) {
            return;
        }
        let number = self.rules.len();
        // A list's exclusions are symmetric, so their first atoms are enough.
        let triggers = if rule.members.is_some() { 1 } else { rule.body.len() };
        for (place, atom) in rule.body.iter().enumerate().take(triggers) {
            if rule.head.is_some() { &mut self.inferring } else { &mut self.clashing }.add(atom, number, place);
        }
        if let Some(head) = &rule.head {
            self.heads.add(head, number, 0);
        }
        self.rules.push(rule);
    }

    /// Finds each use of a rule in which a triple takes part. Returns false as soon as `found` does.
    #[inline]
    pub(super) fn trigger(
        &self,
        atoms: &Atoms,
        world: &World,
        triple: Triple,
        options: Triggering,
        mut found: impl FnMut(&Rule, &Bindings) -> bool,
    ) -> bool {
        atoms.fitting(triple, options.equality).all(|(number, place)| {
            let (rule, mut bindings) = (&self.rules[number as usize], UNBOUND);
            let linear = options.skip_shortcuts && rule.flags & Mark::SHORTCUT != 0;
            let admit = |at: usize, triple| !(linear && at == 0 && world.has_flag(triple, Mark::SHORTCUT));
            let open = every_atom(&rule.body) & !(1 << place);
            !(unify(&rule.body[place as usize], triple, &mut bindings) && admit(place as usize, triple))
                || world.apply(rule, open, &bindings, &admit, |bindings| found(rule, bindings))
        })
    }
}

#[derive(Clone, Copy)]
pub struct Triggering {
    /// There is an `owl:sameAs` somewhere. Without one, the equality rules are not even tried.
    pub equality: bool,
    /// Transitive closure grows by one stated step at a time, which saves a factor of the path's length.
    pub skip_shortcuts: bool,
}

impl Triggering {
    pub fn over(view: View) -> Self {
        Self { equality: view.any([ANY, SAME_AS, ANY]), skip_shortcuts: true }
    }

    pub fn notice(&mut self, added: &[Marked]) {
        self.equality = self.equality || added.iter().any(|(triple, _)| triple[1] == SAME_AS);
    }
}

/// Decides the guards that the schema alone settles. None if one of them fails.
fn settle_guards(world: &World, mut rule: Rule) -> Option<Rule> {
    let is_settled = |guard: &(Test, Slot, Slot)| matches!(guard, (_, Slot::Term(_), Slot::Term(_)));
    let holds = rule.guards.iter().filter(|guard| is_settled(guard)).all(|guard| world.passes(&rule, guard, &UNBOUND));
    rule.guards.retain(|guard| !is_settled(guard));
    holds.then_some(rule)
}
