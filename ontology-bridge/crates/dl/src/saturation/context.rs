//! One context of the saturation: a label closed under the rules, and links to the neighbours that it needs.

use rustc_hash::FxHashMap;

use crate::owl::concept::{Concept, Role, Shape, TOP, Table};
use crate::rules::{EXPANDED, PRESENT, Program, REQUIRED, Send};

#[derive(Default)]
pub struct Link {
    /// Closed under the role hierarchy.
    pub roles: Vec<Role>,
    /// What the neighbour starts from, sorted.
    pub core: Vec<(Concept, u8)>,
    pub count: u32,
    /// None until it is resolved. A data value has no context.
    pub target: Option<Option<u32>>,
    /// How many sends of this context, and of the target, have crossed it.
    pub pushed: usize,
    pub pulled: usize,
}

impl Link {
    pub fn new(roles: Vec<Role>, filler: Concept, count: u32) -> Self {
        Self { roles, core: vec![(filler, REQUIRED)], count, ..Self::default() }
    }

    /// True if it is news.
    pub fn add(&mut self, concept: Concept, marks: u8) -> bool {
        let at = self.core.binary_search_by_key(&concept, |&(known, _)| known).unwrap_or_else(|at| {
            self.core.insert(at, (concept, 0));
            at
        });
        let news = marks & !self.core[at].1 != 0;
        self.core[at].1 |= marks;
        news
    }

    pub fn widen(&mut self, roles: &[Role]) {
        for role in roles {
            if !self.roles.contains(role) {
                self.roles.push(*role);
            }
        }
        (self.target, self.pushed) = (None, 0);
    }
}

#[derive(Default)]
pub struct Context {
    pub label: FxHashMap<Concept, u8>,
    pub unsatisfiable: bool,
    pub sends: Vec<Send>,
    /// Existential restrictions that have no link yet.
    pub wants: Vec<Concept>,
    pub links: Vec<Link>,
    pub link_changes: usize,
    pub functional: Vec<Role>,
    /// The contexts that link, or once linked, to it.
    pub sources: Vec<u32>,
    pub dirty: bool,
    /// Unless it is unsatisfiable, its label is that of an element in some model.
    pub exact: bool,
    additions: usize,
    pending: Vec<(Concept, u8)>,
    /// At-most restrictions other than functionality, with their qualifiers left out.
    bounds: Vec<(Role, u32)>,
    open_choices: Vec<u32>,
    has_nominal_or_loop: bool,
}

impl Context {
    pub fn version(&self) -> (usize, usize, bool) {
        (self.additions, self.link_changes, self.unsatisfiable)
    }

    pub fn has(&self, concept: Concept) -> bool {
        self.label.contains_key(&concept)
    }

    pub fn beyond_horn(&self) -> bool {
        self.has_nominal_or_loop || !self.open_choices.is_empty()
    }

    pub fn add(&mut self, concept: Concept, marks: u8) {
        let known = self.label.entry(concept).or_default();
        let added = marks & !*known;
        if added != 0 {
            *known |= added;
            self.additions += 1;
            self.pending.push((concept, added));
        }
    }

    pub fn close(&mut self, table: &Table, program: &Program) {
        loop {
            while let Some((concept, marks)) = self.pending.pop() {
                self.apply(table, program, concept, marks);
            }
            let mut choices = std::mem::take(&mut self.open_choices);
            choices.retain(|&rule| !self.settle(program.rules[rule as usize].heads()));
            self.open_choices = choices;
            if self.pending.is_empty() {
                return;
            }
        }
    }

    fn apply(&mut self, table: &Table, program: &Program, concept: Concept, marks: u8) {
        let info = program.info(concept);
        if marks & PRESENT != 0 {
            self.unsatisfiable |= self.has(!concept);
            info.on_present.iter().for_each(|&rule| self.fire(program, rule, concept));
            self.sends.extend(&info.sends_when_present);
        }
        if marks & EXPANDED == 0 {
            return;
        }
        info.on_required.iter().for_each(|&rule| self.fire(program, rule, concept));
        self.sends.extend(info.sends_when_required);
        match (table.shape(concept), concept.is_positive()) {
            (Shape::AtMost(..), false) => self.wants.push(concept),
            (&Shape::AtMost(1, role, TOP), true) => self.functional.push(role),
            (&Shape::AtMost(limit @ 1.., role, _), true) => self.bounds.push((role, limit)),
            (Shape::One(_) | Shape::Loop(_), true) => self.has_nominal_or_loop = true,
            _ => {}
        }
    }

    fn fire(&mut self, program: &Program, id: u32, trigger: Concept) {
        let rule = &program.rules[id as usize];
        if rule.triggers().iter().all(|&needed| needed == trigger || self.has(needed)) {
            match *rule.heads() {
                [head] => self.add(head, rule.marks),
                _ => self.open_choices.push(id),
            }
        }
    }

    /// True if the label leaves no choice among the options.
    fn settle(&mut self, options: &[Concept]) -> bool {
        let mut open = options.iter().copied().filter(|&option| !self.has(!option));
        match (options.iter().copied().find(|&option| self.has(option)), open.next(), open.next()) {
            (Some(option), ..) | (_, Some(option), None) => self.add(option, REQUIRED),
            (_, None, _) => self.unsatisfiable = true,
            _ => return false,
        }
        true
    }

    /// Neighbours by one functional role are one neighbour.
    pub fn merge_links(&mut self) {
        for &role in &self.functional {
            let Some(first) = self.links.iter().position(|link| link.roles.contains(&role)) else { continue };
            self.unsatisfiable |= self.links[first].count > 1;
            while let Some(other) =
                self.links.iter().rposition(|link| link.roles.contains(&role)).filter(|&other| other != first)
            {
                let lost = self.links.swap_remove(other);
                self.unsatisfiable |= lost.count > 1;
                self.links[first].widen(&lost.roles);
                for (concept, marks) in lost.core {
                    self.links[first].add(concept, marks);
                }
                self.link_changes += 1;
            }
        }
    }

    /// Whether it needs no merges, given one more neighbour by the roles `back`.
    pub fn keeps_bounds(&self, back: &[Role]) -> bool {
        self.bounds.iter().all(|(role, limit)| {
            let linked = self.links.iter().filter(|link| link.roles.contains(role)).map(|link| u64::from(link.count));
            linked.sum::<u64>() + u64::from(back.contains(role)) <= u64::from(*limit)
        })
    }
}
