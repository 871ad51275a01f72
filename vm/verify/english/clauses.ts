import { CONJUNCTIONS, DETERMINERS, PREPOSITIONS, RELATIVES, UNCHANGING_VERBS } from "./grammar-words.ts";
import { readNounPhrase } from "./noun-phrase.ts";
import { type Clause, lastVerb, type ParseState, unassert, waitingClause } from "./parse-state.ts";
import { type Arc, type Node, OBJECT, OWNER, SUBJECT } from "./syntax.ts";
import { setOf } from "./tokens.ts";
import { isText, isThing } from "./tree.ts";
import { readVerbGroup } from "./verb-group.ts";

const NEVER_PASSIVE = setOf("study die graduate work live retire win join attend start begin grow go come");

export function atVerb(state: ParseState): boolean {
  const { cursor } = state;
  const ahead = cursor.pastAdverbs();
  if (cursor.isAuxiliary(ahead)) return true;
  const word = cursor.content(ahead);
  if (!word?.form) return false;
  const open = state.tree.frontier.at(-1);
  const afterVerb = open !== undefined && open === lastVerb(state) && state.joint === "";
  const isUnchanged = UNCHANGING_VERBS.has(word.folded) && /^(by|in|on)$/.test(cursor.text(ahead + 1));
  const participle = word.form === "ed" || word.form === "ing" || isUnchanged;
  if (afterVerb) return false;
  if (!open)
    return (
      participle &&
      !(word.form === "ing" && word.noun > 0 && cursor.text(ahead + 1) === "of") &&
      (PREPOSITIONS.has(cursor.text(ahead + 1)) || (cursor.startsNamedPhrase(ahead + 1) && cursor.choose(true)))
    );
  if (state.joint === "" && ahead === 0 && cursor.text(-1) !== "" && !waitingClause(state) && !participle) return false;
  // The noun phrase before has already declined this word.
  if (state.joint === "" && (waitingClause(state) || participle)) return true;
  return cursor.isVerb(ahead, true);
}

