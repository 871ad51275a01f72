import type { Cursor } from "./cursor.ts";
import {
  ASPECTS,
  BE,
  DETERMINERS,
  DO,
  EMPTY_PARTICIPLES,
  FILLERS,
  HAVE,
  HOLDING_VERBS,
  NEGATIONS,
  PAST_AUXILIARIES,
  PLACING_VERBS,
  PREPOSITIONS,
  ROLE_VERBS,
  UNCHANGING_VERBS,
} from "./grammar-words.ts";
import type { Node, Word } from "./syntax.ts";
import { isCapitalised } from "./tokens.ts";
import type { Tree } from "./tree.ts";

const PARTICLES = /^(up|out|down|back|away)$/;
const TAKES_NAME = /^(call|name|nickname|title|entitle|award|born|abbreviate|number|code|rate|rank|price|dub)$/;

export interface VerbGroup {
  readonly verb: Node;
  /** It may be a main verb: it is not a bare participle. */
  readonly finite: boolean;
}

/** Whether the word after "is" acts as the verb: "is located", "is adjacent to", "is longer than", "is active." */
function isPredicate(cursor: Cursor, word: Word): boolean {
  const next = cursor.text(1);
  if (word.form === "ed" || (UNCHANGING_VERBS.has(word.folded) && next !== "of")) return true;
  if (word.form === "ing") return word.verb > word.noun && next !== "of";
  const closes = !cursor.content(1) && cursor.item(1)?.kind !== "mention";
  return next === "than" || (closes && word.adjective > word.noun);
}

/** Reads what was begun or stopped: "playing", "to play", "being active". */
function actAfter(cursor: Cursor): Word | undefined {
  const lead = /^(to|being)$/.test(cursor.text()) ? 1 : 0;
  const word = cursor.content(lead);
  const fits =
    cursor.text() === "being" ? word?.adjective || word?.form === "ed" : word?.form === (lead ? "base" : "ing");
  if (!fits || cursor.content(lead + 1)) return undefined;
  cursor.at += lead + 1;
  return word;
}

