import type { Dictionary } from "../../verify/english/dictionary.ts";
import type { Conflict } from "../contract.ts";
import { pathOf, type Section } from "../sections.ts";
import type { Statement } from "../statements.ts";
import { type Discourse, type Placed, type Reach, readDiscourse } from "./discourse.ts";
import { type Term, textOf } from "./terms.ts";
import { areApart } from "./values.ts";
import { CONCEPTS, FOR_GOOD, IDLE, ONCE, ORIGINS, WHOLES } from "./words.ts";

type Pair = readonly [Placed, Placed];

/** Each fact is held against this many before it, which keeps the time linear. */
const LOOK_BACK = 24;
/** With more values than this, the same words are a form that is filled in for one thing after another. */
const MOST_VALUES = { named: 3, described: 2, bare: 2, local: 2 } as const;
/** A name on either side is in the words that both share. */
const NARROWEST_FIRST = ["local", "named", "bare", "described"] as const;

function disagree(first: Placed, second: Placed, { names }: Discourse): boolean {
  if (first.identity === second.identity) return false;
  if (first.value && second.value) return areApart(first.value, second.value);
  if (!first.name || !second.name) return true;
  return names.differ(first.name, second.name) && (!first.isPlace || names.arePeers(first.name, second.name));
}

/** The sections that hold each and not the other, but for those whose titles the facts repeat. */
function sectionsApart(first: Placed, second: Placed): [Section[], Section[]] {
  const paths = [pathOf(first.statement.section), pathOf(second.statement.section)];
  const isRepeated = ({ words }: Section): boolean =>
    words.length > 0 && words.every((word) => first.words.includes(CONCEPTS.get(word) ?? word));
  const [one, other] = paths.map((path, side) =>
    path.filter((section) => !paths[1 - side].includes(section) && section.kind !== "general" && !isRepeated(section)),
  );
  return [one, other];
}

function sectionsAllow(first: Placed, second: Placed, reach: Reach): boolean {
  if (reach === "local") return first.statement.block === second.statement.block;
  if (
    reach === "named" &&
    !(first.described ?? second.described) &&
    first.kind !== "denial" &&
    ORIGINS.has(first.clause.verb)
  )
    return true;
  const sides = sectionsApart(first, second);
  const has = (kind: Section["kind"]): number =>
    sides.filter((side) => side.some((section) => section.kind === kind)).length;
  if (has("time") > 0)
    return (
      reach === "named" && first.kind === "date" && first.clause.tense === "past" && second.clause.tense === "past"
    );
  const isNamed = reach === "named" && !(first.described ?? second.described);
  if (isNamed) return has("instance") === 0 || sides.some((side) => side.length === 0);
  return has("instance") === 0 && (reach !== "bare" || has("topic") === 0);
}

/** Whether the sentences before each leave them about one thing at one time. */
function settingsAllow(first: Placed, second: Placed, reach: Reach, { plural }: Discourse): boolean {
  const [one, other] = [first.statement, second.statement];
  const differs = <T>(a: T | undefined, b: T | undefined): boolean => a !== undefined && b !== undefined && a !== b;
  if (first.condition !== second.condition) return false;
  const tenses = [first.clause.tense, second.clause.tense];
  if (tenses.includes("past") && tenses.includes("future")) return false;
  if (first.kind !== "date" && tenses[0] !== "present" && !FOR_GOOD.has(first.clause.verb)) {
    const isDated = first.words.some((word) => /^~?\d{8},/.test(word));
    if (!isDated && (one.section === other.section ? first.date !== second.date : differs(first.date, second.date)))
      return false;
    // A story goes on: what did not happen at first may happen next.
    const isSettled = ONCE.has(first.clause.verb) && first.words.length > 2;
    if (
      first.kind === "denial" &&
      !isDated &&
      !isSettled &&
      one.section === other.section &&
      second.index - first.index > 1
    )
      return false;
  }
  const isOneOfSeveral = (phrase: readonly Term[] = []): boolean => {
    const nouns = phrase.filter(({ analysis, word }) => analysis && !IDLE.has(word));
    return (
      nouns.length === 1 &&
      !nouns[0].analysis?.plural &&
      plural.has(nouns[0].key) &&
      !phrase.some(({ word }) => /^(?:an?|each|every)$/.test(word))
    );
  };
  // Two descriptions are held against each other as they stand, and not through the name.
  if (first.described && second.described) return false;
  if (reach === "named")
    return (
      !(first.described ?? second.described) ||
      (first.episode === second.episode && !isOneOfSeveral(first.described ?? second.described))
    );
  if (first.episode !== second.episode || differs(first.named, second.named) || isOneOfSeveral(first.about))
    return false;
  const topics = [first, second].map(({ topic }) => topic?.map(({ key }) => key));
  if (!differs(topics[0]?.join(), topics[1]?.join())) return true;
  const areOfAKind =
    topics[0]?.at(-1) === topics[1]?.at(-1) &&
    !WHOLES.has(first.about.at(-1)?.word ?? "") &&
    topics.every((topic, side) => topic?.some((key) => !topics[1 - side]?.includes(key)));
  return !areOfAKind && (reach === "described" || one.section !== other.section);
}

/** Rows, fields and list items set like things side by side. */
function areParallel(first: Placed, second: Placed, reach: Reach): boolean {
  const [one, other] = [first.statement, second.statement];
  if (one.columns !== undefined && one.columns === other.columns) return true;
  if (one.entry && other.entry) return reach === "bare" || one.section === other.section;
  return reach === "bare" && one.block !== other.block && one.group === other.group;
}

