import { count, ratio } from "./keys.ts";

export const consensus = {
  min_consensus_agents: count(1, 1, 1_000_000, "Independent participants with checked evidence behind a verdict."),
  min_agreement_ratio: ratio(0, "The share of checked evidence that must be on the winning side."),
};
