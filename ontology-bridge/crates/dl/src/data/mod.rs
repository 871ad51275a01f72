//! The datatype map: values, ranges of values, and which values a set of ranges leaves.

mod calendar;
mod range;
mod remaining;
mod text;
mod value;

pub use range::Range;
pub use remaining::{Constraints, Remaining};
pub use value::{Family, Literal};

pub const XSD: &str = "http://www.w3.org/2001/XMLSchema#";
pub const RDF: &str = "http://www.w3.org/1999/02/22-rdf-syntax-ns#";
pub const RDFS: &str = "http://www.w3.org/2000/01/rdf-schema#";
pub const OWL: &str = "http://www.w3.org/2002/07/owl#";
