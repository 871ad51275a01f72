//! Claims, tried as hypotheses on their neighbourhood.

use crate::neighbourhood::{Neighbourhood, Surroundings, term_of};
use crate::owl::axiom::{Fact, Premise};
use crate::owl::concept::{FOREIGN, Shape};
use crate::owl::goal::{Hypothesis, against_claim, supposing};
use crate::proof::{Case, assemble};
use crate::relevance::{Signature, load, symbols_of, whole_signature};
use crate::search::{Facts, Found, Search, UNDECIDED_DATA};
use crate::tableau::Options;
use crate::tableau::state::Origin;
use crate::{Answer, Budget, Claim, Clash, Ontology, Scope, Source, Term, Unknown, Workspace};

/// How many contradictions around a claim are set aside before it is given up.
const MAX_CONFLICTS: usize = 4;

/// A neighbourhood that has a model, unless the schema itself has none.
struct Ground {
    near: Neighbourhood,
    /// The first contradiction that was found in it, whose facts were removed.
    conflict: Option<Case>,
    approximate: bool,
    /// For each group of hypotheses, whether every one is refuted.
    refuted: Vec<bool>,
}

impl Ontology {
    /// Tries each claim alone, on one neighbourhood that they share.
    pub fn prove(&self, source: &dyn Source, claims: &[Claim], scope: Scope, budget: Budget) -> Vec<Answer> {
        let answers = self.with_search(source, scope, budget, |workspace, search| {
            let Workspace { table, sorts, .. } = workspace;
            let goals: Vec<_> = claims.iter().map(|claim| against_claim(table, sorts, source, claim)).collect();
            let groups: Vec<_> = goals.iter().map(|goal| goal.as_deref().unwrap_or_default()).collect();
            let ground = self.ground(workspace, search, scope, &groups)?;
            let open = match (&ground.conflict, self.gap(&workspace.program)) {
                (Some(conflict), _) => Answer::Conflict(self.contradiction(source, workspace, conflict.clone())),
                (_, Some(gap)) => Answer::Unknown(gap),
                _ if ground.approximate => Answer::Unknown(Unknown::Partial(UNDECIDED_DATA.into())),
                _ if ground.near.withheld => Answer::Unknown(Unknown::Partial(
                    "statements that are part of a contradiction were left out".into(),
                )),
                _ if ground.near.closed => Answer::NotProved,
                _ => {
                    Answer::Unknown(Unknown::Partial("only the statements nearest to the claim were consulted".into()))
                }
            };
            let answer = |(goal, &refuted): (&Result<Vec<Hypothesis>, _>, &bool)| match goal {
                Err(reason) => Answer::Unknown(Unknown::Partial(format!("the claim cannot be tried: {reason}"))),
                Ok(hypotheses) if refuted => self
                    .certify(workspace, search, scope, &ground.near.facts, hypotheses)
                    .unwrap_or_else(Answer::Unknown),
                Ok(_) => open.clone(),
            };
            Ok(goals.iter().zip(&ground.refuted).map(answer).collect())
        });
        answers.unwrap_or_else(|unknown| vec![Answer::Unknown(unknown); claims.len()])
    }

    /// Tries the claims together. Those that are not facts about things are left out.
    pub fn clash(
        &self,
        source: &dyn Source,
        claims: &[Claim],
        scope: Scope,
        budget: Budget,
    ) -> Result<Option<Clash>, Unknown> {
        self.with_search(source, scope, budget, |workspace, search| {
            let mut supposed = Facts::new();
            for (index, claim) in claims.iter().enumerate() {
                let facts = supposing(&mut workspace.table, &mut workspace.sorts, source, claim).unwrap_or_default();
                supposed.extend(facts.into_iter().map(|fact| (fact, Premise::Hypothesis(index as u32))));
            }
            let together = [supposed.iter().map(|(fact, _)| fact.clone()).collect()];
            let mut ground = self.ground(workspace, search, scope, &[&together])?;
            if !ground.refuted[0] {
                return Ok(None);
            }
            ground.near.facts.append(&mut supposed);
            let Found::Refutation(case) =
                search.refute(&mut workspace.table, &workspace.program, &ground.near.facts)?
            else {
                return Ok(None);
            };
            let numbers = case.premises.iter().filter_map(|premise| {
                if let Premise::Hypothesis(index) = premise { Some(*index as usize) } else { None }
            });
            let mut claims: Vec<_> = numbers.collect();
            claims.sort_unstable();
            let proof = self.contradiction(source, workspace, case);
            Ok((!claims.is_empty()).then_some(Clash { claims, premises: proof.premises, distinct: proof.distinct }))
        })
    }

