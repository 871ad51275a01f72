import type { Instruction } from "../../src/bytecode/opcodes.ts";
import type { FunctionInfo } from "../../src/bytecode/program.ts";

/** A run of code that becomes one JavaScript statement. A forward jump breaks out of the block that ends at its target. */
export interface Region {
  readonly kind: "block" | "loop" | "try";
  start: number;
  readonly end: number;
  /** For a `try`. */
  readonly register?: number;
}

const OUTERMOST_FIRST: readonly Region["kind"][] = ["block", "try", "loop"];

function regionsOf(instructions: readonly Instruction[], catches: FunctionInfo["catches"]): Region[] {
  const blocks = new Map<number, Region>();
  const loops = new Map<number, Region>();
  for (const { offset, next, kinds, operands } of instructions) {
    const target = operands[operands.length - 1];
    if (kinds.at(-1) === "ahead" && !blocks.has(target))
      blocks.set(target, { kind: "block", start: offset, end: target });
    if (kinds.at(-1) === "back") loops.set(target, { kind: "loop", start: target, end: next });
  }
  return [...blocks.values(), ...loops.values(), ...catches.map((each): Region => ({ kind: "try", ...each }))];
}

/**
 * Regions that nest properly, in the order that they open. A block may start earlier than its first jump, so blocks are
 * widened until nothing overlaps. Undefined if that cannot be done, as when a jump enters a loop.
 */
export function structure(
  instructions: readonly Instruction[],
  catches: FunctionInfo["catches"],
): Region[] | undefined {
  const rank = ({ kind }: Region): number => OUTERMOST_FIRST.indexOf(kind);
  const regions = regionsOf(instructions, catches).sort(
    (a, b) => a.end - b.end || rank(b) - rank(a) || b.start - a.start,
  );
  const closed: Region[] = [];
  for (const region of regions) {
    for (let inner = closed.at(-1); inner && inner.end > region.start; inner = closed.at(-1)) {
      if (inner.start < region.start) {
        if (region.kind !== "block") return undefined;
        region.start = inner.start;
      }
      closed.pop();
    }
    closed.push(region);
  }
  return regions.reverse().sort((a, b) => a.start - b.start);
}
