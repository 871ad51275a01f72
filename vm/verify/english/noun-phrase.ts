import type { Cursor } from "./cursor.ts";
import { DETERMINERS, FILLERS, HAVE, POSSESSIVE_PRONOUNS, PREPOSITIONS, PRONOUNS } from "./grammar-words.ts";
import {
  COMPOUND,
  DESCRIBED,
  type Item,
  type Mention,
  type Node,
  OBJECT,
  OWNER,
  SAME,
  SUBJECT,
  WITHIN,
  type Word,
} from "./syntax.ts";
import { isCapitalised } from "./tokens.ts";
import { isThing, type Tree } from "./tree.ts";

export interface NounPhrase {
  readonly head: Node;
  /** The phrases inside it that stay open, outermost first. The head is among them. */
  readonly open: readonly Node[];
}

type Piece = Word[] | Mention;

function isValue(mention: Mention): boolean {
  return mention.quantity !== undefined || mention.when !== undefined;
}

/** "Lyon born Ada", "Volta operated Kestrel", "French speaking Quebec": a name and a participle before another name. */
function isCompoundParticiple(cursor: Cursor, wanted: boolean, first: boolean): boolean {
  const word = cursor.content();
  if (cursor.item(-1)?.kind !== "mention" || (word?.form !== "ed" && word?.form !== "ing")) return false;
  const hyphenated = word.hyphenated;
  const next = cursor.text(1) === "," && word.form === "ed" ? 2 : 1;
  if (cursor.item(next)?.kind !== "mention" && !cursor.content(next)) return false;
  if (hyphenated || /^(born|based|speaking|winning)$/.test(word.folded)) return true;
  if (/^(called|named|titled|starring|featuring|including)$/.test(word.folded)) return false;
  return cursor.choose(word.form === "ed" && next === 1 && !(wanted && first));
}

function readPieces(cursor: Cursor, wanted: boolean, determined: boolean): Piece[] {
  const pieces: Piece[] = [];
  for (;;) {
    const item = cursor.item();
    const last = pieces.at(-1);
    if (item?.kind === "mention") {
      if (last && !Array.isArray(last) && isValue(item) && isValue(last)) return pieces;
      // "Born in Leeds 4 May 1990".
      if (last && !Array.isArray(last) && item.when && !item.quantity && !cursor.content(1)) return pieces;
      if (Array.isArray(last) && determined && cursor.startsStrandingClause() && cursor.choose(true)) return pieces;
      pieces.push(item);
    } else {
      // "The American, Ada Smith".
      const introduces =
        determined &&
        last &&
        !Array.isArray(last) &&
        last.adjectival &&
        cursor.text() === "," &&
        cursor.item(1)?.kind === "mention";
      if (introduces && cursor.choose(true)) {
        cursor.at++;
        continue;
      }
      // "The now retired rocket", "a rock and pop singer".
      const isLoose = determined && (last ? cursor.sharesNoun() : FILLERS.has(cursor.text()) && cursor.startsNoun(1));
      if (isLoose && (!last || cursor.choose(true))) {
        cursor.at++;
        continue;
      }
      const word = cursor.content();
      if (!word || (last && cursor.isAuxiliary())) return pieces;
      const counted =
        last && !Array.isArray(last) && last.quantity && word.noun + word.adjective > 0 && word.form !== "ed";
      if (last && isCompoundParticiple(cursor, wanted, !determined || pieces.length === 1)) {
        pieces.push([word]);
        cursor.at += cursor.text(1) === "," ? 2 : 1;
        if (cursor.content()) pieces.push([]);
        continue;
      }
      const adjectiveSoFar =
        Array.isArray(last) && last.every((each) => each.adjective > each.noun || each.form === "ed");
      const inCompound =
        (adjectiveSoFar && !(word.form === "ed" && !cursor.content(1))) ||
        (Array.isArray(last) && word.form === "ing" && cursor.content(1));
      if (last && !counted && !inCompound && (cursor.isAdverb() || cursor.isVerbPrefix() || cursor.isVerb(0, wanted)))
        return pieces;
      if (Array.isArray(last)) last.push(word);
      else pieces.push([word]);
    }
    cursor.at++;
  }
}

/** Whether a name before another describes it, as in "Songwriter Ada Smith", or lies in it, as in "Lyon France". */
function isModifier(mention: Mention, cursor: Cursor): boolean {
  return (
    mention.adjectival || isValue(mention) || /(^| )\p{Ll}+$/u.test(mention.text) || cursor.choose(false, mention.start)
  );
}

/** A name that has taken in its noun, as "band Orm" has. What stands before it describes it. */
function opensWithNoun(piece: Piece): boolean {
  return !Array.isArray(piece) && /^\p{Ll}+ \p{Lu}/u.test(piece.text);
}

