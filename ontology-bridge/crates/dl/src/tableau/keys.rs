//! Keys: named things of a class that share a value for each property are the same.

use rustc_hash::{FxHashMap, FxHashSet};

use super::state::{Edge, NONE, NodeId};
use super::{Flow, Tableau};
use crate::owl::concept::Role;
use crate::rules::{EXPANDED, Key, PRESENT, Why};

impl Tableau<'_> {
    pub(super) fn enforce_keys(&mut self) -> Flow<bool> {
        let program = self.program;
        for key in &program.keys {
            if self.enforce_key(key)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn is_named(&self, node: NodeId) -> bool {
        self.is_active(node) && self.node(node).rank == 0 && !self.node(node).data
    }

    fn key_values(&self, node: NodeId, role: Role) -> impl Iterator<Item = Edge> {
        self.neighbours(node, role).filter(|edge| self.node(edge.to).data || self.is_named(edge.to))
    }

    fn enforce_key(&mut self, key: &Key) -> Flow<bool> {
        let recognised = self.program.info(key.class).recognised;
        let may_belong = |node| match recognised {
            true => self.marked(node, key.class, PRESENT).is_some(),
            false => self.marked(node, !key.class, EXPANDED).is_none(),
        };
        let members: Vec<_> =
            (0..self.nodes.len() as NodeId).filter(|&node| self.is_named(node) && may_belong(node)).collect();
        let values = members.iter().flat_map(|&node| key.roles.iter().map(move |&role| (node, role)));
        let values: Vec<_> = values.flat_map(|(node, role)| self.key_values(node, role)).map(|edge| edge.to).collect();
        for &value in &values {
            if self.node(value).data && self.constant(value).is_none() && self.narrow(value, values.len())? {
                return Ok(true);
            }
        }
        // Only things that share a value of the most varied property are compared.
        let variety = |&role: &Role| {
            members
                .iter()
                .flat_map(|&node| self.key_values(node, role))
                .map(|edge| edge.to)
                .collect::<FxHashSet<_>>()
                .len()
        };
        let telling = key.roles.iter().copied().max_by_key(variety);
        let mut sharing = FxHashMap::<NodeId, Vec<NodeId>>::default();
        let mut merging = false;
        for node in members {
            let firsts: Vec<_> =
                telling.map_or(vec![NONE], |role| self.key_values(node, role).map(|edge| edge.to).collect());
            for first in firsts {
                let others = sharing.entry(first).or_default();
                for &other in others.iter() {
                    self.tick()?;
                    let shared = |&role| {
                        self.key_values(node, role)
                            .find_map(|edge| Some([edge.lit, self.linked(role, other, edge.to)?]))
                    };
                    let Some(edges) = key.roles.iter().map(shared).collect::<Option<Vec<_>>>() else { continue };
                    let options = [!self.has(node, key.class), !self.has(other, key.class), self.compare(node, other)?];
                    // Forced merges are queued together. A choice must wait until they are done.
                    let forced = options[..2].iter().all(|&outside| self.value(outside) == Some(false));
                    if forced || !merging {
                        self.branch(&options, Why::Axiom(key.axiom), edges.concat())?;
                        if !forced {
                            return Ok(true);
                        }
                        merging = true;
                        break;
                    }
                }
                others.push(node);
            }
        }
        Ok(merging)
    }
}
