//! A few triples from outside the graph, such as a claim or a conclusion, in the graph's own numbering.

use rustc_hash::FxHashMap;

use super::concept::{FOREIGN, Table};
use super::words::Word;
use crate::{Source, Term, Triple};

pub struct Document<'a> {
    pub triples: Vec<Triple>,
    graph: &'a dyn Source,
    texts: FxHashMap<Term, &'a str>,
    terms: FxHashMap<&'a str, Term>,
    /// The triples in which a term is the subject or the object.
    mentions: FxHashMap<Term, Vec<Triple>>,
}

impl<'a> Document<'a> {
    pub fn new(table: &mut Table, graph: &'a dyn Source, spelt: &[[&'a str; 3]]) -> Self {
        let mut terms = FxHashMap::default();
        let mut term = |text| *terms.entry(text).or_insert_with(|| table.term(graph, text));
        let triples: Vec<Triple> = spelt.iter().map(|triple| triple.map(&mut term)).collect();
        let mut mentions = FxHashMap::<_, Vec<_>>::default();
        for &triple in &triples {
            let ends = [triple[0], triple[2]];
            for &end in &ends[usize::from(ends[0] == ends[1])..] {
                mentions.entry(end).or_default().push(triple);
            }
        }
        let texts = terms.iter().map(|(&text, &term)| (term, text)).collect();
        Self { triples, graph, texts, terms, mentions }
    }
}

impl Source for Document<'_> {
    fn text(&self, term: Term) -> &str {
        self.texts.get(&term).copied().unwrap_or_else(|| self.graph.text(term))
    }

    fn id(&self, text: &str) -> Option<Term> {
        self.terms.get(text).copied().or_else(|| self.graph.id(text))
    }

    fn each(&self, pattern: [Option<Term>; 3], visit: &mut dyn FnMut(Triple) -> bool) {
        let candidates = match pattern[0].or(pattern[2]) {
            Some(term) => self.mentions.get(&term).map_or(&[][..], Vec::as_slice),
            None => &self.triples,
        };
        let fits = |triple: &Triple| (0..3).all(|at| pattern[at].is_none_or(|term| term == triple[at]));
        candidates.iter().copied().filter(fits).all(visit);
    }

    fn properties(&self) -> Vec<Term> {
        let mut properties: Vec<_> = self.triples.iter().map(|triple| triple[1]).collect();
        properties.sort_unstable();
        properties.dedup();
        properties
    }
}

/// The first triples that fit a pattern. A source is never asked about a term that it lacks.
pub fn first_matches(source: &dyn Source, pattern: [Option<Term>; 3], limit: usize) -> Vec<Triple> {
    let mut found = Vec::new();
    if pattern.iter().flatten().all(|&term| term < FOREIGN) {
        source.each(pattern, &mut |triple| {
            found.push(triple);
            found.len() < limit
        });
    }
    found
}

pub fn matches(source: &dyn Source, pattern: [Option<Term>; 3]) -> Vec<Triple> {
    let mut found = Vec::new();
    source.each(pattern, &mut |triple| {
        found.push(triple);
        true
    });
    found
}

pub fn declaration(source: &dyn Source, subject: Term, class: Word) -> Option<Triple> {
    first_matches(source, [Some(subject), Some(Word::Type.id(source)?), Some(class.id(source)?)], 1).pop()
}