    fn with_search<T>(
        &self,
        source: &dyn Source,
        scope: Scope,
        budget: Budget,
        work: impl FnOnce(&mut Workspace, &Search) -> T,
    ) -> T {
        let canonical = |term| if term < FOREIGN { source.canonical(term) } else { term };
        let options = Options { canonical: scope.unique_names.then_some(&canonical), lenient: true, logged: false };
        let search = Search { source, axioms: &self.schema.axioms, options, budget, everywhere: false };
        self.with_workspace(|workspace| work(workspace, &search))
    }

    pub(crate) fn surroundings<'a>(
        &'a self,
        workspace: &'a Workspace,
        source: &'a dyn Source,
        excluded: &'a dyn Fn(crate::Triple) -> bool,
    ) -> Surroundings<'a> {
        Surroundings {
            table: &workspace.table,
            schema: &self.schema,
            program: &self.prepared.program,
            influence: self.influence(),
            source,
            excluded,
        }
    }

    fn ground(
        &self,
        workspace: &mut Workspace,
        search: &Search,
        scope: Scope,
        groups: &[&[Hypothesis]],
    ) -> Result<Ground, Unknown> {
        let supposed = || groups.iter().copied().flatten().flatten();
        supposed().for_each(|fact| workspace.program.expect(&mut workspace.table, fact));
        let mut seeds = seeds_of(workspace, supposed());
        let asked = symbols_of(&workspace.table, supposed());
        if let Some(near) = self.whole_if_small(workspace, search, scope, &asked) {
            return Ok(settle(workspace, &Search { everywhere: true, ..*search }, near, groups)?.0);
        }
        let near = self.surroundings(workspace, search.source, scope.excluded).gather(&seeds, &asked, scope.reach);
        let (ground, unread) = settle(workspace, search, near, groups)?;
        if unread.is_empty() || ground.refuted.contains(&true) {
            return Ok(ground);
        }
        // One of a list of individuals may bring in the next, so all are read where they are few.
        let nominals = &self.prepared.program.nominals;
        if nominals.len() <= scope.reach {
            seeds.extend(nominals.iter().filter_map(term_of));
        }
        seeds.extend(unread);
        let near = self.surroundings(workspace, search.source, scope.excluded).gather(&seeds, &asked, scope.reach * 4);
        Ok(settle(workspace, search, near, groups)?.0)
    }

    /// Through nominals and keys any fact can bear on any other, so a small graph that has them is read whole.
    fn whole_if_small(
        &self,
        workspace: &Workspace,
        search: &Search,
        scope: Scope,
        asked: &Signature,
    ) -> Option<Neighbourhood> {
        let Workspace { table, program, .. } = &self.prepared;
        if !program.is_global && program.keys.is_empty() {
            return None;
        }
        let signature = self.signature.get_or_init(|| whole_signature(table, &self.schema));
        if signature.len() > scope.reach * 4 {
            return None;
        }
        let signature = signature | asked;
        let mut all =
            load(&workspace.table, &self.schema, search.source, &signature, scope.reach, search.budget).ok()?;
        let count = all.facts.len();
        all.facts.retain(|(_, premise)| match *premise {
            Premise::Assertion(triple) => !(scope.excluded)(triple),
            Premise::Axiom(id) => !(scope.excluded)(search.axioms[id as usize].triples[0]),
            Premise::Hypothesis(_) => true,
        });
        Some(Neighbourhood {
            withheld: all.facts.len() < count,
            facts: all.facts,
            things: Default::default(),
            closed: all.gap.is_none(),
        })
    }

    fn certify(
        &self,
        workspace: &mut Workspace,
        search: &Search,
        scope: Scope,
        facts: &Facts,
        hypotheses: &[Hypothesis],
    ) -> Result<Answer, Unknown> {
        let mut cases = Vec::new();
        for hypothesis in hypotheses {
            let Found::Refutation(case) =
                search.refute(&mut workspace.table, &workspace.program, &with_hypothesis(facts, hypothesis))?
            else {
                return Err(Unknown::Partial("the refutation could not be rebuilt".into()));
            };
            if !case.supposes() {
                return Ok(Answer::Conflict(self.contradiction(search.source, workspace, case)));
            }
            cases.push(case);
        }
        let proof = assemble(&workspace.table, search.source, search.axioms, cases, &[], &[]);
        if proof.premises.iter().any(|&premise| (scope.excluded)(premise)) {
            return Err(Unknown::Partial(
                "its proof uses an axiom that is part of a contradiction in the graph".into(),
            ));
        }
        Ok(Answer::Proved(proof))
    }
}

