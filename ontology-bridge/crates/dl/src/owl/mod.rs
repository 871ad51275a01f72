//! From RDF triples to OWL 2 axioms.

pub mod axiom;
pub mod concept;
pub mod document;
mod expression;
pub mod goal;
mod profile;
pub mod reader;
pub mod schema;
pub mod sorts;
pub mod words;
