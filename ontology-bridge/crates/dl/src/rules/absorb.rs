//! Absorption: an inclusion is a disjunction that holds everywhere, and it is made to fire only where it could fail.

use super::{Compiler, REQUIRED, Why};
use crate::owl::concept::{BOTTOM, Concept, Name, Shape, Sort, TOP};

impl Compiler<'_> {
    pub(super) fn absorb(&mut self, sub: Concept, sup: Concept, why: Why) {
        self.absorb_clause(&[!sub, sup], why);
    }

    fn absorb_clause(&mut self, clause: &[Concept], why: Why) {
        let mut options = Vec::new();
        clause.iter().for_each(|&option| self.flatten(option, &mut options));
        options.sort_unstable();
        options.dedup();
        if options.contains(&TOP) || options.windows(2).any(|pair| pair[0] == !pair[1]) {
            return;
        }
        let (mut conditions, mut heads, mut guards) = (Vec::new(), Vec::new(), Vec::new());
        options.retain(|&option| {
            let atomic =
                matches!(self.table.shape(option), Shape::Class(_) | Shape::One(_)) && self.guard(!option) == !option;
            conditions.extend(atomic.then_some(!option));
            !atomic
        });
        if options.len() == 1 && !conditions.is_empty() {
            return self.when_present(&options, &conditions, &[], why, REQUIRED);
        }
        for option in options {
            match self.guard(!option) {
                guard if guard == !option => conditions.push(guard),
                guard => {
                    heads.push(option);
                    guards.extend((guard != TOP).then_some(guard));
                }
            }
        }
        if conditions.is_empty() && guards.is_empty() {
            let conjunctions: Vec<_> =
                (0..heads.len()).filter(|&at| matches!(self.table.shape(heads[at]), Shape::And(_))).collect();
            if let [at] = conjunctions[..]
                && let Shape::And(parts) = self.table.shape(heads[at]).clone()
            {
                for part in parts {
                    heads[at] = part;
                    self.absorb_clause(&heads, why);
                }
                return;
            }
            heads.extend(heads.is_empty().then_some(BOTTOM));
        }
        self.order(&mut heads);
        self.when_present(&heads, &conditions, &guards, why, REQUIRED);
    }

    fn flatten(&self, option: Concept, options: &mut Vec<Concept>) {
        match self.table.shape(option) {
            Shape::And(parts) if !option.is_positive() => parts.iter().for_each(|&part| self.flatten(!part, options)),
            _ => options.push(option),
        }
    }

    /// Puts first the options that add least to a model.
    pub(super) fn order(&self, options: &mut [Concept]) {
        options.sort_by_key(|&option| match (self.table.shape(option), option.is_positive()) {
            (Shape::Class(_), _) if self.program.aliases.contains_key(&option.positive()) => {
                2 + u32::from(option.is_positive())
            }
            (Shape::AtMost(..), true) => 1,
            (&Shape::AtMost(count, ..), false) => 4 + count.min(1),
            (Shape::And(_), _) | (_, true) => 3,
            (_, false) => 0,
        });
    }

    /// A recognisable concept that holds wherever this one does: the concept itself, if it is recognisable.
    pub(super) fn guard(&mut self, concept: Concept) -> Concept {
        if let Some(guard) = self.program.info(concept).guard {
            return guard;
        }
        let positive = concept.is_positive();
        let guard =
            match self.table.shape(concept).clone() {
                Shape::Class(_) if let Some(alias) = self.program.aliases.get(&concept.positive()) => {
                    if alias.is_datatype { TOP } else { self.guard(alias.definition.negated_if(!positive)) }
                }
                Shape::One(Name::Literal(_) | Name::Fresh(_, Sort::Data)) => TOP,
                Shape::Class(_) | Shape::One(_) | Shape::Loop(_) if positive => concept,
                Shape::And(parts) => {
                    let parts: Vec<_> = parts.iter().map(|part| part.negated_if(!positive)).collect();
                    let guards: Vec<_> = parts.iter().map(|&part| self.guard(part)).collect();
                    match positive {
                        _ if guards == parts => concept,
                        true => self.table.and(guards.into_iter().filter(|&guard| guard != TOP)),
                        false if guards.contains(&TOP) => TOP,
                        false => self.table.or(guards),
                    }
                }
                Shape::AtMost(_, role, filler) if !positive => {
                    let filler = if self.table.property(role).data { TOP } else { self.guard(filler) };
                    self.table.some(role, filler)
                }
                _ => TOP,
            };
        self.info(concept).guard = Some(guard);
        guard
    }
}
