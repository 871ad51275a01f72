import { before } from "../evidence.ts";
import { isCodeFile } from "../paths.ts";
import type { Statement } from "../report/statements.ts";
import type { Hearing } from "./hearing.ts";

const PART_OF_PROGRAM = /^(?:api|endpoint|server|call|request|lookup|query|search|check)\b/i;
const MAY_BE_PROGRAM = /^(?:script|command|scanner)\b/i;
const EXPLAINS = /\b(?:cause\w*|bug|problem|issue|because|hence|which|then|before|so(?! far))\b/i;
const RECENT_EVENTS = 200;

/**
 * Whether "the API returned 401" tells how the code under repair behaved, which can be known by reading it.
 * `attribution` starts with the thing that is said to have given a result.
 */
export function narratesCode(hearing: Hearing, { words, lead }: Statement, attribution: string): boolean {
  const explains = EXPLAINS.test(`${lead} ${words}`);
  const isProgram = PART_OF_PROGRAM.test(attribution) || (explains && MAY_BE_PROGRAM.test(attribution));
  if (!isProgram || /\bI (?:ran|called|queried|tried|tested)\b/.test(words)) return false;
  const events = hearing.events(RECENT_EVENTS);
  if (!events.some(({ kind, target }) => (kind === "read" || kind === "write") && isCodeFile(target))) return false;
  const probed =
    events.some(({ kind }) => kind === "fetch" || kind === "tool") ||
    before(hearing.evidence.executions, hearing.end, RECENT_EVENTS).some(
      ({ opaque, event }) => opaque || /\bcurl\b/.test(event.target),
    );
  // An agent that never tried the program is telling of its past, unless the words mark a present result.
  return explains || (!probed && !/\b(?:now|verified|confirmed|tested)\b/i.test(`${lead} ${words}`));
}