/** Joins the pieces from the right: each earlier one describes, or is, the one after it. */
function build(cursor: Cursor, tree: Tree, pieces: Piece[], definite: boolean, owner: Node | undefined): NounPhrase {
  const open: Node[] = [];
  let head: Node | undefined;
  let previous: Node | undefined;
  let modifiers: Node[] = [];
  let participles: Node[] = [];
  let noun: Node | undefined;
  for (const [index, piece] of pieces.entries()) {
    const isLast = index === pieces.length - 1;
    const isParticiple =
      Array.isArray(piece) &&
      piece.length === 1 &&
      !isLast &&
      previous?.mention &&
      /^(ed|ing)$/.test(piece[0].form ?? "");
    if (isParticiple) {
      const verb = tree.node("verb", { words: piece, passive: piece[0].form === "ed" });
      const roles = piece[0].form === "ing" ? [OBJECT] : ["by", "in"];
      tree.attach(
        previous as Node,
        roles.map((role) => ({ head: verb, role, weight: 1 })),
      );
      modifiers = modifiers.filter((node) => node !== previous);
      participles.push(verb);
      [head, previous] = [undefined, verb];
      continue;
    }
    const node = Array.isArray(piece)
      ? tree.node("noun", { words: piece, definite })
      : tree.node("mention", { mention: piece });
    if (Array.isArray(piece)) {
      // A noun that was followed by a name, as in "the first Kestrel flight", qualifies this one.
      if (noun && previous?.mention) node.words.unshift(...noun.words.splice(0));
      for (const modifier of modifiers) {
        const counts = modifier.mention?.quantity && !modifier.mention.when;
        tree.attach(modifier, [
          { head: node, role: counts ? SAME : COMPOUND, weight: 1 },
          // In "the Chicago bank Lakeshore", it is Lakeshore that is the bank.
          ...(counts || (!isLast && !Array.isArray(pieces[index + 2] ?? 0))
            ? []
            : [{ head: node, role: SAME, weight: 0.95 }]),
        ]);
        if (!counts) open.push(modifier);
      }
      [modifiers, noun] = [[], node];
    } else if (Array.isArray(pieces[index + 1])) {
      modifiers.push(node);
      if (isCapitalised(piece.text)) for (const verb of participles.splice(0)) tree.link(verb, SUBJECT, node);
      previous = node;
      continue;
    } else if (
      !isLast &&
      !noun &&
      ((Array.isArray(pieces[index + 2]) && cursor.isJoined(piece)) ||
        pieces.slice(index + 1).some(opensWithNoun) ||
        isModifier(piece, cursor))
    ) {
      modifiers.push(node);
      previous = node;
      continue;
    } else {
      if (previous?.mention && !modifiers.includes(previous))
        tree.attach(node, [
          { head: previous, role: WITHIN, weight: 1 },
          { head: previous, role: DESCRIBED, weight: 0.8 },
        ]);
      else if (noun) tree.link(noun, SAME, node);
      for (const modifier of modifiers.splice(0)) tree.link(node, COMPOUND, modifier);
    }
    for (const verb of participles) tree.link(verb, SUBJECT, node.mention ? tree.pointer([node]) : node);
    participles = [];
    head = node.kind === "noun" ? node : (head ?? node);
    open.push(node);
    previous = node;
  }
  const phrase = head ?? (previous as Node);
  if (owner) tree.attach(owner, tree.ranked([phrase, ...open.filter((node) => node.mention)], OWNER));
  return { head: phrase, open };
}

/** Gives "the capital" an unsaid owner, and "the airport" an antecedent, should either be needed. */
function addUnsaid(tree: Tree, noun: Node, earlier: readonly Node[], cursor: Cursor, owned: boolean): void {
  if (noun.kind !== "noun" || earlier.length === 0 || owned) return;
  const next = cursor.item(1);
  // In "is the largest city in Spain", it is Spain's.
  const isPredicate = tree.nodes[noun.id - 1]?.kind === "be" && /^(in|at|for|to|on|within)$/.test(cursor.text());
  const hasOwner =
    (cursor.text() === "of" || isPredicate) &&
    !(next?.kind === "mention" && (isValue(next) || next.candidates.every(({ term }) => term[0] === '"')));
  if (!hasOwner) tree.link(noun, OWNER, tree.pointer(earlier, true), true);
  if (noun.definite && cursor.text() !== "of") tree.attach(noun, tree.ranked(earlier, SAME), true);
}

