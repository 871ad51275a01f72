import { DETERMINERS, NEGATIONS } from "./grammar-words.ts";
import { type NounPhrase, readNounPhrase } from "./noun-phrase.ts";
import { type Clause, lastVerb, type ParseState, stray, unassert, waitingClause } from "./parse-state.ts";
import { placesWithSubject } from "./prepositions.ts";
import { type Attachment, COMPOUND, DESCRIBED, type Item, type Node, OBJECT, SAME, WITHIN } from "./syntax.ts";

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
  // "The jazz band" is one phrase, and not jazz and then a band.
  const isSplit = state.joint === "" && !isObject && !isSubject && DETERMINERS.has(cursor.text(-2));
  if (isSplit && cursor.content()?.form === "base") tree.strays.push(cursor.item() as Item);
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
  const isPlural = state.cursor.text() === "and";
  const isPlain = !isPlural && (phrase.head.kind !== "noun" || names.length === 0);
  for (const attach of state.fronted.splice(0))
    attach(isPlain ? phrase.head : Object.assign(tree.pointer([phrase.head, ...names]), { isPlural }));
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
  verb.transitive =
    object.mention !== undefined && !(object.mention.quantity ?? object.mention.when) && !verb.passive && !isPerformed;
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
  // In "married Karl, a painter", it is Karl who paints.
  const isApposed =
    state.joint === "," &&
    node.indefinite &&
    verb &&
    /^\p{Lu}/u.test(open[0]?.mention?.text ?? "") &&
    !state.cursor.hasAnd();
  if (isApposed && !waitingClause(state))
    options.splice(
      0,
      options.length,
      ...options.filter(
        ({ head, beside }) =>
          !beside && head.id > verb.id && !(verb.kind === "be" && head.id === verb.id + 1 && head !== open[0]),
      ),
    );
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