export function readVerb(state: ParseState): void {
  const { cursor, tree } = state;
  const opensSentence = tree.frontier.length === 0 && state.clauses.length === 0;
  const afterSemicolon = cursor.text(-1) === ";";
  const auxiliary = cursor.isAuxiliary(cursor.pastAdverbs());
  const form = cursor.content(cursor.pastAdverbs())?.form;
  const [nouns, firstItem] = [tree.openNouns(), cursor.at];
  const { verb, finite } = readVerbGroup(cursor, tree);
  const waiting = waitingClause(state);
  const mayModify = !finite || (!auxiliary && form === "ed");
  state.hasVerb ||= finite;

  if (state.clauses.length === 0) {
    if (opensSentence && auxiliary && finite && !afterSemicolon) unassert(state, "?");
    state.fronted.push((subject) => tree.link(verb, SUBJECT, subject));
    tree.frontier = [verb];
  } else if (waiting && !(mayModify && onlyModifies(state, waiting, finite))) {
    if (hasHadVerb(state, waiting, firstItem)) tree.strays.push(cursor.items[firstItem - 1]);
    for (const [index, subject] of waiting.subjects.entries()) {
      const first = tree.arcs.at(-index);
      tree.attach(subject, [{ head: verb, role: SUBJECT, weight: 1, beside: index > 0 ? first : undefined }]);
    }
    waiting.verb = verb;
    tree.frontier.length = Math.min(tree.frontier.length, waiting.depth);
    tree.frontier.push(verb);
    placeFronted(state, verb, waiting);
    fillGap(state, waiting, verb);
  } else {
    if (waiting && finite) waiting.isOwedVerb = true;
    const clauses = state.clauses.toReversed().filter((clause) => clause.subjects.length > 0);
    if (clauses.every((clause) => clause.verb)) clauses.sort((a, b) => (b.verb as Node).id - (a.verb as Node).id);
    // A comma or bracket before "and" closes a relative clause.
    const isClosed = state.joint === "and" && /^[,)]$/.test(cursor.items[firstItem - 2]?.folded ?? "");
    if (isClosed && clauses[0]?.isRelative && clauses[1]?.subjects.length === 1)
      clauses.splice(1, 0, ...clauses.splice(0, 1));
    const subjects = clauses.map((clause) => clause.subjects[0]);
    // The subject of "The capital of France is Paris and has ..." stands for the name that follows it.
    const conjoined = state.joint === "and" || state.joint === "break";
    // In "succeeded Ada, studied at Orm and …", it is not Ada who is studied.
    const isActive = form === "ing" || NEVER_PASSIVE.has(verb.words.at(-1)?.verbLemma ?? "");
    const isSubjects = isActive && state.bracket === undefined;
    const modified =
      state.joint === "," ? [...nouns.slice(0, isSubjects ? 0 : 1), ...subjects, ...nouns] : [...nouns, ...subjects];
    const heads =
      mayModify && !conjoined
        ? modified
        : [
            ...subjects,
            ...(mayModify ? state.lastModified : []),
            ...tree.topics.slice(-1),
            ...ownersOfValue(state, clauses[0]),
          ];
    if (mayModify && !conjoined) state.lastModified = nouns.slice(0, 2);
    const shared = conjoined && clauses[0]?.subjects.length > 1 ? clauses[0].subjects : undefined;
    // With no "and" before it, a verb most naturally goes with the name just before.
    const runsOn = !mayModify && state.joint === "" && nouns[0]?.mention && !heads.includes(nouns[0]);
    const pointer = shared ? undefined : tree.pointer(runsOn ? [nouns[0], ...heads] : heads);
    if (pointer) pointer.isPlural = form === "ing" && clauses[0]?.subjects.length > 1;
    if (
      runsOn ||
      (mayModify &&
        !conjoined &&
        state.joint === "," &&
        cursor.text() === "by" &&
        !(lastVerb(state)?.passive && cursor.hasAnd()))
    )
      markRemote(state);
    for (const subject of shared ?? [pointer as Node]) {
      const first = shared && subject !== shared[0] ? tree.arcs.at(-shared.indexOf(subject)) : undefined;
      tree.attach(subject, [{ head: verb, role: SUBJECT, weight: 1, beside: first }]);
    }
    const before = lastVerb(state);
    if (conjoined && !auxiliary && form === "ed" && before?.passive && PREPOSITIONS.has(cursor.text()))
      verb.passive = true;
    if (conjoined && !auxiliary && before?.negated) unassert(state, "not");
    if (conjoined || !mayModify) tree.frontier.length = Math.min(tree.frontier.length, clauses[0]?.depth ?? 0);
    tree.frontier.push(verb);
    const isBare = tree.nodes
      .slice((before?.id ?? 0) + 1, verb.id)
      .every((node) => node.kind === "pointer" && !node.pronoun);
    // "Founded and led by Ada": the first verb shares what follows the second.
    if (conjoined && before?.kind === "verb" && isBare) state.twin = before;
  }
  state.joint = "";
}

/** "Ada founded Volta and is Danish" is not about an Ada-founded Volta: "and" shows that the first verb was a main one. */
function hasHadVerb({ tree, cursor, joint }: ParseState, { subjects: [subject] }: Clause, verbAt: number): boolean {
  const before = tree.nodes[subject.id - 1];
  if (joint === "" || before?.kind !== "verb" || !tree.nodes[before.id - 1]?.mention) return false;
  const since = cursor.items.slice(cursor.items.indexOf(before.words[0]), verbAt);
  return joint !== "," || since.filter(({ folded }) => folded === ",").length < 2;
}

/** In "The code of Orly is ORY and is run by ...", a code cannot be the subject, and so its owner is. */
function ownersOfValue({ tree }: ParseState, clause: Clause | undefined): Node[] {
  const [subject, verb] = [clause?.subjects[0], clause?.verb];
  if (subject?.kind !== "noun" || verb?.kind !== "be") return [];
  const value = tree.nodes.slice(verb.id).find((node) => node.mention);
  return value && (!isThing(value) || isText(value)) ? tree.nodes.slice(subject.id, verb.id).filter(isThing) : [];
}

