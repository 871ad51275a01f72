//! Consequence-based reasoning. One context stands for every element that starts from the same concepts, so nothing
//! is ever copied. All that it derives is entailed. It is complete for EL, and for Horn ontologies with inverse,
//! transitive and functional roles; a context that needs more is reported as inexact.

mod context;

use rustc_hash::FxHashMap;

use crate::owl::concept::{Concept, Role, Shape, TOP, Table};
use crate::rules::{PRESENT, Program, REQUIRED};
use crate::{Budget, Unknown};
use context::{Context, Link};

const MAX_CONTEXTS: usize = 4_000_000;

pub struct Saturation<'a> {
    table: &'a Table,
    program: &'a Program,
    contexts: Vec<Context>,
    by_core: FxHashMap<Box<[(Concept, u8)]>, u32>,
    above: FxHashMap<Role, Vec<Role>>,
    dirty: Vec<u32>,
}

impl<'a> Saturation<'a> {
    pub fn new(table: &'a Table, program: &'a Program) -> Self {
        Self {
            table,
            program,
            contexts: Vec::new(),
            by_core: FxHashMap::default(),
            above: FxHashMap::default(),
            dirty: Vec::new(),
        }
    }

    pub fn context(&self, id: u32) -> &Context {
        &self.contexts[id as usize]
    }

    /// The context for a sorted core. It and all that it links to are then final.
    pub fn saturate(&mut self, core: &[(Concept, u8)], budget: Budget) -> Result<u32, Unknown> {
        let first_new = self.contexts.len();
        let root = self.context_for(core);
        let mut steps = 0u32;
        while let Some(id) = self.dirty.pop() {
            self.update(id);
            steps += 1;
            if steps % 64 == 1 {
                budget.check()?;
            }
            if self.contexts.len() > MAX_CONTEXTS {
                return Err(Unknown::TooLarge);
            }
        }
        self.judge(first_new);
        Ok(root)
    }

    fn context_for(&mut self, core: &[(Concept, u8)]) -> u32 {
        if let Some(&id) = self.by_core.get(core) {
            return id;
        }
        let id = self.contexts.len() as u32;
        let mut context = Context::default();
        core.iter().chain(&[(TOP, REQUIRED)]).for_each(|&(concept, marks)| context.add(concept, marks));
        context.close(self.table, self.program);
        self.contexts.push(context);
        self.by_core.insert(core.into(), id);
        self.touch(id);
        id
    }

    fn touch(&mut self, id: u32) {
        if !std::mem::replace(&mut self.contexts[id as usize].dirty, true) {
            self.dirty.push(id);
        }
    }

    fn update(&mut self, id: u32) {
        let at = id as usize;
        let before = self.contexts[at].version();
        loop {
            let version = self.contexts[at].version();
            self.link_wants(at);
            self.contexts[at].merge_links();
            for index in 0..self.contexts[at].links.len() {
                if !self.contexts[at].unsatisfiable {
                    self.push_down(id, index);
                    self.pull_up(at, index);
                }
            }
            self.contexts[at].close(self.table, self.program);
            if self.contexts[at].version() == version {
                break;
            }
        }
        self.contexts[at].dirty = false;
        if self.contexts[at].version() != before {
            for index in 0..self.contexts[at].sources.len() {
                self.touch(self.contexts[at].sources[index]);
            }
        }
    }

    fn link_wants(&mut self, at: usize) {
        let context = &mut self.contexts[at];
        while let Some(want) = context.wants.pop() {
            let &Shape::AtMost(most, role, filler) = self.table.shape(want) else { continue };
            let roles = self.above.entry(role).or_insert_with(|| self.program.roles.above(role));
            context.links.push(Link::new(roles.clone(), filler, most.saturating_add(1)));
            context.link_changes += 1;
        }
    }