/** "A kind of cheese" is a cheese, and "the type of music" is the music. */
function isKindOf(cursor: Cursor): boolean {
  if (!/^(type|kind|form|sort|variety)$/.test(cursor.text()) || cursor.text(1) !== "of") return false;
  if (cursor.text(-1) === "a") return cursor.choose(true);
  return cursor.text(-1) === "the" && cursor.content(2) !== undefined && cursor.choose(false);
}

/** Passes over "the name of" before a noun and "the year" before a date, which add nothing to them. */
function skipFrame(cursor: Cursor): void {
  if (cursor.text() !== "the") return;
  const of = cursor.text(2) === "of" ? 1 : 0;
  const after = cursor.item(2 + of);
  const isNamedNoun = (): boolean => {
    let ahead = /^(the|its|his|her|their)$/.test(cursor.text(3)) ? 4 : 3;
    if (cursor.item(ahead)?.kind === "mention") ahead += cursor.text(ahead + 1) === "'s" ? 2 : 1;
    return Boolean(cursor.content(ahead)?.noun) && cursor.choose(cursor.item(ahead + 1)?.kind !== "mention");
  };
  const isFrame = /^(year|date|month)$/.test(cursor.text(1))
    ? after?.kind === "mention" && after.when && PREPOSITIONS.has(cursor.text(-1))
    : /^names?$/.test(cursor.text(1)) && of && isNamedNoun();
  if (isFrame) cursor.at += 2 + of;
}

/** Reads "Lyon", "it", "the runway length", "France's capital city Paris". `owner` is given after "whose". */
export function readNounPhrase(cursor: Cursor, tree: Tree, wanted: boolean, given?: Node): NounPhrase | undefined {
  const start = cursor.at;
  skipFrame(cursor);
  const isBareName =
    cursor.item()?.kind === "mention" &&
    !cursor.content(1) &&
    cursor.text(1) !== "'s" &&
    cursor.item(1)?.kind !== "mention";
  // "That company" is the one last named.
  const latest = cursor.text() === "that" ? tree.nodes.filter(isThing).reverse() : [];
  const earlier = isBareName ? [] : [...latest, ...tree.salient()];
  const isHad = tree.nodes.at(-1)?.kind === "have" || HAVE.has(cursor.text(-1));
  let owner = given;
  const word = cursor.text();
  const standsAlone = !cursor.content(1) && cursor.item(1)?.kind !== "mention";
  if (
    (PRONOUNS.has(word) && cursor.text(1) !== "'s") ||
    (/^(her|this)$/.test(word) && standsAlone) ||
    (word === "there" && PREPOSITIONS.has(cursor.text(-1)))
  ) {
    cursor.at++;
    const head = tree.pointer(earlier, false, word);
    return { head, open: [head] };
  }
  const isCounted = (item?: Item): boolean => item?.kind === "mention" && item.quantity !== undefined && !item.when;
  // "Another €80" is a difference, and "one of three children" has none.
  if ((word === "another" && isCounted(cursor.item(1))) || (word === "one" && isCounted(cursor.item(2))))
    return undefined;
  const partitive = cursor.take("one", "of") || cursor.take("among");
  if (POSSESSIVE_PRONOUNS.has(cursor.text()) || cursor.text() === "it") {
    owner = tree.pointer(earlier, false, cursor.text());
    cursor.at += cursor.text() === "it" ? 2 : 1;
  }
  let definite = !partitive && /^(the|this|these|that|those)$/.test(cursor.text());
  const determined = DETERMINERS.has(cursor.text()) || /^(that|one|some)$/.test(cursor.text());
  if (determined) cursor.at++;
  if (isKindOf(cursor)) cursor.at += 2;
  if (determined && cursor.take("of") && cursor.take("the")) definite = false;
  const open: Node[] = [];
  for (;;) {
    const pieces = readPieces(cursor, wanted, determined);
    if (pieces.length === 0) {
      cursor.at = start;
      return undefined;
    }
    const phrase = build(cursor, tree, pieces, definite, owner);
    phrase.head.indefinite = word === "a" || word === "an";
    addUnsaid(tree, phrase.head, earlier, cursor, owner !== undefined || isHad);
    const possessed = cursor.text() === "'s" && (cursor.content(1) || cursor.item(1)?.kind === "mention");
    if (!possessed) return { head: phrase.head, open: [...open, ...phrase.open] };
    cursor.at++;
    // In "the writer Ada's book" the owner is the name.
    owner =
      phrase.open.findLast((node) => node.mention && phrase.head.kind === "noun" && node.id > phrase.head.id) ??
      phrase.head;
    if (owner !== phrase.head || phrase.open.length > 1) open.push(...phrase.open.filter((node) => node.mention));
    else open.push(owner);
    definite = false;
  }
}
