//! Dictionary-coded graphs, the OWL 2 RL reasoner and its proofs.

mod builder;
mod graph;
pub mod literal;
pub mod names;
pub mod reason;
pub mod signature;
pub mod store;
pub mod vocab;
pub mod words;

pub use builder::{Builder, Stated, Statement};
pub use graph::Graph;

/// A term's number in the dictionary.
pub type Id = u32;
pub type Triple = [Id; 3];

/// In a pattern, matches every term.
pub const ANY: Id = Id::MAX;
