//! The rules that take a required concept apart, and those that put a recognisable one together.

use super::{Compiler, PRESENT, REQUIRED, Send, Why};
use crate::owl::concept::{Concept, Name, Shape, TOP};
use crate::owl::words::Word;

/// Nested property chains can unfold exponentially.
const MAX_PATHS: usize = 2_000_000;

impl Compiler<'_> {
    pub(super) fn prepare(&mut self, concept: Concept) {
        if !std::mem::replace(&mut self.info(concept).prepared, true) {
            self.unprepared.push(concept);
        }
    }

    pub(super) fn finish(mut self) {
        while let Some(concept) = self.unprepared.pop() {
            self.take_apart(concept);
        }
    }

    fn take_apart(&mut self, concept: Concept) {
        match (self.table.shape(concept).clone(), concept.is_positive()) {
            (Shape::And(parts), true) => {
                parts.iter().for_each(|&part| self.when_required(concept, &[part], Why::Boolean))
            }
            (Shape::And(parts), false) => {
                let mut options: Vec<_> = parts.iter().map(|&part| !part).collect();
                self.order(&mut options);
                self.when_required(concept, &options, Why::Boolean);
            }
            (Shape::AtMost(_, _, filler), false) => self.prepare(filler),
            (Shape::AtMost(0, role, filler), true) => {
                let is_top = matches!(self.table.property(role).builtin, Some(Word::TopObject | Word::TopData));
                if is_top && self.program.universal != Some(role.forward()) {
                    self.program.gaps.push((None, "a top property is used where it is not supported"));
                }
                let complex = self.program.roles.get(role).complex;
                let within_limit = self.program.paths.len() < MAX_PATHS;
                if complex && !within_limit {
                    self.program.gaps.push((None, "its property chains unfold into too many paths"));
                }
                let sent = if complex && within_limit { self.follow_paths(concept, role, !filler) } else { !filler };
                self.prepare(sent);
                self.info(concept).sends_when_required = Some(Send { role, concept: sent, marks: REQUIRED });
            }
            (Shape::AtMost(_, _, filler), true) => {
                self.make_decidable(filler);
                self.info(filler).counted = filler != TOP;
            }
            (Shape::One(name @ Name::Thing(..)), true) => {
                self.program.is_global = true;
                self.program.nominals.push(name);
            }
            (Shape::Loop(_), false) => self.recognise(!concept),
            _ => {}
        }
    }

    /// Lets the tableau tell at any node whether a concept holds: by recognising it, or else by choosing.
    pub(super) fn make_decidable(&mut self, concept: Concept) {
        if self.guard(concept) == concept {
            self.recognise(concept);
        } else {
            self.prepare(concept);
            self.prepare(!concept);
        }
    }

    pub(super) fn recognise(&mut self, concept: Concept) {
        if std::mem::replace(&mut self.info(concept).recognised, true) {
            return;
        }
        match self.table.shape(concept).clone() {
            Shape::And(_) if concept == TOP => {}
            Shape::And(parts) if concept.is_positive() => {
                self.when_present(&[concept], &parts, &[], Why::Boolean, PRESENT)
            }
            Shape::And(parts) => {
                parts.iter().for_each(|&part| self.when_present(&[concept], &[!part], &[], Why::Boolean, PRESENT))
            }
            Shape::AtMost(_, role, filler) => {
                let info = self.program.roles.get_mut(role);
                if filler == TOP && !info.begins_elsewhere {
                    info.has_edge = Some(concept);
                } else if info.complex {
                    self.recognise_along_paths(concept, role, filler);
                } else {
                    self.recognise(filler);
                    self.info(filler).sends_when_present.push(Send { role: role.inverse(), concept, marks: PRESENT });
                }
            }
            Shape::Loop(role) => self.program.roles.get_mut(role).has_loop = Some(concept),
            Shape::One(name @ Name::Thing(..)) => self.program.nominals.push(name),
            _ => {}
        }
    }
}
