//! Universal restrictions over transitive and chained roles. No edge is added for a path. Instead `∀S.C` sends along
//! it, and the marker for `∃S⁻.∀S.C` ("some S-path from that node ends here") acts as an automaton's final state.

use super::roles::Chain;
use super::{Compiler, PRESENT, REQUIRED, Why};
use crate::owl::concept::{Concept, Role, Shape, TOP};

/// How to prove one of these rules from the role axioms: by walking a path of witnesses that would break it.
#[derive(Clone)]
pub struct Path {
    pub condition: Concept,
    pub head: Concept,
    pub role: Role,
    pub chain: Option<Chain>,
    /// The condition is the marker, whose own witness begins the path.
    pub opens: bool,
    /// How many nested universal restrictions of the head the path goes through.
    pub hops: usize,
}

impl Compiler<'_> {
    fn path(
        &mut self,
        [condition, head]: [Concept; 2],
        role: Role,
        chain: Option<&Chain>,
        opens: bool,
        hops: usize,
    ) -> Why {
        self.program.paths.push(Path { condition, head, role, chain: chain.cloned(), opens, hops });
        Why::Path(self.program.paths.len() as u32 - 1)
    }

    /// Returns the marker that the restriction sends to its direct neighbours.
    pub(super) fn follow_paths(&mut self, universal: Concept, role: Role, filler: Concept) -> Concept {
        let reached = self.table.some(role.inverse(), universal);
        let end = self.table.intern(Shape::Marker(reached));
        let why = self.path([end, filler], role, None, true, 0);
        self.when_required(end, &[filler], why);
        let own = self.program.roles.equivalents(role);
        let mut narrower = Vec::new();
        for &member in &own {
            let info = self.program.roles.get(member);
            narrower
                .extend(info.subs.iter().filter(|&&sub| !own.contains(&sub) && self.program.roles.get(sub).complex));
            for chain in info.chains.clone() {
                let (from, steps, to) = match &chain.path[..] {
                    [first, last] if own.contains(first) && own.contains(last) => (end, &[][..], universal),
                    [first, rest @ ..] if own.contains(first) => (end, rest, end),
                    [rest @ .., last] if own.contains(last) => (universal, rest, universal),
                    all => (universal, all, end),
                };
                let head = steps.iter().rev().fold(to, |inner, &step| self.table.all(step, inner));
                let why = self.path(
                    [from, head],
                    role,
                    Some(&chain),
                    from == end,
                    steps.len() + usize::from(to == universal),
                );
                self.when_required(from, &[head], why);
            }
        }
        narrower.sort_unstable();
        narrower.dedup();
        for sub in narrower {
            let head = self.table.all(sub, end);
            let why = self.path([universal, head], role, None, false, 1);
            self.when_required(universal, &[head], why);
        }
        end
    }

    /// Recognises `∃S.F` through `F ⊑ ∀S⁻.∃S.F`.
    pub(super) fn recognise_along_paths(&mut self, existential: Concept, role: Role, filler: Concept) {
        let marker = self.table.intern(Shape::Marker(existential));
        let rule = self.add_rule(&[existential], &[marker], &[], Why::Boolean, PRESENT);
        self.info(marker).on_required.push(rule);
        let head = self.table.all(role.inverse(), marker);
        let why = self.path([filler, head], role.inverse(), None, false, 1);
        self.when_present(&[head], (filler != TOP).then_some(filler).as_slice(), &[], why, REQUIRED);
    }
}