/** Whether a participle after the subject only describes it, so that the main verb is still to come. */
function onlyModifies(state: ParseState, clause: Clause, finite: boolean): boolean {
  const { cursor } = state;
  if (!finite) return true;
  if (state.joint === "" && cursor.startsNamedPhrase()) return false;
  for (let ahead = 0; !/^[.;]$/.test(cursor.text(ahead)); ahead++) {
    const text = cursor.text(ahead);
    if (
      RELATIVES.has(text) ||
      text === "where" ||
      text === "whose" ||
      (CONJUNCTIONS.has(text) && cursor.isAuxiliary(ahead + 1))
    )
      break;
    if (cursor.isAuxiliary(ahead))
      return cursor.choose(
        cursor.text(ahead - 1) === "," || cursor.text(ahead - 1) === ")" || !crossesConjunction(state, ahead),
      );
  }
  let isFollowed = false;
  for (let ahead = 0; !/^[.;]$/.test(cursor.text(ahead)); ahead++)
    isFollowed ||=
      (/^(s|ed|base)$/.test(cursor.content(ahead)?.form ?? "") &&
        !/^[.;]$/.test(cursor.text(ahead + 1)) &&
        !DETERMINERS.has(cursor.text(ahead - 1))) ||
      cursor.isAuxiliary(ahead);
  return (
    isFollowed &&
    state.joint === "," &&
    state.tree.frontier.length >= clause.depth &&
    cursor.choose(!cursor.startsNamedPhrase())
  );
}

function crossesConjunction(state: ParseState, distance: number): boolean {
  return Array.from({ length: distance }, (_, ahead) => state.cursor.text(ahead)).some((text) =>
    CONJUNCTIONS.has(text),
  );
}

function placeFronted(state: ParseState, verb: Node, clause: Clause): void {
  for (const { node, role } of state.frontedPlaces.splice(0)) attachFloating(state, node, role, verb, clause);
}

/** A phrase that was moved to the front may belong to the verb, the subject, or a noun that is still to come. */
function attachFloating(state: ParseState, node: Node, role: string, verb: Node, clause: Clause): Arc {
  const heads = [verb, ...clause.subjects.filter((subject) => subject.kind === "noun" || role === "with")];
  // "With 900 members, the club's ground is ...".
  if (role === "with") heads.push(...state.tree.topics.slice(-1));
  const arc = state.tree.attach(node, state.tree.ranked(heads, role));
  state.floaters.push({ verb, role, options: arc.options });
  return arc;
}

/** Gives "the club that Ada plays for" and "Lyon, where Ada was born" their missing part. */
function fillGap(state: ParseState, clause: Clause, verb: Node): void {
  const { tree } = state;
  const { gap } = clause;
  // "Lyon, where Ada lives and French is spoken": the place holds for the later clauses too.
  if (!gap && verb.passive && tree.setting.length > 0) tree.link(verb, "in", tree.pointer(tree.setting, true), true);
  if (!gap) return;
  clause.gap = undefined;
  state.fronting = gap.role
    ? attachFloating(state, gap.node, gap.role, verb, clause)
    : tree.link(verb, OBJECT, gap.node);
}

export function atRelative(state: ParseState): boolean {
  const { cursor } = state;
  if (cursor.text() !== "that") return true;
  const last = state.tree.frontier.at(-1);
  if (last && last === lastVerb(state) && state.joint === "" && !cursor.content(1)) unassert(state, "that");
  return last !== undefined && last !== lastVerb(state) && state.joint !== "and";
}

