//! The reserved vocabulary.

use crate::data::{OWL, RDF, RDFS};
use crate::{Source, Term};

macro_rules! words {
    ($($namespace:ident: $($word:ident $name:literal),*;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Word { $($($word,)*)* }

        impl Word {
            pub fn of(text: &str) -> Option<Self> {
                $(if let Some(name) = text.strip_prefix($namespace) {
                    return match name { $($name => Some(Self::$word),)* _ => None };
                })*
                None
            }

            pub fn iri(self) -> String {
                match self { $($(Self::$word => [$namespace, $name].concat(),)*)* }
            }
        }
    };
}

words! {
    RDF: Type "type", First "first", Rest "rest", Nil "nil", List "List", Property "Property";
    RDFS: SubClassOf "subClassOf", SubPropertyOf "subPropertyOf", Domain "domain", Range "range",
        RdfsClass "Class", Datatype "Datatype", Literal "Literal", Resource "Resource",
        Label "label", Comment "comment", SeeAlso "seeAlso", IsDefinedBy "isDefinedBy";
    OWL: Thing "Thing", Nothing "Nothing", Class "Class", Restriction "Restriction", DataRange "DataRange",
        ObjectProperty "ObjectProperty", DatatypeProperty "DatatypeProperty", AnnotationProperty "AnnotationProperty",
        OntologyProperty "OntologyProperty", NamedIndividual "NamedIndividual", Ontology "Ontology", Axiom "Axiom",
        Annotation "Annotation", DeprecatedClass "DeprecatedClass", DeprecatedProperty "DeprecatedProperty",
        Functional "FunctionalProperty", InverseFunctional "InverseFunctionalProperty",
        Reflexive "ReflexiveProperty", Irreflexive "IrreflexiveProperty", Symmetric "SymmetricProperty",
        Asymmetric "AsymmetricProperty", Transitive "TransitiveProperty", AllDifferent "AllDifferent",
        AllDisjointClasses "AllDisjointClasses", AllDisjointProperties "AllDisjointProperties",
        NegativeAssertion "NegativePropertyAssertion", EquivalentClass "equivalentClass", DisjointWith "disjointWith",
        DisjointUnionOf "disjointUnionOf", EquivalentProperty "equivalentProperty", InverseOf "inverseOf",
        PropertyDisjointWith "propertyDisjointWith", PropertyChain "propertyChainAxiom", HasKey "hasKey",
        SameAs "sameAs", DifferentFrom "differentFrom", IntersectionOf "intersectionOf", UnionOf "unionOf",
        ComplementOf "complementOf", DatatypeComplementOf "datatypeComplementOf", OneOf "oneOf",
        WithRestrictions "withRestrictions", SomeValuesFrom "someValuesFrom", AllValuesFrom "allValuesFrom",
        HasValue "hasValue", HasSelf "hasSelf", Min "minCardinality", Max "maxCardinality", Exactly "cardinality",
        MinOf "minQualifiedCardinality", MaxOf "maxQualifiedCardinality", ExactlyOf "qualifiedCardinality",
        OnProperty "onProperty", OnClass "onClass", OnDataRange "onDataRange", OnDatatype "onDatatype",
        Members "members", DistinctMembers "distinctMembers", SourceIndividual "sourceIndividual",
        AssertionProperty "assertionProperty", TargetIndividual "targetIndividual", TargetValue "targetValue",
        AnnotatedSource "annotatedSource", AnnotatedProperty "annotatedProperty", AnnotatedTarget "annotatedTarget",
        Imports "imports", VersionIri "versionIRI", VersionInfo "versionInfo", Deprecated "deprecated",
        PriorVersion "priorVersion", BackwardCompatible "backwardCompatibleWith", Incompatible "incompatibleWith",
        TopObject "topObjectProperty", BottomObject "bottomObjectProperty", TopData "topDataProperty",
        BottomData "bottomDataProperty";
}

use Word::*;

/// Types whose `rdf:type` triple is an axiom.
pub const AXIOM_TYPES: [Word; 11] = [
    Functional,
    InverseFunctional,
    Reflexive,
    Irreflexive,
    Symmetric,
    Asymmetric,
    Transitive,
    AllDifferent,
    AllDisjointClasses,
    AllDisjointProperties,
    NegativeAssertion,
];

impl Word {
    pub fn id(self, source: &dyn Source) -> Option<Term> {
        source.id(&self.iri())
    }

    /// A property that makes its subject a class expression or data range.
    pub fn constructs(self) -> bool {
        matches!(
            self,
            IntersectionOf
                | UnionOf
                | ComplementOf
                | DatatypeComplementOf
                | OneOf
                | WithRestrictions
                | SomeValuesFrom
                | AllValuesFrom
                | HasValue
                | HasSelf
                | Min
                | Max
                | Exactly
                | MinOf
                | MaxOf
                | ExactlyOf
        )
    }

    /// A property that says nothing alone: it is read with the expression or axiom that it is part of.
    pub fn is_part(self) -> bool {
        matches!(
            self,
            First
                | Rest
                | OnProperty
                | OnClass
                | OnDataRange
                | OnDatatype
                | Members
                | DistinctMembers
                | SourceIndividual
                | AssertionProperty
                | TargetIndividual
                | TargetValue
        )
    }

    pub fn annotates(self) -> bool {
        matches!(
            self,
            Label
                | Comment
                | SeeAlso
                | IsDefinedBy
                | Imports
                | VersionIri
                | VersionInfo
                | Deprecated
                | PriorVersion
                | BackwardCompatible
                | Incompatible
                | AnnotatedSource
                | AnnotatedProperty
                | AnnotatedTarget
        )
    }

    /// A type whose `rdf:type` triple only says what sort of entity its subject is.
    pub fn declares(self) -> bool {
        matches!(
            self,
            List | Property
                | RdfsClass
                | Datatype
                | Class
                | Restriction
                | DataRange
                | ObjectProperty
                | DatatypeProperty
                | AnnotationProperty
                | OntologyProperty
                | NamedIndividual
                | Ontology
                | Axiom
                | Annotation
                | DeprecatedClass
                | DeprecatedProperty
        )
    }

    pub fn is_builtin_role(self) -> bool {
        matches!(self, TopObject | BottomObject | TopData | BottomData)
    }
}

pub fn is_blank(text: &str) -> bool {
    text.starts_with("_:")
}

pub fn is_literal(text: &str) -> bool {
    text.starts_with('"')
}
