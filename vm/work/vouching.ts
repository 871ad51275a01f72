import type { Vouch } from "./contract.ts";

function bySource(vouches: readonly Vouch[]): Map<string, string[]> {
  const edges = new Map<string, string[]>();
  for (const vouch of vouches) edges.set(vouch.by, [...(edges.get(vouch.by) ?? []), vouch.for]);
  return edges;
}

/** The shortest way from `start` back to itself, as in `["a", "b", "a"]`. One who vouches for itself gives `["a", "a"]`. */
export function cycleThrough(start: string, vouches: readonly Vouch[]): string[] | undefined {
  const edges = bySource(vouches);
  const paths = new Map([[start, [start]]]);
  for (const [name, path] of paths) {
    for (const next of edges.get(name) ?? []) {
      if (next === start) return [...path, start];
      if (!paths.has(next)) paths.set(next, [...path, next]);
    }
  }
  return undefined;
}

/** How many links lie between `start` and the farthest one that it rests on. */
export function chainLength(start: string, vouches: readonly Vouch[]): number {
  const edges = bySource(vouches);
  const depths = new Map([[start, 0]]);
  let deepest = 0;
  for (const [name, depth] of depths) {
    deepest = depth;
    for (const next of edges.get(name) ?? []) if (!depths.has(next)) depths.set(next, depth + 1);
  }
  return deepest;
}
