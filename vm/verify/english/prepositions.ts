import { readPipedRelative } from "./clauses.ts";
import { HOLDING_VERBS, PREPOSITIONS } from "./grammar-words.ts";
import { readNounPhrase } from "./noun-phrase.ts";
import { lastVerb, type ParseState, waitingClause } from "./parse-state.ts";
import { type Attachment, type Node, OBJECT, SAME, SUBJECT } from "./syntax.ts";

const LATER_WORK = /^(renovate|restore|repair|refurbish|rebuild|remodel|upgrade|expand|extend|demolish|acquire)$/;

export function readThere(state: ParseState): void {
  const { tree } = state;
  state.cursor.at++;
  tree.attach(tree.pointer(tree.salient()), tree.ranked(tree.frontier.toReversed(), "in"));
}

/** The place beside the subject, for one that shares in what the clause says of it. */
export function placesWithSubject({ clauses, tree }: ParseState, weight: number): Attachment[] {
  const { verb, subjects = [] } = clauses.at(-1) ?? {};
  const head = tree.frontier.findLast((node) => node.kind === "verb" || node.kind === "be");
  const beside = tree.arcs.findLast(({ options }) => options[0]?.head === head && options[0].role === SUBJECT);
  return head && beside && verb && subjects.length > 0 && !head.negated
    ? [{ head, role: SUBJECT, weight, beside }]
    : [];
}

export function readPreposition(state: ParseState): void {
  const { cursor, tree } = state;
  const item = cursor.items[cursor.at++];
  const role = item.folded;
  if (/^(which|whom)$/.test(cursor.text())) {
    readPipedRelative(state, role);
    return;
  }
  if (state.fronting && state.joint === "" && cursor.endsPhrase()) {
    state.fronting.options.splice(0, state.fronting.options.length, ...tree.ranked(headsFor(state, role), role));
    state.fronting = undefined;
    return;
  }
  if (cursor.text() === "," || cursor.text() === ":" || cursor.text() === "both") cursor.at++;
  if (role === "than") cursor.take("that", "of");
  const heads = headsFor(state, role).filter((head) => mayTake(head, role, state));
  if (heads.length === 0 && tree.frontier.length > 0) heads.push(tree.frontier[tree.frontier.length - 1]);
  const waiting = waitingClause(state) !== undefined;
  const joint = state.joint;
  const phrase = readNounPhrase(cursor, tree, waiting);
  if (!phrase) {
    // "Referred to as X": the second preposition carries the phrase.
    const isDoubled = role === "from" && PREPOSITIONS.has(cursor.text()) && cursor.text(-1) !== ",";
    if (cursor.text() !== "as" && role !== "out" && !isDoubled) tree.strays.push(item);
    return;
  }
  state.joint = "";
  if (heads.length === 0) state.frontedPlaces.push({ node: phrase.head, role });
  else {
    const options = tree.ranked(heads, role);
    // "With Ada as its manager", "has Paris as its capital".
    // Whoever "succeeded Ada as leader" is a leader too, and whoever "works for Ada as a clerk" is the clerk.
    const isShared = /^(succeed|replace|follow|precede|work|serve|join)$/.test(
      lastVerb(state)?.words.at(-1)?.verbLemma ?? "",
    );
    if (role === "as" && isShared)
      options.splice(0, options.length, ...options.filter(({ head }) => head.kind === "verb"));
    else if (role === "as" && heads[0].mention) options.unshift({ head: heads[0], role: SAME, weight: 1 });
    const isPromoted = role === "as" && heads[0].mention && promote(state, heads[0], phrase.head);
    // In "a staff of 38", the figure is that noun's and no earlier one's.
    if (role === "of" && phrase.head.mention?.quantity && heads[0].kind === "noun") options.length = 1;
    // "From the Tyrol region of Austria" is also "from Austria".
    const place = tree.frontier.slice(-2).findLast((node) => node.mention);
    if (place && phrase.open.some((node) => node.mention) && /^(in|of)$/.test(role) && joint !== "and")
      options.push(
        ...tree.frontier
          .slice(-2)
          .flatMap((node) => tree.placesBeside(node, 0.6, place))
          .filter((option) => option.role === "from" || (option.role === "in" && role === "of")),
      );
    // "Was built in 1990 at a cost of 5 million": it is the subject that has the cost. Not so if it was mended.
    const isLaterWork = LATER_WORK.test(lastVerb(state)?.words.at(-1)?.verbLemma ?? "");
    if (joint === "and" || (role === "at" && phrase.head.indefinite && cursor.text() === "of" && !isLaterWork))
      for (const subject of state.clauses.at(-1)?.subjects ?? []) options.push({ head: subject, role, weight: 0.5 });
    // "Wrote the book with Ada".
    const isFellow =
      phrase.open.some((node) => /^\p{Lu}\p{Ll}/u.test(node.mention?.text ?? "")) && !phrase.head.indefinite;
    const fellows = role === "with" && isFellow && lastVerb(state)?.transitive ? placesWithSubject(state, 0.6) : [];
    const isPlain = joint === "" && cursor.text() !== "as" && cursor.text() !== "being";
    if (isPlain && fellows.length > 0)
      options.splice(0, options.length, ...options.filter(({ head }) => head.kind === "verb"));
    options.push(...fellows);
    if (!isPromoted) tree.attach(phrase.head, options);
    // "Founded in 1919 by Ada": only the "by" shows that the verb is passive.
    const done =
      role === "by" && !phrase.head.mention?.quantity ? heads.find(({ kind }) => kind === "verb") : undefined;
    if (done && !done.transitive && done.words.some(({ form }) => form === "ed")) done.passive = true;
    if (state.twin && role === "by") state.twin.passive = true;
    if (state.twin)
      tree.attach(
        phrase.head,
        [role, ...(state.twin.passive ? [] : [OBJECT])].map((each) => ({
          head: state.twin as Node,
          role: each,
          weight: 1,
        })),
      );
  }
  state.twin = undefined;
  tree.frontier.push(...phrase.open);
}

