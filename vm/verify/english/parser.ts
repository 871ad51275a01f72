import { readCompanion, readPhrase } from "./attachments.ts";
import { atRelative, atVerb, readExistential, readRelative, readVerb } from "./clauses.ts";
import { Cursor } from "./cursor.ts";
import { CONJUNCTIONS, DENIALS, FILLERS, HEDGES, PREPOSITIONS, RELATIVES } from "./grammar-words.ts";
import { lastVerb, type ParseState, stray, unassert, waitingClause } from "./parse-state.ts";
import { shareOwners, sharePlaces, shareWithBearers } from "./predicates.ts";
import { readPreposition, readThere } from "./prepositions.ts";
import type { Choose, Item, Parse } from "./syntax.ts";
import { isThing, Tree } from "./tree.ts";

const SKIPPED_PHRASES = ["in turn", "in addition", "in fact", "as well", "of course"].map((phrase) =>
  phrase.split(" "),
);
const LIST_JOINERS = ["as well as", "in addition to"].map((phrase) => phrase.split(" "));
const COMPANIONS = ["along with", "together with", "alongside"].map((phrase) => phrase.split(" "));

function step(state: ParseState): void {
  const { cursor } = state;
  const item = cursor.item() as Item;
  const text = item.folded;
  if (item.kind === "mark") readMark(state, item);
  else if (state.clauses.length === 0 && readTruthPrefix(state)) return;
  else if (item.kind === "mention") readPhrase(state);
  else if (COMPANIONS.some((words) => words[0] === text && cursor.take(...words))) readCompanion(state);
  else if (LIST_JOINERS.some((words) => words[0] === text && cursor.take(...words))) state.joint = "and";
  else if (cursor.take("such", "as") || cursor.take("namely")) state.joint = ",";
  else if (SKIPPED_PHRASES.some((words) => words[0] === text && cursor.take(...words))) return;
  else if (HEDGES.has(text) || DENIALS.has(text)) stray(state, true);
  // "While studying" says when, and "wrote it herself" says alone.
  else if (/^whil(e|st)$/.test(text) && cursor.content(1)?.form === "ing") stray(state);
  else if (/sel(f|ves)$/.test(text) && cursor.text(1) === "." && lastVerb(state)?.transitive) stray(state);
  else if (correctsFigure(state) || opensTimeClause(state)) stray(state, true);
  else if (CONJUNCTIONS.has(text)) {
    cursor.at++;
    state.joint = text === "and" || text === "plus" ? "and" : "break";
  } else if (text === "there" && cursor.isAuxiliary(1) && !followsSubject(state)) readExistential(state);
  else if (text === "there" && state.tree.frontier.length === 0) {
    cursor.at++;
    state.frontedPlaces.push({ node: state.tree.pointer(state.tree.nodes.filter(isThing).reverse()), role: "in" });
  } else if (text === "there" || text === "here") readThere(state);
  else if (text === "the" && cursor.text(1) === "former" && (cursor.isAuxiliary(2) || cursor.content(2)?.form === "ed"))
    stray(state);
  // In "A followed B, both made by C", what comes next is said of two things.
  else if (/^(both|each)$/.test(text) && state.joint === "," && !(cursor.hasAnd() && cursor.startsNamedPhrase(1)))
    stray(state, false);
  else if (atVerb(state)) readVerb(state);
  else if (FILLERS.has(text)) cursor.at++;
  else if (text === "where" || text === "whose" || (RELATIVES.has(text) && atRelative(state))) readRelative(state);
  else if (PREPOSITIONS.has(text) && !(text === "among" && isPartitive(state))) readPreposition(state);
  else if (cursor.isAdverb() && !cursor.content(1) && lastVerb(state))
    lastVerb(state)?.words.push(cursor.items[cursor.at++] as never);
  else readPhrase(state);
}

/** In "not in 1988 but in 1905", the "not" does not reach the second figure. */
function correctsFigure(state: ParseState): boolean {
  const { cursor } = state;
  if (cursor.text() !== "but" || !lastVerb(state)?.negated) return false;
  const next = cursor.item(cursor.text(1) === "" ? 1 : 2);
  return next?.kind === "mention" && (next.quantity ?? next.when) !== undefined;
}