pub fn with_hypothesis(facts: &Facts, hypothesis: &Hypothesis) -> Facts {
    hypothesis.iter().map(|fact| (fact.clone(), Premise::Hypothesis(0))).chain(facts.iter().cloned()).collect()
}

/// The graph's things that some facts name.
pub(crate) fn seeds_of<'a>(workspace: &Workspace, facts: impl Iterator<Item = &'a Fact>) -> Vec<Term> {
    let mut seeds = Vec::new();
    for fact in facts {
        seeds.extend(fact.names().into_iter().filter_map(term_of));
        if let Fact::Member(_, class) = fact {
            workspace.table.walk(*class, &mut |_, shape| {
                seeds.extend(if let Shape::One(name) = shape { term_of(name) } else { None })
            });
        }
    }
    let mut seen = rustc_hash::FxHashSet::default();
    seeds.retain(|&seed| seen.insert(seed));
    seeds
}

/// Also returns the individuals that the rules brought in, and whose own facts were not read.
fn settle(
    workspace: &mut Workspace,
    search: &Search,
    near: Neighbourhood,
    groups: &[&[Hypothesis]],
) -> Result<(Ground, Vec<Term>), Unknown> {
    let mut ground = Ground { near, conflict: None, approximate: false, refuted: vec![false; groups.len()] };
    for _ in 0..=MAX_CONFLICTS {
        let mut tableau = search.tableau(&workspace.table, &workspace.program, &ground.near.facts)?;
        if tableau.is_satisfiable()? {
            for (group, refuted) in groups.iter().zip(&mut ground.refuted) {
                *refuted = !group.is_empty();
                for hypothesis in *group {
                    *refuted = *refuted && !tableau.suppose(hypothesis)?;
                }
            }
            ground.approximate = tableau.approximate;
            let nominals = tableau.nodes.iter().filter_map(|node| match &node.origin {
                Origin::Named(name) if workspace.program.is_global && workspace.program.nominals.contains(name) => {
                    term_of(name)
                }
                _ => None,
            });
            let unread = nominals.filter(|term| !ground.near.things.contains(term)).collect();
            return Ok((ground, unread));
        }
        drop(tableau);
        let Found::Refutation(case) = search.refute(&mut workspace.table, &workspace.program, &ground.near.facts)?
        else {
            break;
        };
        let count = ground.near.facts.len();
        ground.near.facts.retain(|(_, premise)| !case.premises.contains(premise));
        ground.conflict.get_or_insert(case);
        if ground.near.facts.len() == count {
            break;
        }
    }
    Ok((ground, Vec::new()))
}
