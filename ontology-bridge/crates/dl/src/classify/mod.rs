//! Classification. The saturation settles most classes, and the tableau tests what it leaves open.

mod taxonomy;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::owl::axiom::{Fact, Premise};
use crate::owl::concept::{Concept, Name, Shape, Sort, TOP, Table};
use crate::rules::{Program, REQUIRED};
use crate::saturation::Saturation;
use crate::search::UNDECIDED_DATA;
use crate::tableau::{Options, Tableau};
use crate::{Budget, Taxonomy, Term, Unknown};

const ROOT: Name = Name::Fresh(0, Sort::Anonymous);

/// The classes that hold of every member of a class, or None if it can have no members.
type Subsumers = Option<Vec<Concept>>;

/// The ontology must be consistent. `facts` are those that can bear on classes.
pub fn classify(
    table: &Table,
    program: &Program,
    facts: &[(Fact, Premise)],
    classes: &[Term],
    budget: Budget,
) -> Result<Taxonomy, Unknown> {
    let is_class = |concept: Concept| concept.is_positive() && matches!(table.shape(concept), Shape::Class(_));
    let concepts = classes.iter().filter_map(|&class| table.find(&Shape::Class(class))).chain([TOP]);
    let mut saturation = Saturation::new(table, program);
    let roots: Result<Vec<_>, _> =
        concepts.map(|concept| Ok((concept, saturation.saturate(&[(concept, REQUIRED)], budget)?))).collect();
    let mut roots = roots?;
    // Superclasses first, so that what their tests find is inherited.
    roots.sort_by_key(|&(_, context)| saturation.context(context).label.len());
    let mut tester = Tester { table, program, facts, budget, tableau: None, approximate: false };
    let mut found = FxHashMap::<Concept, Subsumers>::default();
    let mut tested = FxHashSet::default();
    for (concept, id) in roots {
        let context = saturation.context(id);
        let mut known: Vec<_> = context.label.keys().copied().filter(|&other| is_class(other)).collect();
        let mut unsatisfiable = context.unsatisfiable;
        for superclass in known.clone().iter().filter(|&superclass| tested.contains(superclass)) {
            match &found[superclass] {
                Some(inherited) => known.extend(inherited),
                None => unsatisfiable = true,
            }
        }
        known.sort_unstable();
        known.dedup();
        let possible = |&(class, guard): &(Concept, Concept)| {
            context.has(guard) && !context.has(!class) && !known.contains(&class)
        };
        let subsumers = match unsatisfiable {
            true => None,
            false if context.exact && !program.unfolded.iter().any(possible) => Some(known),
            false => {
                tested.insert(concept);
                tester.subsumers(concept, known)?
            }
        };
        found.insert(concept, subsumers);
    }
    let partial = tester.approximate.then(|| UNDECIDED_DATA.into());
    Ok(Taxonomy { partial, ..taxonomy::arrange(table, classes, &found) })
}

struct Tester<'a> {
    table: &'a Table,
    program: &'a Program,
    facts: &'a [(Fact, Premise)],
    budget: Budget<'a>,
    /// Kept between classes, for its model of the facts and for what it has learnt.
    tableau: Option<Tableau<'a>>,
    approximate: bool,
}

impl Tester<'_> {
    fn subsumers(&mut self, concept: Concept, mut known: Vec<Concept>) -> Result<Subsumers, Unknown> {
        let (table, program) = (self.table, self.program);
        self.tableau.take_if(|tableau| tableau.is_crowded());
        let tableau = self.tableau.get_or_insert_with(|| {
            let mut tableau = Tableau::new(table, program, Options::default(), self.budget);
            if program.is_global {
                tableau.add_nominals();
                self.facts.iter().for_each(|(fact, premise)| tableau.add(fact, *premise));
            }
            tableau
        });
        let member = Fact::Member(ROOT, concept);
        if !tableau.suppose(std::slice::from_ref(&member))? {
            return Ok(None);
        }
        let mut candidates = possible_classes(table, program, tableau);
        let mut learn = |tableau: &Tableau, candidates: &mut Vec<Concept>| {
            let certain = tableau.label(&ROOT).filter(|&(other, certain)| certain && candidates.contains(&other));
            known.extend(certain.map(|(other, _)| other));
            let possible = possible_classes(table, program, tableau);
            candidates.retain(|candidate| possible.contains(candidate) && !known.contains(candidate));
        };
        learn(tableau, &mut candidates);
        // Extending the model at hand rules out most candidates, and costs less than building another.
        for candidate in candidates.clone() {
            if candidates.contains(&candidate) && tableau.prefer(&ROOT, !candidate)? {
                learn(tableau, &mut candidates);
            }
        }
        while let Some(candidate) = candidates.pop() {
            if tableau.suppose(&[member.clone(), Fact::Member(ROOT, !candidate)])? {
                let possible = possible_classes(table, program, tableau);
                candidates.retain(|other| possible.contains(other));
            } else {
                known.push(candidate);
            }
        }
        self.approximate |= tableau.approximate;
        Ok(Some(known))
    }
}

/// The classes that the root may belong to in the tableau's model.
fn possible_classes(table: &Table, program: &Program, tableau: &Tableau) -> Vec<Concept> {
    let label: FxHashSet<_> = tableau.label(&ROOT).map(|(concept, _)| concept).collect();
    let listed = label
        .iter()
        .copied()
        .filter(|&concept| concept.is_positive() && matches!(table.shape(concept), Shape::Class(_)));
    let open = |&&(class, guard): &&(Concept, Concept)| {
        label.contains(&guard) && !label.contains(&!class) && !label.contains(&class)
    };
    listed.chain(program.unfolded.iter().filter(open).map(|&(class, _)| class)).collect()
}
