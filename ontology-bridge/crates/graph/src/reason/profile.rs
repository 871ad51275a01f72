//! Which axioms the RL rules do not fully capture (OWL 2 Profiles, section 4.2). Where there are none, and only then,
//! the rules' silence is an answer.

use super::lists::{LIST_PROPERTIES, MAX_PROPERTIES, list};
use super::rule::MAX_ATOMS;
use crate::store::View;
use crate::vocab::*;
use crate::{ANY, Graph, Id, Triple, literal};

/// Class expressions deeper than this are taken to be outside the profile.
const MAX_DEPTH: usize = 64;

const CONSTRUCTORS: [Id; 15] = [
    INTERSECTION_OF,
    UNION_OF,
    COMPLEMENT_OF,
    ONE_OF,
    SOME_VALUES,
    ALL_VALUES,
    HAS_VALUE,
    HAS_SELF,
    MIN,
    MAX,
    EXACTLY,
    MIN_QUALIFIED,
    MAX_QUALIFIED,
    EXACTLY_QUALIFIED,
    ON_DATATYPE,
];

#[derive(Clone, Copy, PartialEq)]
enum Side {
    /// The rules must recognise the class's members.
    Sub,
    /// The rules must draw the consequences of membership.
    Super,
}

struct Profile<'a> {
    graph: &'a Graph,
    view: View<'a>,
}

impl Profile<'_> {
    fn members(&self, start: Id) -> Option<Vec<Id>> {
        list(self.view, start).map(|(members, _)| members)
    }

    fn fits(&self, class: Id, side: Side, depth: usize) -> bool {
        let dictionary = self.graph.dictionary();
        if dictionary.is_iri(class) {
            return class != THING || side == Side::Super;
        }
        let mut parts = self.graph.index.outgoing(class).iter().filter(|part| CONSTRUCTORS.contains(&part[0]));
        depth < MAX_DEPTH && parts.all(|&[property, object, _]| self.builds([class, property, object], side, depth))
    }

    fn builds(&self, [class, constructor, operand]: Triple, side: Side, depth: usize) -> bool {
        let fits = |class, side| self.fits(class, side, depth + 1);
        let filler = |class| class == THING || fits(class, Side::Sub);
        let all =
            |side| self.members(operand).is_some_and(|m| m.len() <= MAX_ATOMS && m.iter().all(|&c| fits(c, side)));
        let count = literal::count(self.graph.dictionary().text(operand));
        match (constructor, side) {
            (INTERSECTION_OF, _) | (UNION_OF, Side::Sub) => all(side) && operand != NIL,
            (ONE_OF, Side::Sub) => {
                self.members(operand).is_some_and(|all| !all.iter().any(|&m| self.graph.dictionary().is_literal(m)))
            }
            (HAS_VALUE | HAS_SELF, _) => true,
            (SOME_VALUES, Side::Sub) => filler(operand),
            (ALL_VALUES, Side::Super) => fits(operand, side),
            (COMPLEMENT_OF, Side::Super) => fits(operand, Side::Sub),
            (MIN | MIN_QUALIFIED, Side::Super) => count == Some(0),
            (MAX, Side::Super) => matches!(count, Some(0 | 1)),
            (MAX_QUALIFIED, Side::Super) => {
                matches!(count, Some(0 | 1)) && self.view.object(class, ON_CLASS).is_some_and(filler)
            }
            _ => false,
        }
    }

    fn captures(&self, triple @ [subject, property, object]: Triple) -> bool {
        let dictionary = self.graph.dictionary();
        let (lower, upper) = (|class| self.fits(class, Side::Sub, 0), |class| self.fits(class, Side::Super, 0));
        let is_top = |id| matches!(id, TOP_OBJECT | TOP_DATA);
        if is_top(subject) && property != TYPE || is_top(object) && property != SUB_PROPERTY {
            return false;
        }
        let short = |members: Vec<Id>| (1..=MAX_PROPERTIES).contains(&members.len());
        match property {
            SUB_CLASS => object == THING || lower(subject) && upper(object),
            EQUIVALENT_CLASS => [subject, object].iter().all(|&class| lower(class) && upper(class)),
            DISJOINT_WITH => lower(subject) && lower(object),
            DOMAIN | RANGE => upper(object),
            TYPE => object != REFLEXIVE && dictionary.text(object) != SWRL_RULE && upper(object),
            CHAIN => self.members(object).is_some_and(short),
            HAS_KEY => lower(subject) && self.members(object).is_some_and(short),
            MEMBERS | DISTINCT_MEMBERS => self.members(object).is_some_and(|all| all.into_iter().all(lower)),
            DISJOINT_UNION_OF => false,
            _ if dictionary.is_iri(subject) && CONSTRUCTORS.contains(&property) => {
                self.builds(triple, Side::Sub, 0) && self.builds(triple, Side::Super, 0)
            }
            _ => true,
        }
    }
}

/// The numbers of the statements that the rules use only in part, or not at all.
pub fn beyond_rules(graph: &Graph) -> Vec<u32> {
    let (index, view) = (&graph.index, View::of(&graph.index));
    let profile = Profile { graph, view };
    let axioms = [SUB_CLASS, EQUIVALENT_CLASS, DISJOINT_WITH, DOMAIN, RANGE, SUB_PROPERTY, ON_PROPERTY];
    let mut triples: Vec<Triple> = Vec::new();
    for &property in axioms.iter().chain(&LIST_PROPERTIES).chain(&CONSTRUCTORS) {
        triples.extend(view.all([ANY, property, ANY]));
    }
    for &class in index.objects_of(TYPE).iter().filter(|&&class| !profile.captures([THING, TYPE, class])) {
        triples.extend(view.all([ANY, TYPE, class]));
    }
    let stated = triples.into_iter().filter_map(|triple| Some((triple, graph.statement(triple)?)));
    let mut found: Vec<u32> =
        stated.filter(|&(triple, _)| !profile.captures(triple)).map(|(_, number)| number).collect();
    found.sort_unstable();
    found.dedup();
    found
}

/// Whether the rules find every contradiction that the graph has.
pub fn is_decided(graph: &Graph) -> bool {
    let (dictionary, index) = (graph.dictionary(), &graph.index);
    let literals = || (0..dictionary.count() as Id).filter(|&id| dictionary.is_literal(id));
    // Keys and disjoint properties are joined by spelling, so a value spelt two ways could hide a contradiction.
    let joins_values = index.uses(HAS_KEY) > 0
        || index.subjects(TYPE, ALL_DISJOINT_PROPERTIES).len() > 0
        || index.subjects(TYPE, INVERSE_FUNCTIONAL).len() > 0;
    let has_one_spelling = |text: &str| {
        let is_canonical = |spelling: &str| spelling.parse::<i64>().is_ok_and(|number| number.to_string() == spelling);
        literal::split(text).is_some_and(|(spelling, suffix)| {
            !suffix.starts_with("^^") || suffix.ends_with("#integer") && is_canonical(spelling)
        })
    };
    let is_plain = |id: Id| {
        let is_value = index.incoming(id).iter().any(|edge| !matches!(edge[0], HAS_SELF..=EXACTLY_QUALIFIED));
        let text = dictionary.text(id);
        !is_value || literal::is_plainly_valid(text) && (!joins_values || has_one_spelling(text))
    };
    !graph.conflicts.undecided && beyond_rules(graph).is_empty() && literals().all(is_plain)
}
