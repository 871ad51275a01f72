import { BE, DETERMINERS, DO, FILLERS, isGrammarWord } from "./grammar-words.ts";
import type { Item, Word } from "./syntax.ts";

export type MakeWord = (folded: string, at: Item) => Word;

interface List {
  readonly from: number;
  readonly to: number;
  readonly members: readonly (readonly Item[])[];
}

/** The lists of names in a sentence: "A, B and C". */
export function listsIn(items: readonly Item[], joiner: string): List[] {
  const lists: List[] = [];
  const pastArticle = (index: number): number => (DETERMINERS.has(items[index]?.folded) ? index + 1 : index);
  for (let from = 0; from < items.length; from++) {
    const members = [items[from]];
    for (let at = from + 1; members.at(-1)?.kind === "mention" && items[at]; ) {
      const start = at;
      if (items[at].folded === ",") at++;
      const isLast = items[at]?.folded === joiner;
      at = pastArticle(isLast ? at + 1 : at);
      if (at === start || items[at]?.kind !== "mention") break;
      members.push(items[at++]);
      if (!isLast) continue;
      lists.push({ from, to: at, members: members.map((member) => [member]) });
      from = at;
      break;
    }
  }
  return lists;
}

/** Two nouns that share what follows: "the chancellor and vice chancellor of". */
function nounPairsIn(items: readonly Item[]): List[] {
  const isNoun = (item?: Item): boolean =>
    item?.kind === "word" && !isGrammarWord(item.folded) && (item.noun + item.adjective > 0 || !item.known);
  return items.flatMap((item, at): List[] => {
    let [from, to] = [at, at + 1];
    while (item.folded === "and" && isNoun(items[from - 1])) from--;
    while (from < at && isNoun(items[to])) to++;
    return to > at + 1 ? [{ from, to, members: [items.slice(from, at), items.slice(at + 1, to)] }] : [];
  });
}

/** The sentence with each list replaced by one of its members. Its items are copies, as each is a need of its own. */
function withMembers(items: readonly Item[], lists: readonly List[], index: number): Item[] {
  const kept = items.flatMap((item, at) => {
    const list = lists.find(({ from, to }) => from <= at && at < to);
    return !list ? [item] : at === list.from ? list.members[index] : [];
  });
  return kept.map((item) => ({ ...item }));
}

function sentencesFor(items: readonly Item[], word: MakeWord): Item[][] | undefined {
  const find = (folded: string): number => items.findIndex((item) => item.folded === folded);
  const last = items.at(-1) as Item;
  if (last.folded === "respectively") {
    const lists = [...listsIn(items, "and"), ...nounPairsIn(items)];
    const body = items.slice(0, items.at(-2)?.folded === "," ? -2 : -1);
    if (lists.length !== 2 || lists[0].members.length !== lists[1].members.length) return undefined;
    return lists[0].members.map((_, index) => withMembers(body, lists, index));
  }
  if (items[0].folded === "neither") {
    const body = items.slice(1);
    const [list] = listsIn(body, "nor");
    if (!list || list.from > 1 || find("not") >= 0 || find("and") >= 0 || !body[list.to]) return undefined;
    const verb = body[list.to];
    const at = list.to + (BE.has(verb.folded) || DO.has(verb.folded) ? 1 : 0);
    const denied = body.toSpliced(at, 0, ...(at > list.to ? [] : [word("does", verb)]), word("not", verb));
    return list.members.map((_, index) => withMembers(denied, [list], index));
  }
  const isMutual = /^(each other|one another)$/.test(`${items.at(-2)?.folded} ${last.folded}`);
  const [pair] = listsIn(items, "and");
  if (!pair || pair.from > 1 || pair.members.length !== 2) return undefined;
  // "A and B are neighbours", "A and B are married".
  const said = items.slice(pair.to + 1).filter((item) => !FILLERS.has(item.folded));
  const [first] = said;
  const isBare = BE.has(items[pair.to]?.folded) && said.every((item) => item.kind === "word") && first?.kind === "word";
  const isRelation = isBare && (first.form === "ed" || first.adjective > 0 || (first.plural && said.length === 1));
  if (!isMutual && !isRelation) return undefined;
  const link = isRelation && first.plural ? "of" : "to";
  const body = isMutual ? items.slice(0, -2) : [...items, word(link, last)];
  return [0, 1].map((index) => [...withMembers(body, [pair], index), { ...pair.members[1 - index][0] }]);
}

/** The items with each range of dates as its two ends: "from 1927 to 1931", or in brackets, "1927 - 1931". */
export function withSpansOpened(items: Item[], word: MakeWord): Item[] {
  if (!items.some((item) => item.kind === "mention" && item.span)) return items;
  const isSpan = (item?: Item): boolean => item?.kind === "mention" && item.span !== undefined;
  return items.flatMap((item, index): Item[] => {
    if (/^(from|in|during)$/.test(item.folded) && isSpan(items[index + 1])) return [];
    if (item.kind !== "mention" || !item.span) return [item];
    const [from, to] = item.span;
    return items[index - 1]?.folded === "(" && items[index + 1]?.folded === ")"
      ? [from, { kind: "mark", folded: "-", start: from.end, end: from.end }, to]
      : [word("from", from), from, word("to", to), to];
  });
}

/** The claim with "respectively", "neither ... nor" and "each other" spelt out, if it has any of them. */
export function spelledOut(items: readonly Item[], word: MakeWord): Item[] | undefined {
  const result: Item[] = [];
  let changed = false;
  for (let start = 0; start < items.length; ) {
    const stop = items.findIndex((item, index) => index >= start && item.folded === ".");
    const sentence = items.slice(start, stop < 0 ? undefined : stop);
    const sentences = sentence.length > 3 ? sentencesFor(sentence, word) : undefined;
    changed ||= sentences !== undefined;
    const end = sentence.at(-1)?.end ?? 0;
    for (const each of sentences ?? [sentence]) result.push(...each, { kind: "mark", folded: ".", start: end, end });
    start += sentence.length + 1;
  }
  return changed ? result : undefined;
}
