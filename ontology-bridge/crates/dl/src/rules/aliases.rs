//! Lazy unfolding. A class whose definition cannot be recognised would put a choice on every node that might meet
//! it. Where the definitions have no cycle, the class is instead a mere name for its definition.

use rustc_hash::FxHashMap;

use super::{Compiler, Why};
use crate::owl::axiom::Statement;
use crate::owl::concept::{Concept, Shape};

const MAX_DEPENDENCY_DEPTH: usize = 500;

#[derive(Clone, Copy)]
pub struct Alias {
    pub definition: Concept,
    /// Why the class implies its definition, and why the converse holds.
    pub whys: [Why; 2],
    pub is_datatype: bool,
}

enum Candidate {
    Waiting(Alias),
    Open,
    Settled,
}

impl Compiler<'_> {
    pub(super) fn choose_aliases<'s>(&mut self, statements: impl Iterator<Item = (u32, &'s Statement)>) {
        let is_class = |concept: Concept| concept.is_positive() && matches!(self.table.shape(concept), Shape::Class(_));
        let mut inclusions = FxHashMap::default();
        let mut found = Vec::new();
        for (id, statement) in statements {
            match *statement {
                Statement::Sub(sub, sup) if sub != sup => {
                    inclusions.insert((sub, sup), id);
                    let Some(&converse) = inclusions.get(&(sup, sub)) else { continue };
                    for (class, definition, ids) in [(sub, sup, [id, converse]), (sup, sub, [converse, id])] {
                        if is_class(class) {
                            found.push((class, Alias { definition, whys: ids.map(Why::Axiom), is_datatype: false }));
                        }
                    }
                }
                Statement::Define(datatype, definition) => {
                    found.push((datatype, Alias { definition, whys: [Why::Axiom(id); 2], is_datatype: true }));
                }
                _ => {}
            }
        }
        found.sort_by_key(|(_, alias)| is_class(alias.definition));
        let mut candidates = FxHashMap::default();
        for &(class, alias) in &found {
            candidates.entry(class).or_insert(Candidate::Waiting(alias));
        }
        for &(class, _) in &found {
            self.settle(class, &mut candidates, 0);
        }
        for (class, alias) in found {
            match self.program.aliases.get(&class) {
                Some(chosen) if chosen.definition == alias.definition => self.unfold(class, alias),
                _ if let (true, Why::Axiom(id)) = (alias.is_datatype, alias.whys[0]) => {
                    self.program.gaps.push((Some(id), "its datatype is defined twice, or in terms of itself"));
                }
                _ => {}
            }
        }
    }

    fn settle(&mut self, class: Concept, candidates: &mut FxHashMap<Concept, Candidate>, depth: usize) {
        let Some(state) = candidates.get_mut(&class) else { return };
        // Meeting an open class again means a cycle, which settles it as an ordinary class.
        let Candidate::Waiting(alias) = std::mem::replace(state, Candidate::Settled) else { return };
        if depth == MAX_DEPENDENCY_DEPTH {
            return;
        }
        *state = Candidate::Open;
        let mut used = Vec::new();
        self.table.walk(alias.definition, &mut |inner, shape| {
            if let Shape::Class(_) = shape {
                used.push(inner.positive());
            }
        });
        used.into_iter().for_each(|other| self.settle(other, candidates, depth + 1));
        let acyclic = matches!(candidates.insert(class, Candidate::Settled), Some(Candidate::Open));
        if acyclic && (alias.is_datatype || self.guard(alias.definition) != alias.definition) {
            self.program.aliases.insert(class, alias);
            // Remembered now, so that a long run of definitions is never followed recursively.
            self.guard(class);
            self.guard(!class);
        }
    }

    fn unfold(&mut self, class: Concept, alias: Alias) {
        if !self.info(class).on_required.is_empty() {
            return;
        }
        self.when_required(class, &[alias.definition], alias.whys[0]);
        self.when_required(!class, &[!alias.definition], alias.whys[1]);
        if !alias.is_datatype {
            let guard = self.guard(class);
            self.recognise(guard);
            self.program.unfolded.push((class, guard));
        }
    }

    pub(super) fn defines_alias(&self, sub: Concept, sup: Concept) -> bool {
        let defines =
            |class, definition| self.program.aliases.get(&class).is_some_and(|alias| alias.definition == definition);
        defines(sub, sup) || defines(sup, sub)
    }
}
