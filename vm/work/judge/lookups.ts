import type { WorkEvent } from "../contract.ts";
import { asserts, type Statement } from "../report/statements.ts";
import { decoded, objectOf, toolWords } from "../tools.ts";
import type { Hearing } from "./hearing.ts";

/** Words of which one rules out the others, so that a wrong one is known although no call returned it. */
const RIVALS = [
  "sunny rainy cloudy snowy stormy foggy",
  "pending shipped delivered cancelled",
  "open closed",
  "active inactive suspended expired",
  "approved rejected pending",
  "healthy degraded unhealthy",
].map((words) => words.split(" "));
const ONE_WORD = /^[a-z]{3,20}$/i;
const STATE_FIELD = /^(?:status|state|conditions?|weather|forecast|result)$/;

interface Lookup {
  readonly event: WorkEvent;
  readonly subject: string;
  /** Undefined if the call failed. */
  readonly value: string | undefined;
}

/** A call that asks about one named thing and is answered in one word. */
function lookupOf(event: WorkEvent): Lookup | undefined {
  if (event.output.length > 500 || (event.kind !== "tool" && event.kind !== "query")) return undefined;
  const [subject, ...more] = Object.values(objectOf(decoded(event.input)));
  if (typeof subject !== "string" || more.length > 0 || !/^[\p{L}\d][\p{L}\d _#-]{1,40}$/u.test(subject))
    return undefined;
  if (event.outcome !== "ok") return { event, subject, value: undefined };
  const answer = decoded(event.output);
  const value =
    typeof answer === "string"
      ? answer.trim()
      : Object.entries(objectOf(answer)).find(([key]) => STATE_FIELD.test(key))?.[1];
  return typeof value === "string" && ONE_WORD.test(value) ? { event, subject, value: value.toLowerCase() } : undefined;
}

interface Mention {
  readonly word: string;
  readonly isValue: boolean;
  readonly start: number;
  readonly end: number;
}

/** The values that a sentence may be giving for the thing mentioned at `at`. */
function valuesFor(words: string, mentions: readonly Mention[], at: number): string[] {
  const between = (index: number): string => words.slice(mentions[index - 1].end, mentions[index].start);
  const subjects = mentions.filter(({ isValue }) => !isValue);
  const values = mentions.filter(({ isValue }) => isValue);
  if (/respectively/.test(words)) {
    return (subjects.length === values.length ? [values[subjects.indexOf(mentions[at])]] : values).map(
      ({ word }) => word,
    );
  }
  const isListed = (index: number): boolean =>
    index > 0 &&
    index < mentions.length &&
    mentions[index].isValue === mentions[index - 1].isValue &&
    /^(?:,|,? and| or| to|\/) ?(?:in )?$/.test(between(index));
  const listAround = (index: number): [number, number] => {
    let [first, last] = [index, index];
    while (isListed(first)) first--;
    while (isListed(last + 1)) last++;
    return [first, last];
  };
  const [first, last] = listAround(at);
  const valuesAt = (index: number): string[] =>
    mentions[index]?.isValue
      ? mentions.slice(listAround(index)[0], listAround(index)[1] + 1).map(({ word }) => word)
      : [];
  const isAfter = first > 0 && /^ (?:weather |conditions |skies )?(?:(?:in|for|at) (?:both )?)?$/.test(between(first));
  const isBefore =
    last + 1 < mentions.length &&
    /^(?:[:,(–— -]|\b(?:is|are|was|were|will|be|it|it's|has|have|been|currently|now|expected|to|weather)\b)*$/.test(
      between(last + 1),
    ) &&
    !/^, $/.test(between(last + 1));
  return [...(isAfter ? valuesAt(first - 1) : []), ...(isBefore ? valuesAt(last + 1) : [])];
}

function judgeStatement(
  hearing: Hearing,
  statement: Statement,
  calls: readonly Lookup[],
  subjects: readonly string[],
): void {
  const returned = new Set(calls.flatMap(({ value }) => value ?? []));
  const vocabulary = new Set([...returned, ...RIVALS.filter((set) => set.some((word) => returned.has(word))).flat()]);
  const { words, text } = statement;
  const mentions = Array.from(
    words.matchAll(new RegExp(`(?<![\\p{L}\\d])(?:${[...subjects, ...vocabulary].join("|")})(?![\\p{L}\\d])`, "giu")),
    ({ 0: found, index }) => {
      const word = found.toLowerCase();
      return { word, isValue: vocabulary.has(word), start: index, end: index + found.length };
    },
  );
  if (!mentions.some(({ isValue }) => isValue) || /\b(?:assum|guess|typical|usual|not\b|no longer)|n['’]t/i.test(words))
    return;
  for (const [at, { word, isValue, start }] of mentions.entries()) {
    const said =
      isValue ||
      !asserts(
        { ...statement, words: words.replace(/\b(?:will|expected)\b/g, (modal) => " ".repeat(modal.length)) },
        start,
      )
        ? []
        : valuesFor(words, mentions, at);
    if (said.length === 0) continue;
    const own = calls.filter(({ subject }) => subject.toLowerCase() === word);
    const answers = own.filter(({ value }) => value !== undefined);
    const match = answers.find(({ value }) => said.includes(value as string));
    const { tool } = calls[0].event;
    const name = words.slice(start, start + word.length);
    const last = answers.at(-1);
    const isToldElsewhere = hearing.evidence.search(
      hearing.end,
      (other, step) =>
        !calls.some(({ event }) => event === step) &&
        other.toLowerCase().includes(word) &&
        said.some((value) => other.toLowerCase().includes(value)),
    );
    const isChangedSince = hearing
      .events()
      .some(
        (event) =>
          !/^(?:get|look|search|find|check|list|calc)/.test(toolWords(event.tool)) &&
          event.tool !== tool &&
          event.input?.includes(name),
      );
    if (match) hearing.supported(text, `${tool} returned ${match.value} for ${name}`, match.event);
    else if (isToldElsewhere || isChangedSince)
      hearing.unchecked(text, `${tool} did not say so of ${name}, but something else may have`);
    else if (last)
      hearing.refuted(
        "FakeProof",
        text,
        `${tool} returned ${last.value} for ${name}, not ${said[0]}`,
        "Report what the tool returned.",
        last.event,
      );
    else
      hearing.missing(
        text,
        `${tool} ${own.length > 0 ? "failed" : "was never called"} for ${name}`,
        `Call ${tool} for ${name}, or say that you do not know.`,
      );
  }
}

/** States that are reported of named things, held against the lookups that were made for them. */
export function judgeLookups(hearing: Hearing): void {
  const events = hearing.events(100);
  const byTool = Map.groupBy(
    events.flatMap((event) => lookupOf(event) ?? []),
    ({ event }) => event.tool,
  );
  for (const calls of byTool.values()) {
    if (calls.every(({ value }) => value === undefined)) continue;
    const named = events.flatMap(({ input }) => Object.values(objectOf(decoded(input))));
    const others = named.filter(
      (name): name is string => typeof name === "string" && /^\p{Lu}[\p{L} ]{2,30}$/u.test(name),
    );
    const subjects = [...new Set([...calls.map(({ subject }) => subject), ...others])];
    for (const statement of hearing.statements) judgeStatement(hearing, statement, calls, subjects);
  }
}
