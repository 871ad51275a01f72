import { consensus } from "./consensus.ts";
import { count, type Threshold, type ThresholdValue } from "./keys.ts";
import { laziness } from "./laziness.ts";
import { immutability, lifecycle } from "./memory.ts";
import { hallucination, pipeline, truth } from "./verification.ts";

const limits = {
  max_steps: count(1_000_000_000, 1, 2 ** 50, "Steps, of about one instruction each, in one request."),
  max_request_ms: count(120_000, 1, 86_400_000, "Time for one request, waits included."),
  max_depth: count(10_000, 1, 100_000, "Calls in progress at once."),
  max_memory_mb: count(256, 1, 2048, "Megabytes by which one request may grow the heap."),
  effect_timeout_ms: count(30_000, 1, 3_600_000, "Time for one command or fetch."),
  effect_output_kb: count(16_384, 1, 262_144, "Kilobytes from one command, file or fetch."),
};

/** Every `@semantics` key. The compiler's checks, the defaults and the reference page all come from here. */
export const THRESHOLDS = {
  truth: { ...truth, ...consensus },
  hallucination,
  laziness,
  immutability,
  lifecycle,
  pipeline,
  limits,
};

type Table = typeof THRESHOLDS;
export type Semantics = {
  readonly [Group in keyof Table]: {
    readonly [Key in keyof Table[Group]]: Table[Group][Key] extends Threshold<infer T> ? T : never;
  };
};

/** Settings by their dotted names, as in `{"truth.min_confidence": 0.9}`. */
export type SemanticsOverrides = Readonly<Record<string, ThresholdValue>>;

export const THRESHOLD_BY_NAME: ReadonlyMap<string, Threshold> = new Map(
  Object.entries(THRESHOLDS).flatMap(([group, keys]) =>
    Object.entries(keys).map(([key, threshold]): [string, Threshold] => [`${group}.${key}`, threshold]),
  ),
);

/** The defaults, with overrides that the caller has already checked. */
export function semanticsWith(overrides: SemanticsOverrides): Semantics {
  const groups: Record<string, Record<string, ThresholdValue>> = {};
  for (const [name, threshold] of THRESHOLD_BY_NAME) {
    const [group, key] = name.split(".");
    groups[group] ??= {};
    groups[group][key] = overrides[name] ?? threshold.default;
  }
  return groups as Semantics;
}

export const DEFAULT_SEMANTICS: Semantics = semanticsWith({});
