//! The role hierarchy. Everything is stored for a role and, mirrored, for its inverse.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Why;
use super::sparse::Sparse;
use crate::owl::axiom::Statement;
use crate::owl::concept::{Concept, Role};

const IRREGULAR: &str = "its property chain depends on itself in a way that OWL 2 DL does not allow";

#[derive(Clone)]
pub struct Chain {
    pub path: Vec<Role>,
    pub sup: Role,
    pub why: Why,
}

#[derive(Clone, Default)]
pub struct RoleInfo {
    pub supers: Vec<(Role, Why)>,
    pub subs: Vec<Role>,
    pub chains: Vec<Chain>,
    pub apart: Vec<(Role, Why)>,
    /// A longer path can imply it.
    pub complex: bool,
    /// Such a path can begin with an edge that is not itself of this role.
    pub begins_elsewhere: bool,
    /// Present at the start of each edge.
    pub has_edge: Option<Concept>,
    /// Present where an edge returns to its start.
    pub has_loop: Option<Concept>,
}

#[derive(Clone, Default)]
pub struct Roles {
    infos: Sparse<RoleInfo>,
    pub any_complex: bool,
}

/// Everything that can be reached from a role, the role itself first.
fn closure<I: IntoIterator<Item = Role>>(start: Role, next: impl Fn(Role) -> I) -> Vec<Role> {
    let mut found = vec![start];
    let mut seen = FxHashSet::from_iter([start]);
    let mut index = 0;
    while let Some(&role) = found.get(index) {
        found.extend(next(role).into_iter().filter(|&other| seen.insert(other)));
        index += 1;
    }
    found
}

impl Roles {
    pub fn new<'a>(
        statements: impl Iterator<Item = (u32, &'a Statement)>,
        universal: Option<Role>,
        gaps: &mut Vec<(Option<u32>, &'static str)>,
    ) -> Self {
        let mut roles = Self::default();
        let mut chains = Vec::new();
        for (id, statement) in statements {
            let why = Why::Axiom(id);
            match *statement {
                Statement::Chain(ref path, sup) if path.len() == 1 => roles.include(path[0], sup, why),
                Statement::Chain(ref path, sup) => chains.push((Some(id), Chain { path: path.clone(), sup, why })),
                Statement::Apart(one, other) => {
                    for (one, other) in [(one, other), (other, one)] {
                        roles.get_mut(one).apart.push((other, why));
                        roles.get_mut(one.inverse()).apart.push((other.inverse(), why));
                    }
                }
                _ => {}
            }
        }
        if let Some(top) = universal {
            roles.include(top.inverse(), top, Why::Builtin);
            chains.push((None, Chain { path: vec![top, top], sup: top, why: Why::Builtin }));
        }
        let mut feeds = FxHashMap::<Role, Vec<Role>>::default();
        for (_, chain) in &chains {
            chain.path.iter().for_each(|step| feeds.entry(step.forward()).or_default().push(chain.sup.forward()));
        }
        for (id, chain) in chains {
            if !roles.is_regular(&chain, &feeds) {
                gaps.push((id, IRREGULAR));
                continue;
            }
            let path = chain.path.iter().rev().map(|step| step.inverse()).collect();
            roles.add_chain(Chain { path, sup: chain.sup.inverse(), why: chain.why });
            roles.add_chain(chain);
        }
        roles
    }

    pub fn get(&self, role: Role) -> &RoleInfo {
        self.infos.get(role.0)
    }

    pub(super) fn get_mut(&mut self, role: Role) -> &mut RoleInfo {
        self.infos.get_mut(role.0)
    }

    pub fn above(&self, role: Role) -> Vec<Role> {
        closure(role, |role| self.get(role).supers.iter().map(|&(sup, _)| sup))
    }

    pub fn below(&self, role: Role) -> Vec<Role> {
        closure(role, |role| self.get(role).subs.iter().copied())
    }

    pub fn equivalents(&self, role: Role) -> Vec<Role> {
        let mut above = self.above(role);
        above.retain(|&other| self.above(other).contains(&role));
        above
    }

    fn include(&mut self, sub: Role, sup: Role, why: Why) {
        for (sub, sup) in [(sub, sup), (sub.inverse(), sup.inverse())] {
            self.get_mut(sub).supers.push((sup, why));
            self.get_mut(sup).subs.push(sub);
        }
    }

    /// The role may open or close its own chain. No other step may depend on it.
    fn is_regular(&self, chain: &Chain, feeds: &FxHashMap<Role, Vec<Role>>) -> bool {
        let own = self.equivalents(chain.sup);
        let others = match &chain.path[..] {
            [first, last] if own.contains(first) && own.contains(last) => return true,
            [first, rest @ ..] if own.contains(first) => rest,
            [rest @ .., last] if own.contains(last) => rest,
            all => all,
        };
        let dependants = closure(chain.sup.forward(), |role| {
            let supers = self.get(role).supers.iter().map(|(sup, _)| sup.forward());
            supers.chain(feeds.get(&role).into_iter().flatten().copied())
        });
        others.iter().all(|step| !dependants.contains(&step.forward()))
    }

    fn add_chain(&mut self, chain: Chain) {
        self.any_complex = true;
        let begins_above = self.above(chain.path[0]);
        for role in self.above(chain.sup) {
            let info = self.get_mut(role);
            info.complex = true;
            info.begins_elsewhere |= !begins_above.contains(&role);
        }
        self.get_mut(chain.sup).chains.push(chain);
    }
}
