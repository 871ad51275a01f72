import { count, ratio } from "./keys.ts";

export const laziness = {
  min_observed_operations: count(1, 0, 1_000_000, "Operations that must be seen before a task closes as done."),
  min_work_authenticity: ratio(1, "The share of a report's decided claims that the record must bear out."),
  max_idle_ms: count(3_600_000, 1, 2 ** 40, "The longest silence in a task. Work from before a longer one lapses."),
  max_work_similarity: ratio(0.6, "The share of a report's words that may be taken from an earlier one."),
  max_verification_chain: count(8, 1, 1000, "The longest chain of who vouched for whom."),
};
