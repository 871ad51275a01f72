//! Statements that look like axioms, but that neither reasoner reads.

use graph::vocab::{OWL, RDF, RDFS, SWRL_RULE, TERMS, TYPE};
use graph::{ANY, Triple};

use crate::load::Loaded;

/// The rest of the RDF, RDFS and OWL vocabularies, beyond the terms that the rules know.
const KNOWN: &str = "Statement subject predicate object value List Bag Seq Alt Container member Resource seeAlso \
    isDefinedBy ContainerMembershipProperty versionInfo versionIRI priorVersion backwardCompatibleWith \
    incompatibleWith deprecated DeprecatedClass DeprecatedProperty OntologyProperty Axiom Annotation annotatedSource \
    annotatedProperty annotatedTarget withRestrictions datatypeComplementOf onProperties DataRange langRange";

fn is_misspelt(iri: &str) -> bool {
    let name = [RDF, RDFS, OWL].iter().find_map(|space| iri.strip_prefix(space));
    name.is_some_and(|name| !name.starts_with('_') && !KNOWN.split(' ').any(|known| known == name))
}

fn near_miss(iri: &str) -> Option<(&'static str, &'static str)> {
    let name = iri.rsplit('#').next()?.to_lowercase();
    let distances = TERMS.iter().map(|&term| (strsim::osa_distance(&name, &term.1.to_lowercase()), term));
    distances.min().filter(|&(distance, _)| distance * 4 <= name.len()).map(|(_, term)| term)
}

pub fn warnings(loaded: &Loaded) -> Vec<String> {
    let (graph, dictionary) = (&loaded.graph, loaded.graph.dictionary());
    let as_property = graph.index.properties().map(|term| (term, [ANY, term, ANY]));
    let as_class = graph.index.objects_of(TYPE).iter().map(|&term| (term, [ANY, TYPE, term]));
    let warning = |(term, pattern): (u32, Triple)| {
        let problem = match dictionary.text(term) {
            SWRL_RULE => "SWRL rules are not used".to_owned(),
            iri if term as usize >= TERMS.len() && is_misspelt(iri) => {
                let hint =
                    near_miss(iri).map_or(String::new(), |(space, name)| format!(": did you mean <{space}{name}>?"));
                format!("<{iri}> is not a term of RDF or OWL, so no reasoner reads it{hint}")
            }
            _ => return None,
        };
        let mut statement = None;
        graph.index.each(pattern, |triple| {
            statement = graph.statement(triple);
            statement.is_none()
        });
        let line = graph.stated.statements[statement? as usize][3];
        let line = if line > 0 { format!(":{line}") } else { String::new() };
        Some(format!("{}{line}: {problem}", loaded.file_of(statement?)))
    };
    as_property.chain(as_class).filter_map(warning).collect()
}
