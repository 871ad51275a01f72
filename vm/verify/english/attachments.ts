import { readPipedRelative } from "./clauses.ts";
import { HOLDING_VERBS, NEGATIONS, PREPOSITIONS } from "./grammar-words.ts";
import { type NounPhrase, readNounPhrase } from "./noun-phrase.ts";
import { type Clause, lastVerb, type ParseState, stray, unassert, waitingClause } from "./parse-state.ts";
import { type Attachment, COMPOUND, DESCRIBED, type Node, OBJECT, SAME, SUBJECT, WITHIN } from "./syntax.ts";

export function readThere(state: ParseState): void {
  const { tree } = state;
  state.cursor.at++;
  tree.attach(tree.pointer(tree.salient()), tree.ranked(tree.frontier.toReversed(), "in"));
}

/** The place beside the subject, for one that shares in what the clause says of it. */
function placesWithSubject({ clauses, tree }: ParseState, weight: number): Attachment[] {
  const { verb, subjects = [] } = clauses.at(-1) ?? {};
  const head = tree.frontier.findLast((node) => node.kind === "verb" || node.kind === "be");
  const beside = tree.arcs.findLast(({ options }) => options[0]?.head === head && options[0].role === SUBJECT);
  return head && beside && verb && subjects.length > 0 && !head.negated
    ? [{ head, role: SUBJECT, weight, beside }]
    : [];
}

