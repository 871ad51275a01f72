//! Flat arrays that hold a graph, whether built in memory or mapped from the cache.

mod array;
mod dictionary;
mod index;
mod mark;
pub mod merkle;
mod runs;
mod view;

pub use array::{Array, SectionReader, SectionWriter};
pub use dictionary::{Dictionary, Terms};
pub use index::Index;
pub use mark::{Mark, Marked};
pub use view::{Overlay, View};
