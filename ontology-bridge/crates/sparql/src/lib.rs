//! SPARQL 1.1 over a reasoned graph. All of its triples, stated and inferred, are the default graph.

mod limits;

use std::convert::Infallible;
use std::io::{self, Write};

use graph::store::Index;
use graph::{Graph, Id, Triple, literal};
use oxrdf::vocab::xsd;
use oxrdf::{BlankNode, Literal, NamedNode, Term, Variable};
use sparesults::{QueryResultsFormat, QueryResultsSerializer};
use spareval::{InternalQuad, QueryEvaluator, QueryResults, QueryableDataset};
use spargebra::SparqlParser;

const MAX_RESULT_BYTES: usize = 256 << 20;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    Known(Id),
    Computed(Box<Term>),
}

struct Dataset<'a>(&'a Graph);

fn candidates(index: &Index, pattern: [Option<Id>; 3]) -> Box<dyn Iterator<Item = Triple> + '_> {
    match pattern {
        [Some(s), Some(p), Some(o)] => Box::new(index.mark([s, p, o]).map(|_| [s, p, o]).into_iter()),
        [Some(s), Some(p), None] => Box::new(index.objects(s, p).map(move |o| [s, p, o])),
        [Some(s), None, o] => Box::new(
            index.outgoing(s).iter().map(move |e| [s, e[0], e[1]]).filter(move |t| o.is_none_or(|o| o == t[2])),
        ),
        [None, Some(p), Some(o)] => Box::new(index.subjects(p, o).map(move |s| [s, p, o])),
        [None, None, Some(o)] => Box::new(index.incoming(o).iter().map(move |&[p, s]| [s, p, o])),
        [None, Some(p), None] => {
            Box::new(index.objects_of(p).iter().flat_map(move |&o| index.subjects(p, o).map(move |s| [s, p, o])))
        }
        [None, None, None] => Box::new(index.scan(index.all_subjects()).map(|(triple, _)| triple)),
    }
}

impl<'a> QueryableDataset<'a> for Dataset<'a> {
    type InternalTerm = Key;
    type Error = Infallible;

    fn internal_quads_for_pattern(
        &self,
        subject: Option<&Key>,
        predicate: Option<&Key>,
        object: Option<&Key>,
        graph_name: Option<Option<&Key>>,
    ) -> impl Iterator<Item = Result<InternalQuad<Key>, Infallible>> + use<'a> {
        let (graph, keys) = (self.0, [subject, predicate, object]);
        let is_possible = graph_name == Some(None) && !keys.iter().any(|key| matches!(key, Some(Key::Computed(_))));
        let pattern = keys.map(|key| if let Some(Key::Known(id)) = key { Some(*id) } else { None });
        let triples = if is_possible { candidates(&graph.index, pattern) } else { Box::new(std::iter::empty()) };
        // Reasoning treats an unnamed inverse as a property, but RDF has no such triples.
        triples.filter(move |triple| pattern[1].is_some() || graph.dictionary().is_iri(triple[1])).map(|triple| {
            let [subject, predicate, object] = triple.map(Key::Known);
            Ok(InternalQuad { subject, predicate, object, graph_name: None })
        })
    }

    fn internalize_term(&self, term: Term) -> Result<Key, Infallible> {
        let text = match &term {
            Term::NamedNode(node) => node.as_str().to_owned(),
            Term::BlankNode(node) => node.to_string(),
            Term::Literal(value) => match value.language() {
                Some(language) => format!("\"{}\"@{language}", value.value()),
                None if value.datatype() == xsd::STRING => format!("\"{}\"", value.value()),
                None => format!("\"{}\"^^{}", value.value(), value.datatype().as_str()),
            },
        };
        Ok(self.0.dictionary().id(&text).map_or_else(|| Key::Computed(term.into()), Key::Known))
    }

    fn externalize_term(&self, key: Key) -> Result<Term, Infallible> {
        let text = match key {
            Key::Known(id) => self.0.dictionary().text(id),
            Key::Computed(term) => return Ok(*term),
        };
        Ok(match (literal::split(text), text.strip_prefix("_:")) {
            (Some((value, "")), _) => Literal::new_simple_literal(value).into(),
            (Some((value, suffix)), _) => match suffix.strip_prefix("^^") {
                Some(datatype) => Literal::new_typed_literal(value, NamedNode::new_unchecked(datatype)).into(),
                None => Literal::new_language_tagged_literal_unchecked(value, &suffix[1..]).into(),
            },
            (None, Some(label)) => BlankNode::new_unchecked(label).into(),
            (None, None) => NamedNode::new_unchecked(text).into(),
        })
    }
}

struct Bounded(Vec<u8>);

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MAX_RESULT_BYTES {
            return Err(io::Error::other("its results pass the limit of 256 MB: add LIMIT"));
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn serialise(results: QueryResults) -> Result<Bounded, Box<dyn std::error::Error>> {
    let (serializer, output) = (QueryResultsSerializer::from_format(QueryResultsFormat::Json), Bounded(Vec::new()));
    Ok(match results {
        QueryResults::Boolean(answer) => serializer.serialize_boolean_to_writer(output, answer)?,
        QueryResults::Solutions(solutions) => {
            let mut rows = serializer.serialize_solutions_to_writer(output, solutions.variables().to_vec())?;
            for solution in solutions {
                rows.serialize(&solution?)?;
            }
            rows.finish()?
        }
        QueryResults::Graph(triples) => {
            let variables = ["subject", "predicate", "object"].map(Variable::new_unchecked);
            let mut rows = serializer.serialize_solutions_to_writer(output, variables.to_vec())?;
            for triple in triples {
                let triple = triple?;
                rows.serialize(variables.iter().zip(&[triple.subject.into(), triple.predicate.into(), triple.object]))?;
            }
            rows.finish()?
        }
    })
}

/// The query's results in the SPARQL 1.1 JSON format. A graph comes as rows of subject, predicate and object.
pub fn evaluate(graph: &Graph, query: &str) -> Result<String, String> {
    limits::check(query)?;
    let query =
        SparqlParser::new().parse_query(query).map_err(|error| format!("the query is not SPARQL 1.1: {error}"))?;
    let evaluator = QueryEvaluator::new();
    let results = evaluator.prepare(&query).execute(Dataset(graph)).map_err(Into::into).and_then(serialise);
    let results = results.map_err(|error| format!("the query failed: {error}"))?;
    String::from_utf8(results.0).map_err(|error| error.to_string())
}