function holds({ kind, words, passive }: Node): boolean {
  return (
    kind === "have" || (kind === "verb" && !passive && words.some(({ verbLemma }) => HOLDING_VERBS.has(verbLemma)))
  );
}

/** In "has Paris as its capital" it is the capital that is had, so the noun takes the name's place. */
function promote(state: ParseState, name: Node, noun: Node): boolean {
  const arc = state.tree.arcs.findLast((each) => each.dependent === name);
  const held = arc?.options.filter(({ head, role }) => role === "with" || (role === OBJECT && holds(head)));
  if (!arc || !held?.length || noun.kind !== "noun") return false;
  state.tree.attach(noun, held);
  arc.options.splice(0, arc.options.length, { head: noun, role: SAME, weight: 1 });
  return true;
}

/** Rules out the places that would drop what ties a phrase to the words before it. */
function mayTake(head: Node, role: string, state: ParseState): boolean {
  const { cursor, tree, joint } = state;
  const [verb, last] = [lastVerb(state), tree.frontier[tree.frontier.length - 1]];
  if (!verb || joint !== "" || head.id > verb.id) return true;
  // "Lives there with her son" says more than that she has one.
  if (role === "with") return head === verb || verb.kind !== "verb" || !/^(his|her)$/.test(cursor.text());
  if (verb.kind !== "be" || tree.frontier.at(-2) !== verb) return true;
  // "Was shipped from Oslo" is not "was shipped, and is from Oslo", nor is "is 80 km from Oslo".
  const isEvent = /^\p{Ll}+ed$/u.test(last.mention?.text ?? "");
  return !isEvent && !(last.mention?.quantity && /^(from|over|through|under|below|off|to)$/.test(role));
}

function headsFor(state: ParseState, role: string): Node[] {
  const open = state.tree.frontier.toReversed();
  if (open.length === 0 || (open[0] === lastVerb(state) && state.joint === "")) return open.slice(0, 1);
  const verb = lastVerb(state);
  // A phrase reaches no further back than its own clause's verb, unless a comma closes that clause.
  const isEvent = verb?.kind === "verb" && open[0].mention?.when !== undefined && role !== "with";
  const subjects = state.clauses.flatMap((clause) => clause.subjects);
  const reach =
    verb && ((state.joint === "" && role !== "with") || isEvent)
      ? open.slice(0, open.indexOf(verb) + 1)
      : open.filter((node) => !(verb && subjects[0]?.kind === "noun" && node.id < subjects[0].id));
  const outer = open.filter((node) => node.kind === "verb" && !reach.includes(node)).slice(0, 1);
  // In "a salad containing leek from Skane", a phrase after a common noun may be about what the participle describes.
  const isCommon = open[0].mention !== undefined && /^\p{Ll}/u.test(open[0].mention.text);
  const described = verb && open[1] === verb && verb.words.at(-1)?.form === "ing" && open[2]?.kind === "noun";
  if (isCommon && described) outer.unshift(open[2]);
  if (role === "of")
    return [
      ...reach.filter((node) => node.kind === "noun"),
      ...reach.slice(0, 1),
      ...reach.filter((node) => node.kind === "verb"),
    ].sort((a, b) => Number(b === reach[0]) - Number(a === reach[0]));
  return state.joint === "and" && verb ? [verb, ...reach] : [...reach, ...outer];
}
