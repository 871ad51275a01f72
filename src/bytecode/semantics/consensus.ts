import { count, ratio } from "./keys.ts";

export const consensus = {
  min_consensus_agents: count(1, 1, 1_000_000, "Independent participants with checked evidence behind a verdict."),
  min_agreement_ratio: ratio(0, "The share of independent, proved answers that must be on the winning side."),
  answer_timeout_ms: count(10_000, 1, 3_600_000, "How long `coordinate` waits for its participants."),
};
