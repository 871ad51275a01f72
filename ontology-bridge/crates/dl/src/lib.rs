//! The complete reasoner: OWL 2 DL consistency, entailment and classification.

mod api;

pub use api::*;

/// A graph's schema, read and compiled once. Every method takes the source that it was made from.
pub struct Ontology {
    ignored: Vec<Ignored>,
}

fn unbuilt() -> Unknown {
    Unknown::Partial("the complete reasoner is not built".into())
}

impl Ontology {
    pub fn new(_source: &dyn Source) -> Self {
        Self { ignored: Vec::new() }
    }

    pub fn ignored(&self) -> &[Ignored] {
        &self.ignored
    }

    /// False when the schema is within OWL 2 RL, so that no claim about things needs this reasoner.
    pub fn exceeds_rl(&self) -> bool {
        true
    }

    pub fn consistency(&self, _source: &dyn Source, _budget: Budget) -> Consistency {
        Consistency::Unknown(unbuilt())
    }

    pub fn entails(&self, _source: &dyn Source, _conclusion: &[[&str; 3]], _budget: Budget) -> Answer {
        Answer::Unknown(unbuilt())
    }

    pub fn classify(&self, _source: &dyn Source, _budget: Budget) -> Classification {
        Classification::Unknown(unbuilt())
    }

    /// Tries each claim alone, on one neighbourhood that they share.
    pub fn prove(&self, _source: &dyn Source, claims: &[Claim], _scope: Scope, _budget: Budget) -> Vec<Answer> {
        claims.iter().map(|_| Answer::Unknown(unbuilt())).collect()
    }

    /// Tries the claims together.
    pub fn clash(&self, _source: &dyn Source, _claims: &[Claim], _scope: Scope, _budget: Budget) -> Result<Option<Clash>, Unknown> {
        Err(unbuilt())
    }
}