    /// Points a link at the context for all that this one says of its neighbour.
    fn push_down(&mut self, id: u32, index: usize) {
        let context = &mut self.contexts[id as usize];
        let mut link = std::mem::take(&mut context.links[index]);
        let mut changed = link.target.is_none();
        if changed {
            for role in link.roles.clone() {
                if let Some(has_edge) = self.program.roles.get(role).has_edge {
                    context.add(has_edge, PRESENT);
                }
                if let Some(has_edge) = self.program.roles.get(role.inverse()).has_edge {
                    link.add(has_edge, PRESENT);
                }
            }
        }
        for send in &context.sends[link.pushed..] {
            changed |= link.roles.contains(&send.role) && link.add(send.concept, send.marks);
        }
        link.pushed = context.sends.len();
        if changed {
            context.link_changes += 1;
            let target =
                if self.table.property(link.roles[0]).data { None } else { Some(self.context_for(&link.core)) };
            if let Some(target) = target {
                self.contexts[target as usize].sources.push(id);
            }
            (link.target, link.pulled) = (Some(target), 0);
        }
        self.contexts[id as usize].links[index] = link;
    }

    /// Takes what the neighbour says of this context.
    fn pull_up(&mut self, at: usize, index: usize) {
        let link = &self.contexts[at].links[index];
        let Some(Some(target)) = link.target else { return };
        let target = &self.contexts[target as usize];
        let leads_back = |role: Role| link.roles.contains(&role.inverse());
        let sent = target.sends[link.pulled..].iter().filter(|send| leads_back(send.role));
        let mut facts: Vec<_> = sent.map(|send| (send.concept, send.marks)).collect();
        let mut roles = Vec::new();
        // Along a functional role that leads back here, the neighbour's own neighbour is this very element.
        for &functional in target.functional.iter().filter(|&&role| leads_back(role)) {
            for onward in target.links.iter().filter(|onward| onward.roles.contains(&functional)) {
                facts.extend(&onward.core);
                roles.extend(onward.roles.iter().filter(|&&role| !leads_back(role)).map(|role| role.inverse()));
            }
        }
        let (pulled, unsatisfiable) = (target.sends.len(), target.unsatisfiable);
        let context = &mut self.contexts[at];
        context.unsatisfiable |= unsatisfiable;
        facts.into_iter().for_each(|(concept, marks)| context.add(concept, marks));
        context.links[index].pulled = pulled;
        if !roles.is_empty() {
            context.links[index].widen(&roles);
            context.link_changes += 1;
        }
    }

    /// A context is exact if it is so locally, and all that it links to are.
    fn judge(&mut self, first_new: usize) {
        let mut spreading = Vec::new();
        for id in first_new..self.contexts.len() {
            let context = &self.contexts[id];
            let mut older =
                context.links.iter().filter_map(|link| link.target?).filter(|&target| (target as usize) < first_new);
            let exact = older.all(|target| self.context(target).exact) && self.is_locally_exact(context);
            self.contexts[id].exact = exact;
            spreading.extend((!exact).then_some(id as u32));
        }
        while let Some(id) = spreading.pop() {
            for source in std::mem::take(&mut self.contexts[id as usize].sources) {
                let context = &mut self.contexts[source as usize];
                if context.exact && context.links.iter().any(|link| link.target == Some(Some(id))) {
                    context.exact = false;
                    spreading.push(source);
                }
            }
        }
    }

    fn is_locally_exact(&self, context: &Context) -> bool {
        let fits = |link: &Link| {
            let apart = link.roles.iter().flat_map(|&role| &self.program.roles.get(role).apart);
            let Some(Some(target)) = link.target else { return self.is_free_value(link) && apart.count() == 0 };
            let back: Vec<_> = link.roles.iter().map(|role| role.inverse()).collect();
            { apart }.all(|(other, _)| !link.roles.contains(other))
                && self.contexts[target as usize].keeps_bounds(&back)
        };
        self.program.universal.is_none()
            && !context.beyond_horn()
            && context.keeps_bounds(&[])
            && context.links.iter().all(fits)
    }

    /// A single data value under one plain datatype at most, of which there always is one.
    fn is_free_value(&self, link: &Link) -> bool {
        let is_datatype =
            |concept: Concept| concept.is_positive() && matches!(self.table.shape(concept), Shape::Data(_, None));
        let constraints: Vec<_> =
            link.core.iter().map(|&(concept, _)| concept).filter(|&concept| concept != TOP).collect();
        link.count == 1 && constraints.len() <= 1 && constraints.into_iter().all(is_datatype)
    }
}