/** What follows "along with" is listed beside the phrase before it, or beside the subject. */
export function readCompanion(state: ParseState): void {
  const { cursor, tree } = state;
  const [verb, places] = [lastVerb(state), placesWithSubject(state, 0.9)];
  const phrase = verb && verb === tree.frontier.at(-1) ? readNounPhrase(cursor, tree, false) : undefined;
  if (phrase) {
    tree.attach(phrase.head, places);
    return;
  }
  state.joint = "and";
  if (!cursor.startsNamedPhrase()) return;
  const before = tree.arcs.length;
  readPhrase(state);
  const arc = tree.arcs.at(-1);
  if (arc && arc.id >= before && !arc.optional && arc.options.some(({ beside }) => beside)) arc.options.push(...places);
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
  const heads = headsFor(state, role);
  const waiting = waitingClause(state) !== undefined;
  const joint = state.joint;
  const phrase = readNounPhrase(cursor, tree, waiting);
  if (!phrase) {
    // "Referred to as X": the second preposition carries the phrase.
    if (cursor.text() !== "as" && !(role === "out" || (role === "from" && PREPOSITIONS.has(cursor.text()))))
      tree.strays.push(item);
    return;
  }
  state.joint = "";
  if (heads.length === 0) state.frontedPlaces.push({ node: phrase.head, role });
  else {
    const options = tree.ranked(heads, role);
    // "With Ada as its manager", "has Paris as its capital".
    if (role === "as" && heads[0].mention) options.unshift({ head: heads[0], role: SAME, weight: 1 });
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
    // "Was built in 1990 at a cost of 5 million": it is the subject that has the cost.
    if (joint === "and" || (role === "at" && phrase.head.indefinite && cursor.text() === "of"))
      for (const subject of state.clauses.at(-1)?.subjects ?? []) options.push({ head: subject, role, weight: 0.5 });
    // "Wrote the book with Ada".
    if (role === "with" && lastVerb(state)?.transitive && /^\p{Lu}/u.test(phrase.head.mention?.text ?? ""))
      options.push(...placesWithSubject(state, 0.6));
    if (!isPromoted) tree.attach(phrase.head, options);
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

export function readPhrase(state: ParseState): void {
  const { cursor, tree } = state;
  const last = tree.frontier.at(-1);
  const verb = lastVerb(state);
  const waiting = waitingClause(state);
  const open = state.clauses.at(-1);
  const isObject = last !== undefined && last === verb && state.joint === "";
  const opensRelative = open?.gap !== undefined && open.subjects.length === 0;
  const opensSentence =
    state.clauses.length === 0 && !isObject && (last === undefined || cursor.startsClause() || subjectFollows(state));
  const isSubject =
    opensRelative ||
    opensSentence ||
    (!isObject && (!waiting || (state.joint === "and" && open?.verb !== undefined)) && cursor.startsClause());
  if (isObject && last.kind === "verb" && !waiting && cursor.startsClause())
    unassert(state, last.words.at(-1)?.folded ?? "that");
  // "With 420 students and 38 staff, ...".
  const fronted = state.clauses.length === 0 ? state.frontedPlaces.at(-1) : undefined;
  const firstNode = tree.nodes.length;
  const nouns = tree.openNouns();
  const phrase = readNounPhrase(cursor, tree, isSubject || waiting !== undefined);
  if (!phrase) {
    stray(state, NEGATIONS.has(cursor.text()) || /^(no|nor|neither|when)$/.test(cursor.text()));
    return;
  }
  if (isSubject) placeSubject(state, phrase, opensRelative ? open : undefined, nouns, firstNode);
  else if (isObject) placeObject(state, last, phrase.head);
  else if (fronted && state.joint === "and") state.frontedPlaces.push({ node: phrase.head, role: fronted.role });
  else if (waiting && state.joint === "and" && listsSubjects(state, waiting))
    waiting.subjects.push(...state.listed.splice(0), phrase.head);
  else placeContinuation(state, phrase.head);
  // In "A lawyer, Ada was born in ...", the subject is Ada.
  const [first, ...others] = waiting?.subjects ?? [];
  if (
    waiting &&
    first.mention &&
    (first.indefinite || /^\p{Ll}/u.test(first.mention.text)) &&
    /^[^\p{Ll}]/u.test(phrase.head.mention?.text ?? "") &&
    others.length === 0 &&
    state.joint === "," &&
    !phrase.head.indefinite
  ) {
    tree.arcs.at(-1)?.options.unshift({ head: first, role: SAME, weight: 1 });
    [waiting.subjects, state.listed] = [[phrase.head], []];
    waiting.depth = tree.frontier.length + phrase.open.length;
    tree.topics.splice(-1, 1, phrase.head);
  }
  tree.frontier.push(...phrase.open);
  if (isSubject) (state.clauses.at(-1) as Clause).depth = tree.frontier.length;
  state.joint = "";
}

/** After an opening phrase and a comma, a name is the subject unless another name follows it. */
function subjectFollows(state: ParseState): boolean {
  const { cursor } = state;
  let end = /^(a|an)$/.test(cursor.text()) ? 1 : 0;
  while (end > 0 && cursor.content(end + 1)) end++;
  const isFollowed =
    (end > 0 || cursor.item()?.kind === "mention") && cursor.text(end + 1) === "," && cursor.startsNamedPhrase(end + 2);
  return state.joint === "," && (!isFollowed || cursor.choose(false));
}

function listsSubjects(state: ParseState, clause: Clause): boolean {
  const since = state.tree.frontier.slice(clause.depth);
  // In "Sports such as A and B are", the names are the sports.
  if (state.listed.length > 0 && clause.subjects[0].words.at(-1)?.plural) return false;
  if (!since.every((node) => state.listed.includes(node))) return false;
  for (const arc of state.tree.arcs)
    if (state.listed.includes(arc.dependent)) Object.assign(arc, { optional: true, options: [] });
  return true;
}

function placeSubject(
  state: ParseState,
  phrase: NounPhrase,
  relative: Clause | undefined,
  nouns: Node[],
  firstNode: number,
): void {
  const { tree } = state;
  const clause: Clause = relative ?? { subjects: [], depth: 0 };
  clause.subjects.push(phrase.head);
  state.listed = [];
  if (!relative) {
    // "The team Ada plays for": a clause straight after a noun is a relative one.
    if (state.joint === "" && nouns[0]?.kind === "noun" && state.clauses.length > 0)
      clause.gap = { node: tree.pointer(nouns.slice(0, 1)) };
    else tree.frontier.length = waitingClause(state)?.depth ?? 0;
    state.clauses.push(clause);
    tree.noteTopic(phrase.head, firstNode);
  }
  const names = tree.nodes.slice(firstNode).filter((node) => node.mention && node !== phrase.head);
  for (const attach of state.fronted.splice(0))
    attach(phrase.head.kind === "noun" && names.length > 0 ? tree.pointer([phrase.head, ...names]) : phrase.head);
}

function placeObject(state: ParseState, verb: Node, object: Node): void {
  state.tree.link(verb, OBJECT, object);
  if (state.twin) state.tree.link(state.twin, OBJECT, object);
  state.twin = undefined;
  // In "is a French writer", where "writer" is a name in the graph, it is the subject that is French.
  for (const { options } of verb.kind === "be" && object.mention ? state.tree.arcs : []) {
    if (options.some(({ head, role }) => head === object && role === COMPOUND))
      options.push({ head: verb, role: COMPOUND, weight: 0.95 });
  }
  // To play the guitar for a band is to play for it.
  const isPerformed =
    /^(play|perform|sing)$/.test(verb.words.at(-1)?.verbLemma ?? "") && /^\p{Ll}/u.test(object.mention?.text ?? "");
  verb.transitive = object.mention !== undefined && !object.mention.quantity && !verb.passive && !isPerformed;
  for (const floater of state.floaters) {
    if (floater.verb === verb && object.kind === "noun")
      floater.options.push({ head: object, role: floater.role, weight: 1 });
  }
}

/** A phrase after a comma or "and": the next in a list, another name for the last, or the place that holds it. */
function placeContinuation(state: ParseState, node: Node): void {
  const { tree } = state;
  const verb = lastVerb(state);
  const open = tree.frontier
    .toReversed()
    .filter((each) => each.kind !== "verb" && each.kind !== "be" && each.kind !== "have");
  const options: Attachment[] = [];
  // A noun with its own name or figure after it stands for that, and for nothing that came before.
  const hasName =
    tree.arcs.some(
      ({ dependent, options }) => dependent.id > node.id && options[0]?.head === node && options[0].role === SAME,
    ) && node.kind === "noun";
  const isListed = state.joint === "and" || !node.mention || state.cursor.listGoesOn();
  // A first comma may mean many things, but by the fourth name it can only be a list.
  const isLongList = isListed && open.length > 3 && open.slice(0, 3).every((each) => each.mention);
  if (tree.frontier.at(-1) === verb && verb) options.push({ head: verb, role: OBJECT, weight: 1 });
  for (const [rank, before] of open.slice(0, 5).entries()) {
    const weight = 0.85 ** rank;
    if (state.joint !== "and") {
      if ((before.kind === "noun" || node.kind === "noun" || rank === 0) && !hasName)
        options.push({ head: before, role: SAME, weight });
      if (before.mention && node.mention) options.push({ head: before, role: WITHIN, weight });
      if (before.mention && node.mention && rank === 0) options.push({ head: before, role: DESCRIBED, weight: 0.8 });
    }
    // In "has its leader, Ada", Ada is the leader, and not a second thing that is had.
    const isNamed =
      rank === 0 &&
      state.joint === "," &&
      before.kind === "noun" &&
      node.mention &&
      verb?.kind === "have" &&
      tree.frontier.at(-2) === verb;
    if ((state.joint !== "" || rank === 0) && !isNamed)
      options.push(
        ...tree.placesBeside(
          before,
          state.joint === "and" ? weight : weight * (isLongList ? 0.98 : 0.9),
          isListed ? undefined : open.find((each) => each.mention),
        ),
      );
  }
  // In "the country Spain and the city Lyon", the second noun is not another name for the first.
  if (node.kind === "noun")
    options.splice(
      0,
      options.length,
      ...options.filter(({ beside, role, head }) => !(beside && role === SAME && head.kind === "noun")),
    );
  // "Dune, ISBN 0441013597, is ...": a noun with its value is something that the phrase before has.
  const hasValue =
    node.kind === "noun" &&
    !node.definite &&
    (state.cursor.text() === ":" ||
      tree.nodes.at(-1)?.mention ||
      tree.nodes.slice(node.id).some((each) => each.mention));
  if (state.joint === "," && hasValue) options.push(...tree.ranked(tree.openNouns(), "with", 0.8));
  if (state.joint === "" && verb?.kind === "verb") options.push({ head: verb, role: OBJECT, weight: 0.9 });
  if (state.joint === "," && node.mention && waitingClause(state)) state.listed.push(node);
  tree.attach(node, options);
}
