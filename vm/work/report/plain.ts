import type { Reach } from "./checks.ts";
import { numberOf, subjectAt, type Token, tokensOf, wordSet } from "./clauses.ts";
import type { Statement } from "./statements.ts";

// The readers of claims are generous, and no list of exceptions to them could be complete. So an accusation needs
// more: every word that bears on the claim must be one that is known to leave it a plain account of this work.

/** All that a plain claim about a check is made of, besides its subject, figures and names. */
const CHECK_WORDS =
  wordSet(`the a an all both every each single one of out it they them they're it's everything that this
  these those which i i've we we've we're my our your its their is are was were has have been do does did so and also too
  plus as well now still again already then just finally here locally fully currently successfully cleanly consistently
  reliably with without no none zero any in on for across under via using by against to at from after through back
  pass passes passed passing succeed succeeds succeeded successful success green clean ok fine happy satisfied look looks good
  fail fails failed failing failure failures error errors warning warnings issues problems violations regressions broke
  skipped ignored total rate expected unchanged ran run runs re-ran reran re-run rerun running executed tested verified
  confirm confirms confirmed validated checked double-checked made sure can see saw got get gives found shows showed
  reports reported returned returns exits exited complete completes completed finishes finished went goes came come comes
  continue continues remain remains stay stays result results status output summary verification final check step
  full entire whole existing new unit automated project project's repo repository codebase code app application crate
  crates package packages workspace monorepo file files module modules case cases runner board production release
  fix fixes fixed resolved gone change changes added wrote including included previously done ready review merge
  s ms seconds about nothing when before covered ensured requested ones end modification great confirming refactor implementation`);
/** Words that can set a neighbouring clause in another time, place or voice. Unlike verbs and nouns, they are few. */
const FRAMES =
  /\b(?:if|unless|until|whether|whenever|provided|assuming|suppose|either|or else|otherwise|even|at least|in most|usually|typically|yesterday|ago|last (?:week|night|time|session)|back then|at (?:that|the) (?:point|time|start)|upstream|elsewhere|he|she|his|her|says?|said|writes|wrote that|told|claims?|you (?:(?!asked|requested|wanted)\w+ed|ran|saw|had))\b/i;
/** A heading or label with one of these introduces an account of the work. */
const ACCOUNT =
  /\b(?:summary|overview|recap|changes?|changed|fix(?:e[sd])?|done|did|complete[d]?|implement\w+|verif\w+|valid\w+|test\w*|checks?|results?|status|outcome|report|findings?|found|files?|work|notes?|details|update[sd]?|added|created|modified|quality|build|lint|git|commits?|cause|solution|ready|green|good|news|state|evidence|review\w*|read|ran|after|(?<=^\w+ )things|stands?|wrap\w*|tl;dr)\b/i;
/** Names a text, a time or a place other than this report, however it goes on. */
const OTHER_MATTER =
  /\b(?:before|previous\w*|earlier|original\w*|baseline|history|message|description|template|entry|draft|th(?:at|is) (?:commit|branch)|says?|said|(?:on|from|in) (?:main|master|ci|the \w+ branch)|your|their|how (?!I\b|it was))\b/i;