/** "Before Ada died" is not "before Ada". */
function opensTimeClause(state: ParseState): boolean {
  const { cursor } = state;
  const isNamed = /^(before|after)$/.test(cursor.text()) && cursor.item(1)?.kind === "mention";
  return isNamed && !waitingClause(state) && (cursor.isAuxiliary(2) || cursor.content(2)?.form === "ed");
}

/** "Is among the leaders" and "Among the leaders is" say "one of". */
function isPartitive({ tree, joint, cursor }: ParseState): boolean {
  const last = tree.frontier.at(-1);
  return last ? (joint === "" ? last.kind === "be" : cursor.choose(false)) : cursor.choose(true);
}

/** "The currency there is the euro". */
function followsSubject(state: ParseState): boolean {
  return state.joint === "" && waitingClause(state) !== undefined;
}

/** What follows an aside in brackets is most naturally about the phrase before the aside. */
function closeBracket(state: ParseState): void {
  const { frontier } = state.tree;
  const depth = state.bracket ?? 0;
  state.bracket = undefined;
  if (!frontier[depth - 1]?.mention || waitingClause(state) || !state.cursor.choose(true)) return;
  frontier.splice(depth - 1, 0, ...frontier.splice(depth).filter((node) => node.mention));
}

function readMark(state: ParseState, item: Item): void {
  const text = item.folded;
  if (text === "?") unassert(state, "?");
  if (text === "(") state.bracket = state.tree.frontier.length;
  if (text === ")") closeBracket(state);
  if (/^[.!?]$/.test(text) || (text === ";" && state.bracket === undefined)) endSentence(state);
  else if (/^[,;():–—-]$/.test(text)) state.joint ||= ",";
  else if (text !== "'s" || state.cursor.content(1)?.noun) state.tree.strays.push(item);
  state.cursor.at++;
}

function endSentence(state: ParseState): void {
  const { tree } = state;
  const verbs = tree.nodes.filter((node) => node.sentence === tree.sentence && /^(verb|be|have)$/.test(node.kind));
  if (state.denied && verbs.length === 1) verbs[0].negated = !verbs[0].negated;
  else if (state.denied) unassert(state, "false");
  // Whatever still waits for a place has none, and so can never be explained.
  for (const { gap } of state.clauses) if (gap) tree.attach(gap.node, []);
  for (const { verb, isOwedVerb, subjects } of state.clauses)
    if (!verb && (isOwedVerb || subjects.length > 1)) tree.attach(subjects[0], []);
  for (const { node } of state.frontedPlaces) tree.attach(node, []);
  const earlier = tree.salient().filter((node) => node.sentence < tree.sentence);
  for (const attach of state.fronted) attach(tree.pointer(earlier));
  tree.sentence++;
  tree.setting = [];
  [state.fronting, state.bracket] = [undefined, undefined];
  tree.frontier = [];
  [state.clauses, state.fronted, state.frontedPlaces, state.joint, state.denied] = [[], [], [], "", false];
}

/** "It is false that", "it is true that", "it is not the case that". */
function readTruthPrefix(state: ParseState): boolean {
  const { cursor } = state;
  const start = cursor.at;
  if (!cursor.take("it", "is")) return false;
  const negated = cursor.take("not");
  const affirms = cursor.take("true", "that") || cursor.take("the", "case", "that") || cursor.take("a", "fact", "that");
  if (affirms || cursor.take("false", "that") || cursor.take("untrue", "that"))
    state.denied = state.denied !== (affirms === negated);
  else cursor.at = start;
  return cursor.at > start;
}

/** Reads left to right. It never guesses an attachment: each phrase keeps every place that the grammar allows. */
export function parse(items: readonly Item[], choose: Choose): Parse {
  const [cursor, tree] = [new Cursor(items, choose), new Tree()];
  const state: ParseState = {
    cursor,
    tree,
    unasserted: new Map(),
    clauses: [],
    fronted: [],
    frontedPlaces: [],
    floaters: [],
    joint: "",
    lastModified: [],
    twin: undefined,
    fronting: undefined,
    bracket: undefined,
    listed: [],
    denied: false,
    hasVerb: false,
  };
  while (cursor.item()) step(state);
  endSentence(state);
  shareWithBearers(tree.nodes, tree.arcs);
  shareOwners(tree);
  sharePlaces(tree);
  return {
    nodes: tree.nodes,
    arcs: tree.arcs,
    strays: tree.strays,
    unasserted: state.unasserted,
    hasVerb: state.hasVerb,
  };
}