/** Whether the document tells of a change to or from either value. */
function isChanged(first: Placed, second: Placed, { changes }: Discourse): boolean {
  const keysOf = ({ name, identity }: Placed): string[] => name?.map(({ key }) => key) ?? [identity];
  if (first.kind === "denial")
    return (changes.get(first.words[0]) ?? []).some(({ keys }) => first.words.every((word) => keys.has(word)));
  const [one, other] = [keysOf(first), keysOf(second)];
  const isTold = (own: string[], rival: string[]): boolean =>
    own.some((key) =>
      changes.get(key)?.some(({ index, keys }) => {
        const isOwnSentence = index === first.index || index === second.index;
        return [...(isOwnSentence ? [] : first.words), ...rival].some((word) => keys.has(word));
      }),
    );
  return isTold(one, other) || isTold(other, one);
}

/** What a thing costs its maker is not its price. */
function mixesCostAndPrice(first: Placed, second: Placed): boolean {
  const nouns = [first, second].map(({ clause }) =>
    [...clause.subject, ...clause.rest].find(({ key }) => key === "cost")?.word.slice(0, 4),
  );
  return nouns.includes("cost") && nouns.includes("pric");
}

function conflicts(first: Placed, second: Placed, values: number, discourse: Discourse): boolean {
  const reach = NARROWEST_FIRST.find((each) => each === first.reach || each === second.reach) as Reach;
  return (
    first.index !== second.index &&
    values <= MOST_VALUES[reach] &&
    first.statement.quote === second.statement.quote &&
    disagree(first, second, discourse) &&
    !areParallel(first, second, reach) &&
    !mixesCostAndPrice(first, second) &&
    sectionsAllow(first, second, reach) &&
    settingsAllow(first, second, reach, discourse) &&
    !isChanged(first, second, discourse)
  );
}

/** Topics that each have their own "the price" or "the owner" are records of different things. */
function noteRecords(facts: readonly Placed[], records: Set<Section>): void {
  const topics = new Set(
    facts
      .filter(({ reach }) => reach === "bare")
      .map(({ statement }) => statement.section)
      .filter(({ kind }) => kind === "topic"),
  );
  if (topics.size > 1) for (const section of topics) records.add(section);
}

function areRecords([first, second]: Pair, records: ReadonlySet<Section>): boolean {
  const [one, other] = [first.statement.section, second.statement.section];
  return one !== other && records.has(one) && records.has(other) && first.reach !== "named";
}

/** Two topics that differ on most points in the same words describe two things. */
function withoutTwinSections(pairs: readonly Pair[], statements: readonly Statement[]): Pair[] {
  const members = Map.groupBy(statements, ({ section }) => section);
  const counts = new Map<Section, Map<Section, number>>();
  const twins = pairs.map(([first, second]) => {
    const [[one], [other]] = sectionsApart(first, second);
    if (!one || !other || first.reach === "named") return undefined;
    const row = counts.get(one) ?? new Map<Section, number>();
    counts.set(one, row.set(other, (row.get(other) ?? 0) + 1));
    const size = Math.max(members.get(one)?.length ?? 0, members.get(other)?.length ?? 0);
    return () => (row.get(other) as number) >= Math.max(Math.min(2, size), size / 2);
  });
  return pairs.filter((_, index) => !twins[index]?.());
}

function conflictOf([first, second]: Pair): Conflict {
  const lines = [first.statement.line, second.statement.line] as const;
  const about = textOf(first.about).replace(/^(?:The|An?|Our|This|No|All)\b/, (word) => word.toLowerCase());
  const where = lines.map((line, side) =>
    lines[0] === lines[1] ? ["one sentence", "a later one"][side] : `line ${line}`,
  );
  const noun = first.isPlace ? "place" : first.value?.sort === "time" ? "time" : first.kind;
  const [denies, states] = first.identity === "true" ? where : where.toReversed();
  const reason =
    first.kind === "denial"
      ? `A statement and its denial: ${denies} denies what ${states} says of ${about}.`
      : `Two ${noun}s for ${about}: ${where[0]} has ${first.text}, and ${where[1]} has ${second.text}.`;
  return {
    kind: first.kind,
    statements: [first.index, second.index],
    lines,
    values: [first.text, second.text],
    about,
    reason,
  };
}

/** Pairs of statements that cannot both be true. Each is paired with the first before it that it disagrees with. */
export function conflictsIn(statements: readonly Statement[], dictionary: Dictionary): Conflict[] {
  const discourse = readDiscourse(statements, dictionary);
  const pairs = new Map<string, Pair>();
  const records = new Set<Section>();
  for (const facts of Map.groupBy(discourse.facts, ({ kind, key }) => `${kind} ${key}`).values()) {
    if (facts.length < 2) continue;
    const values = new Set(facts.map(({ identity }) => identity)).size;
    if (values > 1) noteRecords(facts, records);
    for (const [at, second] of values > 1 ? facts.entries() : []) {
      const first = facts
        .slice(Math.max(0, at - LOOK_BACK), at)
        .find((each) => conflicts(each, second, values, discourse));
      const pair = `${first?.index} ${second.index} ${second.text}`;
      if (first && !pairs.has(pair)) pairs.set(pair, [first, second]);
    }
  }
  return withoutTwinSections(
    [...pairs.values()].filter((pair) => !areRecords(pair, records)),
    statements,
  )
    .map(conflictOf)
    .sort((a, b) => a.statements[1] - b.statements[1] || a.statements[0] - b.statements[0]);
}