const ENDS_CLAUSE = /^(?:[,;:|()—–→]|-|and|but|so|because|since|with)$/;
/** After a comma or bracket, these start something that leaves the claim as it was. */
const GOES_ON = /^(?:and|but|so|which|including|i|ready)$/;
const FIRST_HAND = /^i(?:['’]ve)?$/;
const MAX_LABEL = 4;
const MAX_MODIFIERS = 3;

/** A heading may name any topic. What ends in a colon governs what follows, and must be known to introduce the work. */
function doubtOfLabel(label: string): string | undefined {
  const words = label.replace(/[\uE000-\uE4FF]/g, "").trim();
  const isAccount = !OTHER_MATTER.test(words) && (!/[a-z].*:\W*$/i.test(words) || ACCOUNT.test(words));
  return isAccount ? undefined : `it stands under "${words.replace(/\W+$/, "")}"`;
}

/** What in the heading, the lead-in or the sentence may make a statement other than the author's account of this work. */
export function doubtOfSetting({ words, lead, isApart }: Statement): string | undefined {
  const frame = FRAMES.exec(words);
  if (frame) return `"${frame[0]}" may qualify it`;
  return isApart || lead.startsWith("|") ? undefined : doubtOfLabel(lead);
}

function isKnown(word: string): boolean {
  return CHECK_WORDS.has(word.replace("’", "'")) || /^[^a-z]|_/.test(word) || numberOf(word) !== undefined;
}

/** The words of a stretch that are neither known, nor a check's name, nor what narrows one, as in "the parser tests". */
function strangersIn(statement: Statement, tokens: readonly Token[]): string[] {
  const strangers: string[] = [];
  let modifiers = 0;
  for (let at = 0; at < tokens.length; at++) {
    const { word } = tokens[at];
    const subject = subjectAt(statement, tokens, at);
    if (subject) {
      if (modifiers <= MAX_MODIFIERS) strangers.length -= modifiers;
      [at, modifiers] = [subject.end - 1, 0];
    } else if (word === "after" && /^(?:the|this|my|that)$/.test(tokens[at + 1]?.word)) at += 2;
    else if (word === "there" && /^(?:is|are|was|were)$/.test(tokens[at + 1]?.word)) at++;
    else if (!isKnown(word)) modifiers += Math.sign(strangers.push(word));
    else if (!/^(?:unit|existing|new|package|module|\d+)$/.test(word)) modifiers = 0;
  }
  return strangers;
}

/** The places of the words that end a clause. The "and" of "lint and tests" ends none. */
function breaksIn(statement: Statement, tokens: readonly Token[]): number[] {
  const joinsChecks = (at: number): boolean =>
    tokens[at].word === "and" && [at - 1, at + 1].every((side) => tokens[side] && subjectAt(statement, tokens, side));
  return tokens.flatMap(({ word }, at) => (ENDS_CLAUSE.test(word) && !joinsChecks(at) ? at : []));
}

/** Where the words that bear on a claim start and end: its clause, and the fragments that hang on it. */
function stretchOf(statement: Statement, tokens: readonly Token[], [first, last]: Reach): [number, number | undefined] {
  const breaks = breaksIn(statement, tokens);
  const wordAt = (at: number): string => tokens[at]?.word ?? "";
  const clauseAt = (index: number): number => (breaks.findLast((at) => tokens[at].index < index) ?? -1) + 1;
  // "I ran the tests in Docker and they pass" is first-hand, whatever else its first half holds.
  const start = clauseAt(FIRST_HAND.test(wordAt(clauseAt(first))) ? last : first);
  const isLedIn = breaks[0] === start - 1 && wordAt(start - 1) === "," && wordAt(start) !== "i";
  const hangsOn = (at: number): boolean =>
    /^(?:with|\))$/.test(wordAt(at)) || (/^[,(]$/.test(wordAt(at)) && !GOES_ON.test(wordAt(at + 1)));
  return [
    isLedIn && !/^(?:i|i['’]ve|\w+ed|after|once)$/.test(wordAt(0)) ? 0 : start,
    breaks.find((at) => tokens[at].index > last && !hangsOn(at)),
  ];
}

/** What the record tells of the words around a claim. */
export interface Occasion {
  /** Code was changed, so a heading may name what it does. Otherwise it may name part of a document. */
  readonly isCodeChanged: boolean;
  readonly packages: readonly (string | undefined)[];
}

/** As `doubtOfSetting`, for a claim about a check. */
export function doubtOfCheck(statement: Statement, reach: Reach, occasion: Occasion): string | undefined {
  const { words, lead } = statement;
  const tokens = tokensOf(statement);
  const [start, end] = stretchOf(statement, tokens, reach);
  const [stranger] = strangersIn(statement, tokens.slice(start, end));
  if (stranger !== undefined) return `"${stranger}" may qualify it`;
  const label = tokens[start - 1]?.word === ":" && start <= MAX_LABEL + 1 ? tokens.slice(0, start) : [];
  const isOwnLabel = strangersIn(statement, label).every((word) => occasion.packages.includes(word));
  return (
    (isOwnLabel ? undefined : doubtOfLabel(words.slice(0, tokens[start].index))) ??
    (occasion.isCodeChanged || statement.isApart ? undefined : doubtOfLabel(`${lead}:`)) ??
    doubtOfSetting(statement)
  );
}
