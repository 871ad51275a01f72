//! Which names are data properties, annotation properties and datatypes. Where a graph does not declare it, it is
//! worked out from how the name is used.

use rustc_hash::{FxHashMap, FxHashSet};

use super::document::{first_matches, matches};
use super::words::{Word, is_blank, is_literal};
use crate::data::{Family, Range, XSD};
use crate::{Source, Term};

#[derive(Clone, Default)]
pub struct Sorts {
    is_data: FxHashMap<Term, bool>,
    annotations: FxHashSet<Term>,
    datatypes: FxHashSet<Term>,
    /// Datatypes that the graph defines.
    pub defined: FxHashSet<Term>,
}

pub fn pairs(source: &dyn Source, property: Word) -> Vec<(Term, Term)> {
    let found = property.id(source).map(|property| matches(source, [None, Some(property), None]));
    found.into_iter().flatten().map(|[subject, _, object]| (subject, object)).collect()
}

pub fn instances(source: &dyn Source, class: Word) -> Vec<Term> {
    let found = Word::Type
        .id(source)
        .zip(class.id(source))
        .map(|(is_a, class)| matches(source, [None, Some(is_a), Some(class)]));
    found.into_iter().flatten().map(|triple| triple[0]).collect()
}

impl Sorts {
    /// What was learnt earlier stands.
    pub fn learn(&mut self, source: &dyn Source) {
        use Word::*;
        self.datatypes.extend([Datatype, DataRange].into_iter().flat_map(|class| instances(source, class)));
        for (class, data) in [(ObjectProperty, false), (DatatypeProperty, true)] {
            instances(source, class).into_iter().for_each(|property| self.suggest(property, data));
        }
        let annotations = [AnnotationProperty, OntologyProperty].into_iter().flat_map(|class| instances(source, class));
        self.annotations.extend(annotations.filter(|property| !self.is_data.contains_key(property)));
        for (name, range) in pairs(source, EquivalentClass) {
            if !is_blank(source.text(name)) && !is_known_datatype(source.text(name)) && self.is_range(source, range, 0)
            {
                self.datatypes.insert(name);
                self.defined.insert(name);
            }
        }
        for (property, range) in pairs(source, Word::Range) {
            if Word::of(source.text(range)) != Some(Resource) {
                self.suggest(property, self.is_range(source, range, 0));
            }
        }
        for (restriction, property) in pairs(source, OnProperty) {
            if self.is_data.contains_key(&property) {
                continue;
            }
            for [_, key, value] in matches(source, [Some(restriction), None, None]) {
                match Word::of(source.text(key)) {
                    Some(HasValue) => self.suggest(property, is_literal(source.text(value))),
                    Some(SomeValuesFrom | AllValuesFrom | OnClass | OnDataRange) => {
                        self.suggest(property, self.is_range(source, value, 0));
                    }
                    _ => {}
                }
            }
        }
        self.spread(source);
    }

    /// Related properties are of one sort.
    fn spread(&mut self, source: &dyn Source) {
        let mut related = FxHashMap::<Term, Vec<Term>>::default();
        for word in [Word::SubPropertyOf, Word::EquivalentProperty, Word::PropertyDisjointWith] {
            for (one, other) in pairs(source, word) {
                related.entry(one).or_default().push(other);
                related.entry(other).or_default().push(one);
            }
        }
        let mut known: Vec<_> = related.keys().filter_map(|&term| Some((term, self.evident(source, term)?))).collect();
        known.iter().for_each(|&(property, data)| self.suggest(property, data));
        while let Some((property, data)) = known.pop() {
            for &other in &related[&property] {
                if !self.is_data.contains_key(&other) && !self.is_annotation(source, other) {
                    self.suggest(other, data);
                    known.push((other, data));
                }
            }
        }
    }

    fn suggest(&mut self, property: Term, data: bool) {
        if !self.annotations.contains(&property) {
            self.is_data.entry(property).or_insert(data);
        }
    }

    fn evident(&self, source: &dyn Source, property: Term) -> Option<bool> {
        match Word::of(source.text(property)) {
            Some(word) => word.is_builtin_role().then_some(matches!(word, Word::TopData | Word::BottomData)),
            None if self.annotations.contains(&property) => None,
            None => self.is_data.get(&property).copied().or_else(|| {
                let used = first_matches(source, [None, Some(property), None], 1);
                used.first().map(|triple| is_literal(source.text(triple[2])))
            }),
        }
    }

    pub fn is_data(&mut self, source: &dyn Source, property: Term) -> bool {
        let data = self.evident(source, property).unwrap_or(false);
        self.suggest(property, data);
        data
    }

    pub fn is_annotation(&self, source: &dyn Source, property: Term) -> bool {
        self.annotations.contains(&property) || Word::of(source.text(property)).is_some_and(Word::annotates)
    }

    pub fn is_range(&self, source: &dyn Source, term: Term, depth: usize) -> bool {
        use Word::*;
        let text = source.text(term);
        if !is_blank(text) || self.datatypes.contains(&term) {
            return self.datatypes.contains(&term) || is_literal(text) || is_known_datatype(text);
        }
        matches(source, [Some(term), None, None]).into_iter().any(|[_, key, value]| match Word::of(source.text(key)) {
            Some(OnDatatype | DatatypeComplementOf) => true,
            Some(OneOf | UnionOf | IntersectionOf | First) => depth < 8 && self.is_range(source, value, depth + 1),
            _ => false,
        })
    }
}

pub fn is_known_datatype(text: &str) -> bool {
    text.starts_with("http://www.w3.org/")
        && (text.starts_with(XSD) || Word::of(text) == Some(Word::Literal) || Range::of(text).family != Family::Opaque)
}
