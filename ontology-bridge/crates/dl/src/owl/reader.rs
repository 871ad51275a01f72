//! Reads the axiom that a triple states.

use super::axiom::{Axiom, Fact, Statement};
use super::concept::{BOTTOM, Concept, Shape, TOP, Table};
use super::document::{declaration, matches};
use super::expression::{RESERVED, name_of};
use super::sorts::Sorts;
use super::words::{AXIOM_TYPES, Word, is_blank, is_literal};
use crate::data::{OWL, RDF, RDFS, XSD};
use crate::{Source, Term, Triple};

/// The error is the reason that an axiom cannot be used.
pub type Outcome<T> = Result<T, &'static str>;

const MAX_DISJOINT: usize = 2000;

pub struct Reader<'a> {
    pub(super) source: &'a dyn Source,
    pub table: &'a mut Table,
    pub(super) sorts: &'a mut Sorts,
    pub(super) used: Vec<Triple>,
    pub(super) depth: usize,
}

fn equivalent(one: Concept, other: Concept) -> Vec<Statement> {
    vec![Statement::Sub(one, other), Statement::Sub(other, one)]
}

fn pairwise<T: Copy>(items: &[T], make: impl Fn(T, T) -> Statement) -> Outcome<Vec<Statement>> {
    if items.len() > MAX_DISJOINT {
        return Err("it makes more than 2,000 classes or properties pairwise disjoint");
    }
    let later = |(at, &one): (usize, &T)| items[at + 1..].iter().map(move |&other| (one, other));
    Ok(items.iter().enumerate().flat_map(later).map(|(one, other)| make(one, other)).collect())
}

fn disjoint(classes: &[Concept]) -> Outcome<Vec<Statement>> {
    pairwise(classes, |one, other| Statement::Sub(one, !other))
}

/// A name in the OWL or RDFS namespace that neither defines, such as `owl:subClassOf`.
pub fn is_misspelt(text: &str) -> bool {
    (text.starts_with(OWL) || text.strip_prefix(RDFS).is_some_and(|name| name != "member")) && Word::of(text).is_none()
}

impl<'a> Reader<'a> {
    pub fn new(source: &'a dyn Source, table: &'a mut Table, sorts: &'a mut Sorts) -> Self {
        Self { source, table, sorts, used: Vec::new(), depth: 0 }
    }

    /// It has no statements if the triple is a declaration, an annotation or part of an expression.
    pub fn axiom(&mut self, triple: Triple) -> Outcome<Axiom> {
        self.used.clear();
        let statements = self.statements(triple)?;
        self.used.sort_unstable();
        self.used.dedup();
        let mut triples = vec![triple];
        triples.extend(self.used.iter().filter(|&&part| part != triple));
        Ok(Axiom { triples, statements })
    }

    /// The triple as an edge, whatever its property is declared to be.
    pub fn edge(&mut self, [subject, property, object]: Triple) -> Outcome<Fact> {
        let data = is_literal(self.source.text(object));
        let builtin = self.word(property).filter(|word| word.is_builtin_role());
        let role = self.table.role(property, data, builtin);
        Ok(Fact::Edge(role, self.name(subject, false)?, name_of(self.source, object)))
    }

