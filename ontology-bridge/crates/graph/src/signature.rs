//! Which terms are classes and which are properties, whether they are declared or only used.

use crate::reason::list;
use crate::store::{Dictionary, Index, View};
use crate::vocab::*;
use crate::{ANY, Id};

/// Where in a schema a kind of term stands.
struct Places<'a> {
    declared_as: &'a [Id],
    subject_of: &'a [Id],
    object_of: &'a [Id],
    listed_by: Option<Id>,
}

impl Places<'_> {
    fn terms(&self, index: &Index, mut terms: Vec<Id>) -> Vec<Id> {
        let view = View::of(index);
        terms.extend(self.declared_as.iter().flat_map(|&kind| index.subjects(TYPE, kind)));
        terms.extend(
            self.subject_of.iter().flat_map(|&property| view.all([ANY, property, ANY])).map(|triple| triple[0]),
        );
        terms.extend(self.object_of.iter().flat_map(|&property| index.objects_of(property)));
        let lists = self
            .listed_by
            .into_iter()
            .flat_map(|kind| index.subjects(TYPE, kind))
            .flat_map(|axiom| index.objects(axiom, MEMBERS));
        terms.extend(lists.filter_map(|start| list(view, start)).flat_map(|(members, _)| members));
        terms.sort_unstable();
        terms.dedup();
        terms
    }
}

/// Sorted, with blank and built-in ones.
pub fn classes(index: &Index) -> Vec<Id> {
    let places = Places {
        declared_as: &[CLASS, RDFS_CLASS],
        subject_of: &[SUB_CLASS, DISJOINT_WITH, COMPLEMENT_OF, HAS_KEY],
        object_of: &[TYPE, SUB_CLASS, DISJOINT_WITH, COMPLEMENT_OF, DOMAIN, RANGE, SOME_VALUES, ALL_VALUES, ON_CLASS],
        listed_by: Some(ALL_DISJOINT_CLASSES),
    };
    places.terms(index, Vec::new())
}

/// Sorted, with blank and built-in ones.
pub fn properties(index: &Index) -> Vec<Id> {
    let kinds: Vec<Id> = (OBJECT_PROPERTY..=IRREFLEXIVE).chain([PROPERTY]).collect();
    let places = Places {
        declared_as: &kinds,
        subject_of: &[SUB_PROPERTY, INVERSE_OF, PROPERTY_DISJOINT_WITH, DOMAIN, RANGE, CHAIN],
        object_of: &[SUB_PROPERTY, INVERSE_OF, PROPERTY_DISJOINT_WITH, ON_PROPERTY, ASSERTION_PROPERTY],
        listed_by: Some(ALL_DISJOINT_PROPERTIES),
    };
    places.terms(index, index.properties().collect())
}

/// Sorted. An ontology is often named after its subject, but is not that thing.
pub fn ontologies(dictionary: &Dictionary, index: &Index) -> Vec<Id> {
    let versions = dictionary.id(&format!("{OWL}versionIRI")).map_or(&[][..], |property| index.objects_of(property));
    let places = Places { declared_as: &[ONTOLOGY], subject_of: &[IMPORTS], object_of: &[IMPORTS], listed_by: None };
    places.terms(index, versions.to_vec())
}
