//! The terms that reasoning knows by name. Every dictionary starts with them, so their ids are constants.

use crate::Id;

pub const RDF: &str = "http://www.w3.org/1999/02/22-rdf-syntax-ns#";
pub const RDFS: &str = "http://www.w3.org/2000/01/rdf-schema#";
pub const OWL: &str = "http://www.w3.org/2002/07/owl#";
pub const XSD: &str = "http://www.w3.org/2001/XMLSchema#";
pub const SWRL_RULE: &str = "http://www.w3.org/2003/11/swrl#Imp";
const TABLE: &str = "urn:tardygrada:";
const BLANK: &str = "_:";

macro_rules! vocabulary {
    ($($space:ident { $($name:ident $local:literal)* })*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Order { $($($name,)*)* }
        $($(pub const $name: Id = Order::$name as Id;)*)*
        /// Namespace and local name, by id.
        pub const TERMS: &[(&str, &str)] = &[$($(($space, $local),)*)*];
    };
}

vocabulary! {
    RDF { TYPE "type" FIRST "first" REST "rest" NIL "nil" PROPERTY "Property" }
    RDFS {
        SUB_CLASS "subClassOf" SUB_PROPERTY "subPropertyOf" DOMAIN "domain" RANGE "range" LABEL "label"
        COMMENT "comment" DATATYPE "Datatype" LITERAL "Literal"
    }
    OWL {
        THING "Thing" NOTHING "Nothing" CLASS "Class" RESTRICTION "Restriction" ONTOLOGY "Ontology"
        NAMED_INDIVIDUAL "NamedIndividual" OBJECT_PROPERTY "ObjectProperty" DATA_PROPERTY "DatatypeProperty"
        ANNOTATION_PROPERTY "AnnotationProperty" FUNCTIONAL "FunctionalProperty"
        INVERSE_FUNCTIONAL "InverseFunctionalProperty" SYMMETRIC "SymmetricProperty" ASYMMETRIC "AsymmetricProperty"
        TRANSITIVE "TransitiveProperty" REFLEXIVE "ReflexiveProperty" IRREFLEXIVE "IrreflexiveProperty"
        SAME_AS "sameAs" DIFFERENT_FROM "differentFrom" EQUIVALENT_CLASS "equivalentClass"
        EQUIVALENT_PROPERTY "equivalentProperty" INVERSE_OF "inverseOf" DISJOINT_WITH "disjointWith"
        PROPERTY_DISJOINT_WITH "propertyDisjointWith" COMPLEMENT_OF "complementOf" INTERSECTION_OF "intersectionOf"
        UNION_OF "unionOf" DISJOINT_UNION_OF "disjointUnionOf" ONE_OF "oneOf" CHAIN "propertyChainAxiom"
        HAS_KEY "hasKey" MEMBERS "members" DISTINCT_MEMBERS "distinctMembers" ALL_DIFFERENT "AllDifferent"
        ALL_DISJOINT_CLASSES "AllDisjointClasses" ALL_DISJOINT_PROPERTIES "AllDisjointProperties"
        ON_PROPERTY "onProperty" ON_CLASS "onClass" ON_DATA_RANGE "onDataRange" ON_DATATYPE "onDatatype"
        SOME_VALUES "someValuesFrom" ALL_VALUES "allValuesFrom" HAS_VALUE "hasValue" HAS_SELF "hasSelf"
        MIN "minCardinality" MAX "maxCardinality" EXACTLY "cardinality" MIN_QUALIFIED "minQualifiedCardinality"
        MAX_QUALIFIED "maxQualifiedCardinality" EXACTLY_QUALIFIED "qualifiedCardinality"
        NEGATIVE_ASSERTION "NegativePropertyAssertion" SOURCE_INDIVIDUAL "sourceIndividual"
        ASSERTION_PROPERTY "assertionProperty" TARGET_INDIVIDUAL "targetIndividual" TARGET_VALUE "targetValue"
        BOTTOM_OBJECT "bottomObjectProperty" BOTTOM_DATA "bottomDataProperty" TOP_OBJECT "topObjectProperty"
        TOP_DATA "topDataProperty" IMPORTS "imports"
    }
    RDFS { RDFS_CLASS "Class" }
    TABLE { SINGLE_VALUED "SingleValued" UNIT "unit" }
    BLANK { OTHER "other" SECOND "second" THIRD "third" }
}

/// The first term with this local name.
pub fn by_local_name(local: &str) -> Option<Id> {
    TERMS.iter().position(|term| term.1 == local).map(|id| id as Id)
}

pub fn is_built_in(iri: &str) -> bool {
    [RDF, RDFS, OWL, XSD].iter().any(|space| iri.starts_with(space)) || iri == "urn:tardygrada:SingleValued"
}

/// Whether a triple is part of the schema, not a statement about things.
pub fn is_axiom([_, property, object]: crate::Triple) -> bool {
    let known = |id: Id| (id as usize) < TERMS.len();
    match property {
        TYPE => known(object) && !matches!(object, THING | NOTHING),
        SAME_AS | DIFFERENT_FROM | LABEL | COMMENT | BOTTOM_OBJECT | BOTTOM_DATA | TOP_OBJECT | TOP_DATA => false,
        _ => known(property),
    }
}