    fn statements(&mut self, triple: Triple) -> Outcome<Vec<Statement>> {
        use Statement::{Apart, Chain, Sub};
        use Word::*;
        let [subject, property, object] = triple;
        let text = self.source.text(property);
        let anonymous = is_blank(self.source.text(subject));
        let annotation = |term| self.sorts.is_annotation(self.source, term);
        let Some(word) = Word::of(text).filter(|word| !word.is_builtin_role()) else {
            let facet = anonymous && (text.starts_with(XSD) || text.strip_prefix(RDF) == Some("langRange"));
            return match () {
                _ if is_misspelt(text) => Err("its property is not one that OWL 2 or RDF Schema defines"),
                _ if facet || annotation(property) => Ok(Vec::new()),
                _ => Ok(vec![Statement::Fact(self.edge(triple)?)]),
            };
        };
        Ok(match word {
            SourceIndividual | Members | DistinctMembers if !self.is_typed_axiom(subject) => {
                return Err("its subject has no rdf:type that says what sort of axiom it is");
            }
            _ if word.is_part() || word.annotates() => Vec::new(),
            _ if anonymous && (word.constructs() || word == InverseOf) => Vec::new(),
            Domain | Range if annotation(subject) => Vec::new(),
            SubPropertyOf if annotation(object) || matches!(self.word(object), Some(TopObject | TopData)) => Vec::new(),
            EquivalentProperty if annotation(subject) && annotation(object) => Vec::new(),
            _ if word.constructs() => equivalent(self.class(subject)?, self.constructed(triple, false)?),
            Type => self.typing(subject, object)?,
            SubClassOf => vec![Sub(self.class(subject)?, self.class(object)?)],
            EquivalentClass if self.sorts.defined.contains(&subject) => {
                self.used.extend(declaration(self.source, subject, Datatype));
                vec![Statement::Define(self.expression(subject, true)?, self.expression(object, true)?)]
            }
            EquivalentClass => equivalent(self.class(subject)?, self.class(object)?),
            DisjointWith => disjoint(&[self.class(subject)?, self.class(object)?])?,
            DisjointUnionOf => {
                let parts = self.list(object, Self::class)?;
                [equivalent(self.class(subject)?, self.table.or(parts.iter().copied())), disjoint(&parts)?].concat()
            }
            Domain => {
                let role = self.role(subject)?;
                vec![Sub(self.table.some(role, TOP), self.class(object)?)]
            }
            Range => {
                let role = self.role(subject)?;
                let range = self.expression(object, self.is_data(role))?;
                vec![Sub(TOP, self.table.all(role, range))]
            }
            SubPropertyOf | EquivalentProperty | PropertyDisjointWith => {
                let one = self.role(subject)?;
                let other = self.role_like(object, one)?;
                match word {
                    SubPropertyOf => vec![Chain(vec![one], other)],
                    EquivalentProperty => vec![Chain(vec![one], other), Chain(vec![other], one)],
                    _ => vec![Apart(one, other)],
                }
            }
            InverseOf => {
                let (one, other) = (self.object_role(subject)?, self.object_role(object)?.inverse());
                vec![Chain(vec![one], other), Chain(vec![other], one)]
            }
            PropertyChain => match self.list(object, Self::object_role)? {
                path if path.is_empty() => return Err("its property chain is empty"),
                path => vec![Chain(path, self.object_role(subject)?)],
            },
            HasKey => vec![Statement::Key(self.class(subject)?, self.list(object, Self::role)?)],
            SameAs => vec![Statement::Fact(Fact::Same(self.name(subject, false)?, self.name(object, false)?))],
            DifferentFrom => {
                vec![Statement::Fact(Fact::Different(vec![self.name(subject, false)?, self.name(object, false)?]))]
            }
            _ => return Err(RESERVED),
        })
    }

    fn is_typed_axiom(&self, node: Term) -> bool {
        let about = matches(self.source, [Some(node), None, None]);
        about.iter().any(|triple| self.word(triple[2]).is_some_and(|class| AXIOM_TYPES.contains(&class)))
    }

    fn typing(&mut self, subject: Term, class: Term) -> Outcome<Vec<Statement>> {
        use Statement::{Apart, Chain, Sub};
        use Word::*;
        let statement = match self.word(class) {
            Some(word) if word.declares() => return Ok(Vec::new()),
            Some(AllDisjointClasses) => {
                return disjoint(&self.part(subject, &[Members]).and_then(|list| self.list(list, Self::class))?);
            }
            Some(AllDisjointProperties) => {
                return pairwise(&self.part(subject, &[Members]).and_then(|list| self.list(list, Self::role))?, Apart);
            }
            Some(AllDifferent) => {
                let list = self.part(subject, &[Members, DistinctMembers])?;
                Statement::Fact(Fact::Different(self.list(list, |reader, member| reader.name(member, false))?))
            }
            Some(NegativeAssertion) => {
                let role = self.part(subject, &[AssertionProperty]).and_then(|property| self.role(property))?;
                let from = self.part(subject, &[SourceIndividual]).and_then(|from| self.name(from, false))?;
                let to = self.part(subject, &[TargetIndividual, TargetValue])?;
                let to = self.name(to, self.is_data(role))?;
                Statement::Fact(Fact::Member(from, !self.table.has_value(role, to)))
            }
            Some(Functional) => self.role(subject).map(|role| Sub(TOP, self.table.at_most(1, role, TOP)))?,
            Some(word @ (InverseFunctional | Reflexive | Irreflexive | Symmetric | Asymmetric | Transitive)) => {
                let role = self.object_role(subject)?;
                match word {
                    InverseFunctional => Sub(TOP, self.table.at_most(1, role.inverse(), TOP)),
                    Reflexive => Sub(TOP, self.table.intern(Shape::Loop(role.forward()))),
                    Irreflexive => Sub(self.table.intern(Shape::Loop(role.forward())), BOTTOM),
                    Symmetric => Chain(vec![role.inverse()], role),
                    Asymmetric => Apart(role, role.inverse()),
                    _ => Chain(vec![role, role], role),
                }
            }
            _ => Statement::Fact(Fact::Member(self.name(subject, false)?, self.class(class)?)),
        };
        Ok(vec![statement])
    }
}