/** Reads "is", "has not been managed", "used to play", "can be found", "became independent". */
export function readVerbGroup(cursor: Cursor, tree: Tree): VerbGroup {
  const words: Word[] = [];
  let [last, negated, past, finite] = ["", false, false, false];
  let can: Word | undefined;
  let isBeing = false;
  const skipAdverbs = (): void => {
    for (;;) {
      const text = cursor.text();
      if (NEGATIONS.has(text)) negated = !negated;
      else if (cursor.take("in", "turn") || cursor.take("in", "fact")) continue;
      else if (cursor.isAdverb() || cursor.isVerbPrefix()) words.push(cursor.item() as Word);
      else if (!FILLERS.has(text) && !(text === "," && last !== "" && !cursor.isAuxiliary(1))) return;
      if (text === "never") words.push(cursor.item() as Word);
      cursor.at++;
    }
  };
  for (
    skipAdverbs();
    cursor.isAuxiliary() || /^(became|become|becomes|remains|remain)$/.test(cursor.text());
    skipAdverbs()
  ) {
    const text = cursor.text();
    isBeing ||= text === "being" && last === "be";
    // "Having written it" puts one thing before another.
    if (text === "having" && cursor.content(cursor.pastAdverbs(1))?.form === "ed")
      tree.strays.push(cursor.item() as Word);
    finite ||= text !== "being" && text !== "having";
    past ||= PAST_AUXILIARIES.has(text) || text === "became" || (text === "used" && last !== "be");
    // "Can" adds nothing only in "can be found" and its like.
    if (
      text === "can" &&
      !/^(found|called|known|abbreviated|shortened|referred|located|identified|served|bought|purchased)$/.test(
        cursor.text(cursor.pastAdverbs(1) + 1),
      )
    )
      can = cursor.item() as Word;
    // "Used to treat" is past, while "is used to treat" says what a thing is for.
    if (text === "used" && last !== "be")
      words.push({ ...(cursor.item() as Word), lemmas: ["formerly"], verbLemma: "formerly", nounLemma: "formerly" });
    if (text === "used") cursor.at++;
    last = BE.has(text) || /^(bec|rem)/.test(text) ? "be" : HAVE.has(text) ? "have" : DO.has(text) ? "do" : "modal";
    cursor.at++;
  }

  // What a thing holds, it can hold. But "can marry Ada" speaks of what is yet to be.
  const object = cursor.item(DETERMINERS.has(cursor.text(1)) ? 2 : 1);
  const isState =
    last === "be" ||
    last === "have" ||
    HOLDING_VERBS.has(cursor.content()?.verbLemma ?? "") ||
    (object?.kind === "mention" && !isCapitalised(object.text));
  if (can && (negated || !isState)) tree.strays.push(can);
  const possible = can !== undefined;
  // "Is to start" is a plan.
  if (
    last === "be" &&
    cursor.text() === "to" &&
    (cursor.content(1)?.form === "base" || cursor.text(1) === "be") &&
    cursor.text(2) !== "of" &&
    !cursor.content(1)?.adjective
  )
    tree.strays.push(cursor.item() as Word);
  if (last === "be" && /^(more|less)$/.test(cursor.text()) && cursor.text(2) === "than")
    words.push(cursor.items[cursor.at++] as Word);
  const word = cursor.content();
  const isMain =
    word !== undefined &&
    (last === "be"
      ? isPredicate(cursor, word)
      : last === "have"
        ? word.form === "ed" && (!cursor.content(1) || cursor.choose(true))
        : word.form !== undefined);
  if (!word || !isMain)
    return { verb: tree.node(last === "have" ? "have" : "be", { words, negated, possible, past }), finite };

  cursor.at++;
  const happens = word.verbLemma === "take" && cursor.take("place");
  const next = cursor.text(cursor.pastAdverbs());
  const participle = word.form === "ed" || UNCHANGING_VERBS.has(word.folded);
  const isEmpty =
    EMPTY_PARTICIPLES.has(word.folded) && !PLACING_VERBS.has(word.verbLemma) && /^(in|for|at)$/.test(next);
  const reduced =
    last === "" &&
    ((next === "by" && participle) || isEmpty || (word.form === "ed" && TAKES_NAME.test(word.verbLemma)));
  const passive = participle && (last === "be" || reduced);
  // A passive in the present says nothing of the past; a bare participle might.
  past ||= word.form === "ed" && last !== "be" && !reduced && !(last === "have" && word.folded === "got");
  if (word.form === "ing" && /^(has|have) been$/.test(`${cursor.text(-3)} ${cursor.text(-2)}`)) past = false;
  finite ||= last === "" && word.form !== "ing" && !reduced;
  const places = happens || PLACING_VERBS.has(word.verbLemma) || word.folded === "found";
  if (
    (places &&
      (next === ""
        ? passive || (cursor.item()?.kind === "mention" && word.folded !== "found")
        : PREPOSITIONS.has(next) || (passive && /^([.,;)]|and)$/.test(next))) &&
      next !== "by" &&
      next !== "for") ||
    ((ROLE_VERBS.has(word.verbLemma) || (passive && word.verbLemma === "use")) && cursor.take("as"))
  )
    return { verb: tree.node("be", { words, negated, possible, past: past && !(places && last === "") }), finite };
  words.push(word);
  const act = ASPECTS.has(word.verbLemma) && !passive ? actAfter(cursor) : undefined;
  if (act) words.push(act);
  if (
    PARTICLES.test(cursor.text()) ||
    (cursor.text() === "over" && /^(by|from|to)$/.test(cursor.text(1))) ||
    (cursor.isAdverb() && PREPOSITIONS.has(cursor.text(1)))
  )
    words.push(cursor.items[cursor.at++] as Word);
  const isOngoing = isBeing || (last === "be" && word.form === "ing");
  return { verb: tree.node("verb", { words, negated, possible, past, passive, isOngoing }), finite };
}