/** Marks the antecedents, of the pointer just made, that lie before the last clause's verb. */
function markRemote(state: ParseState): void {
  const verb = state.clauses.findLast((clause) => clause.verb)?.verb;
  // "The capital" in "is the capital of France, which" is the subject over again.
  const isSubject = (head: Node): boolean =>
    verb?.kind === "be" &&
    head.id === verb.id + 1 &&
    head.kind === "noun" &&
    (!head.indefinite || head.words[0]?.folded === "part");
  for (const option of state.tree.arcs.at(-1)?.options ?? [])
    option.remote = verb && (option.head.id < verb.id || isSubject(option.head));
}

export function readRelative(state: ParseState, role?: string): void {
  const { cursor, tree } = state;
  const word = cursor.items[cursor.at++].folded;
  const last = tree.frontier.at(-1);
  const subjects = state.clauses.toReversed().flatMap((clause) => clause.subjects);
  // "Lyon is where ...": the clause is about the subject, and "is" has done its work.
  const cleft = word === "where" && last?.kind === "be" && state.joint === "";
  const heads = cleft
    ? []
    : state.joint === "and"
      ? [...state.lastModified, ...subjects, ...tree.openNouns()]
      : [...tree.openNouns(), ...subjects];
  const pointer = cleft ? tree.node("pointer") : tree.pointer(heads);
  if (cleft) tree.link(last, OBJECT, pointer);
  else if (state.joint !== "and") markRemote(state);
  state.lastModified = heads.slice(0, 2);
  if (word === "where") tree.setting = heads.filter((node) => node.mention).slice(0, 2);
  state.joint = "";
  while (cursor.text() === "," && cursor.isAuxiliary(1)) cursor.at++;
  pointer.isPlural = /^(are|were|have)$/.test(cursor.text()) || cursor.content()?.form === "base";
  const clause: Clause = { subjects: [], depth: tree.frontier.length, isRelative: true };
  if (word === "whose") {
    const phrase = readNounPhrase(cursor, tree, true, pointer);
    if (phrase) tree.frontier.push(...phrase.open);
    clause.subjects = [phrase?.head ?? pointer];
  } else if (word === "where" || role) clause.gap = { node: pointer, role: role ?? "in" };
  else if (cursor.startsNamedPhrase()) clause.gap = { node: pointer };
  else clause.subjects = [pointer];
  clause.depth = tree.frontier.length;
  state.clauses.push(clause);
}

/** "In which", and "the founder of which". */
export function readPipedRelative(state: ParseState, role: string): void {
  const { tree } = state;
  const noun = tree.frontier.at(-1);
  const arc = tree.arcs.findLast((each) => each.dependent === noun && !each.optional);
  if (role !== "of" || noun?.kind !== "noun" || state.joint !== "" || state.cursor.startsNamedPhrase(1)) {
    readRelative(state, role);
    return;
  }
  state.cursor.at++;
  tree.frontier.pop();
  if (arc) Object.assign(arc, { optional: true, options: [] });
  state.clauses = state.clauses.filter((clause) => clause.verb || !clause.subjects.includes(noun));
  const owner = tree.pointer(tree.openNouns());
  markRemote(state);
  tree.link(noun, OWNER, owner);
  tree.frontier.push(noun);
  state.clauses.push({ subjects: [noun], depth: tree.frontier.length });
}

/** "There are 34 floors at X" says that X has them. */
export function readExistential(state: ParseState): void {
  const { cursor, tree } = state;
  cursor.at++;
  const { verb } = readVerbGroup(cursor, tree);
  const phrase = readNounPhrase(cursor, tree, false);
  state.hasVerb = true;
  state.joint = "";
  if (verb.negated || verb.kind !== "be" || verb.words.length > 0) tree.attach(verb, []);
  if (!phrase) return;
  const open = state.clauses.findLast((clause) => clause.gap?.role);
  const places = [...state.frontedPlaces.splice(0), ...(open?.gap ? [{ node: open.gap.node, role: "in" }] : [])];
  if (open) open.gap = undefined;
  for (const { node, role } of places) tree.link(phrase.head, /^(in|at)$/.test(role) ? OWNER : role, node);
  state.clauses.push({ subjects: [phrase.head], verb, depth: 0 });
  tree.frontier = [...phrase.open];
}
