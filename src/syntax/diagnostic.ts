import { distance } from "fastest-levenshtein";
import type { Span } from "./source.ts";

/** Codes are stable. Those that start with W are warnings. */
export const DIAGNOSTICS = {
  E001: "a character that the language does not use",
  E002: "a string or comment with no end",
  E003: "an unknown escape",
  E004: "a number out of range",
  E005: "a token out of place",
  E006: "a bracket that is never closed",
  E007: "source past a limit",
  E101: "an unknown name",
  E102: "a name declared twice",
  E103: "an unknown type",
  E104: "an unknown field, method or variant",
  E105: "a name used as something that it is not",
  E106: "a value that depends on itself",
  E107: "two tools with one name",
  E108: "a private function used from outside",
  E201: "the wrong type",
  E202: "unverified text used as a Fact",
  E203: "the wrong number of arguments",
  E204: "an operator on types that it does not take",
  E205: "a function that may end without a result",
  E206: "a type that cannot be inferred",
  E207: "a match that misses a case",
  E208: "a record with missing fields",
  E209: "an optional used without a check",
  E210: "a pattern that cannot fit its subject",
  E301: "a change to something immutable",
  E302: "a statement out of place",
  E303: "a tier that cannot apply",
  E304: "run-time text where only a literal may stand",
  E305: "an unknown threshold or option",
  E306: "a threshold or option out of range",
  E307: "an invariant that changes something or has an effect",
  E401: "an ill-formed protocol",
  E402: "a role that does not follow its protocol",
  E403: "a participant that cannot answer",
  E501: "a module that cannot be forked",
  W001: "an invariant with nothing to check",
  W002: "a result that is thrown away",
  W003: "a match arm that is never reached",
} as const;
export type DiagnosticCode = keyof typeof DIAGNOSTICS;

export interface Label {
  readonly span: Span;
  readonly text: string;
}

export interface Advice {
  /** Shown under the span. */
  readonly label?: string;
  /** What to do. */
  readonly hint?: string;
  readonly related?: readonly Label[];
  /** Text that mends the mistake when it replaces the span. */
  readonly replacement?: string;
}

export interface Diagnostic extends Advice {
  readonly code: DiagnosticCode;
  readonly message: string;
  readonly span: Span;
}

export function isError({ code }: { readonly code: DiagnosticCode }): boolean {
  return code.startsWith("E");
}

/** The candidate that `name` is most likely a slip for. */
export function nearest(name: string, candidates: Iterable<string>): string | undefined {
  let best: string | undefined;
  let bestDistance = name.length < 3 ? 1 : Math.max(2, name.length / 3) + (name.length > 4 ? 0.5 : 0);
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - name.length) > bestDistance) continue;
    const found = distance(name.toLowerCase(), candidate.toLowerCase());
    if (found < bestDistance) [best, bestDistance] = [candidate, found];
  }
  return best;
}

/** Offers a near miss if there is one, and otherwise the fallback hint. */
export function didYouMean(name: string, candidates: Iterable<string>, fallback?: string): Advice {
  const replacement = nearest(name, candidates);
  return replacement ? { hint: `did you mean \`${replacement}\`?`, replacement } : { hint: fallback };
}
