import { count, ratio, strength, toggle } from "./keys.ts";

export const truth = {
  min_strength: strength("Evidenced", "Hypothetical", "The weakest claim that becomes a Fact."),
  min_confidence: ratio(0.7, "The lowest confidence at which a claim is grounded."),
  min_evidence_triples: count(1, 1, 1000, "Source statements that a grounded claim must rest on."),
  max_contradictions: count(0, 0, 1000, "Accepted Facts that a new Fact may conflict with."),
};

export const hallucination = {
  min_decomposers: count(1, 1, 3, "Readers that must find the same triples in a claim."),
  min_decomposition_agreement: ratio(0.5, "The share of readers that must agree."),
  require_dual_ontology: toggle(false, "Both reasoners must prove a claim."),
  unique_names: toggle(true, "Differently named things are different unless the graph says otherwise."),
};

export const pipeline = {
  min_passing_layers: count(1, 1, 8, "Layers that must pass, not counting those with nothing to check."),
  certify: toggle(true, "Replay each proof with the independent checker. Without it nothing is Proven."),
  skip_for_literals: toggle(true, "A literal of the program skips the pipeline."),
  skip_for_arithmetic: toggle(true, "Arithmetic is decided exactly and skips the pipeline."),
};
