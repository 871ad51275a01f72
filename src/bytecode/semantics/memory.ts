import { count, ratio } from "./keys.ts";

export const immutability = {
  hardened_replica_count: count(3, 3, 15, "Copies of a @hardened value."),
  sovereign_replica_count: count(4, 4, 16, "Replicas of a @sovereign value."),
  sovereign_quorum_ratio: ratio(0.67, "The share of replicas that must agree on a @sovereign value.", 0.67),
};

export const lifecycle = {
  demotion_idle_ms: count(30_000, 1, 2 ** 40, "Idle time before a Live agent becomes Static."),
  temp_ttl_ms: count(60_000, 1, 2 ** 40, "How long a revived agent stays in memory."),
  sovereign_dump_idle_ms: count(60_000, 1, 2 ** 40, "Idle time before a sovereign is dumped to disk."),
  gc_interval_ms: count(5_000, 1, 2 ** 31 - 1, "Time between lifecycle sweeps."),
};
