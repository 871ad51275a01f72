//! Equality: which nodes are known to differ, and merging those that are the same.

use rustc_hash::FxHashMap;

use super::assign::Undo;
use super::state::{Lit, NodeId, Origin, Status};
use super::{Flow, Tableau};
use crate::data::Family;
use crate::owl::concept::{Name, Sort};
use crate::rules::{REQUIRED, Why};

impl Tableau<'_> {
    pub(super) fn separate(&mut self, names: &[Name], why: Why, switch: Option<Lit>) -> Flow {
        let group = self.differences.len() as u32;
        self.differences.push((why, switch));
        let mut members = FxHashMap::default();
        for name in names {
            let node = self.named(name)?;
            self.node_mut(node).groups.push(group);
            self.undo.push(Undo::Group(node));
            let standing = self.standing(node).expect("named nodes are never pruned");
            if let Some(twin) = members.insert(standing, node) {
                let same = self.same(node, twin);
                let links: Vec<_> = [node, twin].into_iter().filter_map(|end| self.equality(end, standing)).collect();
                self.imply(same, Why::Equality, &links)?;
                return self.imply(!same, why, switch.as_slice());
            }
        }
        Ok(())
    }

    /// Why two nodes differ by what they are. Inequalities are not stored, as a group has quadratically many.
    fn unlike(&mut self, one: NodeId, other: NodeId) -> Option<(Why, Option<Lit>)> {
        let (first, second) = (self.node(one), self.node(other));
        if let Some(&group) = first.groups.iter().find(|group| second.groups.contains(group)) {
            return Some(self.differences[group as usize]);
        }
        match (&first.origin, &second.origin) {
            (&Origin::Witness(parent, bound, _), &Origin::Witness(same_parent, same_bound, _)) => {
                ((parent, bound) == (same_parent, same_bound)).then(|| (Why::Witness, Some(self.has(parent, !bound))))
            }
            (Origin::Named(Name::Literal(one)), Origin::Named(Name::Literal(other))) => {
                let families = [one.value.family, other.value.family];
                let comparable =
                    !families.contains(&Family::Opaque) && (!self.options.lenient || families[0] == families[1]);
                comparable.then_some((Why::Data, None))
            }
            (&Origin::Named(Name::Thing(one, Sort::Named)), &Origin::Named(Name::Thing(other, Sort::Named))) => self
                .options
                .canonical
                .filter(|canonical| canonical(one) != canonical(other))
                .map(|_| (Why::UniqueNames, None)),
            _ => None,
        }
    }

    /// The atom that equates two active nodes, made false first if they are known to differ.
    pub(super) fn compare(&mut self, one: NodeId, other: NodeId) -> Flow<Lit> {
        let same = self.same(one, other);
        if self.value(same) == Some(false) {
            return Ok(same);
        }
        let member =
            |tableau: &Self, node, index: usize| index.checked_sub(1).map_or(node, |at| tableau.node(node).aliases[at]);
        for left in 0..=self.node(one).aliases.len() {
            for right in 0..=self.node(other).aliases.len() {
                let (left, right) = (member(self, one, left), member(self, other, right));
                if let Some((why, condition)) = self.unlike(left, right) {
                    let direct = self.same(left, right);
                    self.imply(!direct, why, condition.as_slice())?;
                }
                if let Some(direct) = self.equality(left, right).filter(|&direct| self.value(direct) == Some(false)) {
                    let links = [Some(!direct), self.equality(one, left), self.equality(other, right)];
                    self.imply(!same, Why::Equality, &links.into_iter().flatten().collect::<Vec<_>>())?;
                    return Ok(same);
                }
            }
        }
        Ok(same)
    }

    pub(super) fn merge(&mut self, one: NodeId, other: NodeId, equal: Lit) -> Flow {
        let Some((mut kept, mut lost)) =
            self.standing(one).zip(self.standing(other)).filter(|(one, other)| one != other)
        else {
            return Ok(());
        };
        let links: Vec<_> =
            [Some(equal), self.equality(one, kept), self.equality(other, lost)].into_iter().flatten().collect();
        let same = self.compare(kept, lost)?;
        self.imply(same, Why::Equality, &links)?;
        if (self.node(lost).rank, lost) < (self.node(kept).rank, kept) {
            std::mem::swap(&mut kept, &mut lost);
        }
        self.approximate |= matches!(self.node(lost).origin, Origin::Named(Name::Literal(_)));
        for alias in self.node(lost).aliases.clone().into_iter().chain([lost]) {
            let onward = self.same(kept, alias);
            let links: Vec<_> = self.equality(lost, alias).into_iter().chain([same]).collect();
            self.imply(onward, Why::Equality, &links)?;
            self.node_mut(kept).aliases.push(alias);
            self.undo.push(Undo::Alias(kept));
        }
        self.set_status(lost, Status::Merged(kept));
        self.prune_below(lost);
        for index in 0..self.node(lost).label.len() {
            let lit = self.node(lost).label[index].1;
            self.hold(lit, self.var(lit).marks)?;
        }
        for index in 0..self.node(lost).edges.len() {
            let edge = self.node(lost).edges[index];
            if edge.to == lost || self.is_active(edge.to) {
                self.hold(edge.lit, REQUIRED)?;
            }
        }
        Ok(())
    }

    /// The survivor grows its own successors. Keeping both sets could go on for ever.
    fn prune_below(&mut self, node: NodeId) {
        let mut stack = self.node(node).children.clone();
        while let Some(child) = stack.pop() {
            if self.is_active(child) {
                self.set_status(child, Status::Absent);
                stack.extend(&self.node(child).children);
            }
        }
    }
}
