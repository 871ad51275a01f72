import { childName, parentOf } from "../../../vm/agents/address.ts";
import type { AgentState } from "../../../vm/ledger/contract.ts";

/** Of a longer value, only the start is searched. */
export const SEARCHED_CHARACTERS = 100_000;

export interface Wording {
  /** Every word, for matching by keyword. */
  readonly literal: string;
  /** What the model reads. */
  readonly prose: string;
}

function spaced(name: string): string {
  return name.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").replace(/[^\p{L}\p{M}\p{N}]+/gu, " ");
}

function flatten(value: unknown): string {
  const lines: string[] = [];
  // Not recursive, since a value may be nested deeper than the stack.
  const waiting: [label: string, value: unknown][] = [["", value]];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const [label, part] = next;
    if (typeof part !== "object") {
      lines.push(label + String(part));
    } else if (part !== null) {
      if (label) lines.push(label);
      const labelOf = (key: string): string => (Array.isArray(part) ? "" : `${spaced(key)}: `);
      for (const [key, inner] of Object.entries(part).reverse()) waiting.push([labelOf(key), inner]);
    }
  }
  return lines.join("\n ");
}

/** An agent's own name and its value, as words. */
export function wordingOf(address: string, state: AgentState | undefined): Wording {
  const name = childName(parentOf(address), address);
  const given = state?.meta?.search;
  const whole = typeof given === "string" ? given : flatten(JSON.parse(state?.value ?? "null"));
  const text = whole.slice(0, SEARCHED_CHARACTERS);
  // Serial numbers and ids in a name mean nothing to the model, and would only blur the vector.
  const title = spaced(name)
    .split(" ")
    .map((word) => word.replace(/^(\p{L}{3,})\p{N}+$/u, "$1"))
    .filter((word) => word.length > 1 && !/\p{N}/u.test(word))
    .join(" ");
  return { literal: `${name} ${spaced(name)} ${text}`, prose: title ? `${title}: ${text}` : text };
}
