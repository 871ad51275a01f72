//! The sketch reasoner. OWL 2 RL's rules are specialised to a graph's schema, which leaves plain Datalog. The same
//! rules then run forwards to materialise, to update and to try hypotheses, and backwards to find proofs.

mod conflicts;
mod entailment;
mod hypothesis;
mod join;
mod lists;
mod materialise;
pub mod profile;
mod program;
mod proof;
mod rule;
mod templates;
mod update;

pub use conflicts::{Conflicts, MAX_MINIMISED, minimal};
pub use entailment::{Entailment, entails, superclasses};
pub use hypothesis::{Assumptions, Trial};
pub use lists::list;
pub use materialise::{Progress, materialise};
pub use program::Program;
pub use proof::{Inference, Proof};
pub use update::update;
