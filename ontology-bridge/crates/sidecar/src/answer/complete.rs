//! The complete reasoner's view of a graph: its stated triples.

use graph::vocab::SAME_AS;
use graph::{ANY, Graph, Id, Triple};

use crate::load::Loaded;

pub struct Stated<'a> {
    pub graph: &'a Graph,
    pub is_hidden: &'a dyn Fn(Triple) -> bool,
}

pub fn stated(graph: &Graph) -> Stated<'_> {
    Stated { graph, is_hidden: &|_| false }
}

impl dl::Source for Stated<'_> {
    fn text(&self, term: Id) -> &str {
        self.graph.dictionary().text(term)
    }

    fn id(&self, text: &str) -> Option<Id> {
        self.graph.dictionary().id(text)
    }

    fn each(&self, pattern: [Option<Id>; 3], visit: &mut dyn FnMut(Triple) -> bool) {
        let all_stated = self.graph.inferred == 0;
        let pattern = pattern.map(|term| term.unwrap_or(ANY));
        self.graph.index.each(pattern, |triple| {
            let is_stated = all_stated || self.graph.statement(triple).is_some();
            !is_stated || (self.is_hidden)(triple) || visit(triple)
        });
    }

    fn properties(&self) -> Vec<Id> {
        self.graph.index.properties().collect()
    }

    fn canonical(&self, term: Id) -> Id {
        self.graph.index.objects(term, SAME_AS).fold(term, Id::min)
    }
}

pub fn ontology(loaded: &Loaded) -> &dl::Ontology {
    loaded.ontology.get_or_init(|| dl::Ontology::new(&stated(&loaded.graph)))
}

pub fn statements(loaded: &Loaded, triples: &[Triple]) -> Vec<u32> {
    triples
        .iter()
        .map(|&triple| loaded.graph.statement(triple).expect("the reasoner saw only stated triples"))
        .collect()
}

/// Why a question is open: one word for programs, and a sentence if there is more to say.
pub fn why(unknown: dl::Unknown) -> (&'static str, String) {
    match unknown {
        dl::Unknown::OutOfTime => ("timeout", "the complete reasoner ran out of time".into()),
        dl::Unknown::TooLarge => ("timeout", "the complete reasoner reached its memory limit".into()),
        dl::Unknown::Partial(note) => ("partial", note),
    }
}
