import {
  BE,
  DETERMINERS,
  DO,
  FILLERS,
  HAVE,
  HEDGES,
  isGrammarWord,
  NEGATIONS,
  POSSESSIVE_PRONOUNS,
  PREPOSITIONS,
  PRONOUNS,
  UNCHANGING_VERBS,
} from "./grammar-words.ts";
import type { Choose, Item, Word } from "./syntax.ts";

/** A place in a claim's items, with the look-ahead that tells nouns from verbs. */
export class Cursor {
  at = 0;
  readonly items: readonly Item[];
  readonly #choose: Choose;

  constructor(items: readonly Item[], choose: Choose) {
    this.items = items;
    this.#choose = choose;
  }

  choose(likelier: boolean, offset = this.item()?.start ?? 0): boolean {
    return this.#choose(likelier, offset);
  }

  item(ahead = 0): Item | undefined {
    return this.items[this.at + ahead];
  }

  /** The word or mark ahead; empty for a mention, and a full stop past the end. */
  text(ahead = 0): string {
    return this.items[this.at + ahead]?.folded ?? ".";
  }

  take(...words: string[]): boolean {
    for (let ahead = 0; ahead < words.length; ahead++) if (this.text(ahead) !== words[ahead]) return false;
    this.at += words.length;
    return true;
  }

  content(ahead = 0): Word | undefined {
    const item = this.item(ahead);
    return item?.kind === "word" && !isGrammarWord(item.folded) && !HEDGES.has(item.folded) ? item : undefined;
  }

  isAuxiliary(ahead = 0): boolean {
    const text = this.text(ahead);
    return (
      BE.has(text) ||
      HAVE.has(text) ||
      DO.has(text) ||
      text === "can" ||
      (text === "used" &&
        this.text(ahead + 1) === "to" &&
        (this.content(ahead + 2)?.form === "base" || /^(be|have)$/.test(this.text(ahead + 2))))
    );
  }

  isAdverb(ahead = 0): boolean {
    const word = this.content(ahead);
    return word !== undefined && word.adverb > word.noun + word.verb + word.adjective;
  }

  /** "First aired", "co-wrote". */
  isVerbPrefix(ahead = 0): boolean {
    const [text, next] = [this.text(ahead), this.content(ahead + 1)];
    return text === "co"
      ? Boolean(next && next.verb > next.noun)
      : (text === "first" || text === "last") && next?.form === "ed";
  }

  /** How far ahead the next word is that is no adverb. */
  pastAdverbs(ahead = 0): number {
    let next = ahead;
    while (
      FILLERS.has(this.text(next)) ||
      this.isAdverb(next) ||
      NEGATIONS.has(this.text(next)) ||
      this.isVerbPrefix(next)
    )
      next++;
    return next;
  }

  startsNamedPhrase(ahead = 0): boolean {
    const text = this.text(ahead);
    return (
      this.item(ahead)?.kind === "mention" ||
      DETERMINERS.has(text) ||
      POSSESSIVE_PRONOUNS.has(text) ||
      PRONOUNS.has(text)
    );
  }

  /** Whether the word ahead, which follows a noun phrase or a comma, is a verb. `wanted`: a subject awaits one. */
  isVerb(ahead: number, wanted: boolean): boolean {
    const word = this.content(ahead);
    if (!word?.form) return false;
    const next = this.text(ahead + 1);
    if (word.form === "ed") return true;
    if (next === "by" && UNCHANGING_VERBS.has(word.folded)) return true;
    if (/^(set|broadcast|spread)$/.test(word.folded) && /^(in|on|at)$/.test(next)) return this.choose(true);
    if (this.isAuxiliary(ahead + 1) || next === "'s") return false;
    if (next === "of") return word.noun === 0;
    const governs = this.startsNamedPhrase(ahead + 1) || PREPOSITIONS.has(next);
    if (word.form === "ing")
      return word.noun * 4 < word.verb
        ? governs || this.choose(word.noun === 0)
        : governs && this.choose(wanted ? false : word.noun < word.verb);
    // "The record label for" has no verb that agrees with it.
    const before = this.content(ahead - 1);
    if (word.form === "base" && word.noun > 0 && before?.noun && !before.plural && PREPOSITIONS.has(next))
      return !this.#auxiliaryFollows(ahead) && this.choose(false);
    if ((word.noun === 0 && word.adjective === 0) || (wanted && governs && word.verb > 3 * word.noun)) return true;
    let end = ahead + 1;
    while (this.content(end) && this.content(end)?.form !== "ed") end++;
    if (end > ahead + 1 && (this.isAuxiliary(end) || this.text(end) === "of"))
      return this.choose(wanted && word.form === "s" && word.verb > word.noun);
    if (!wanted) return governs && this.choose(false);
    const following = this.content(ahead + 1);
    if (following && word.form === "base" && (following.form === "s" || following.form === "ed"))
      return !this.startsNamedPhrase(ahead + 2) && this.choose(false);
    const fits = governs || following !== undefined || word.verb > word.noun || (next === "." && word.form === "s");
    return fits && this.choose(word.form === "s" || word.verb * 2 > word.noun);
  }

  /** Whether a noun phrase starts here that has a finite verb of its own, and so opens a clause. */
  startsClause(): boolean {
    const verb = this.pastAdverbs(1);
    if (/^(it|he|she|they)$/.test(this.text()) && (this.isAuxiliary(verb) || this.content(verb)?.form)) return true;
    let ahead = 0;
    let sawNoun = false;
    let aside = false;
    for (; ; ahead++) {
      const text = this.text(ahead);
      if (text === "." || text === ";") return false;
      if (aside) {
        if (text !== "," && text !== ")") continue;
        const next = this.pastAdverbs(ahead + 1);
        // "While its owner, Ada, was …" can be nothing but a clause.
        const isLed = /^(while|whereas|although)$/.test(this.text(-1)) || `${this.text(-2)}${this.text(-1)}` === ",and";
        if (isLed && POSSESSIVE_PRONOUNS.has(this.text()) && (this.isAuxiliary(next) || this.content(next)?.form))
          return true;
        if (this.isAuxiliary(next) || (this.content(next)?.form === "s" && this.startsNamedPhrase(next + 1)))
          return this.choose(false);
        if (text === ",") return false;
        aside = false;
      } else if (text === "," || text === "(") aside = true;
      else if (ahead > 1 && this.content(ahead - 1) && this.startsStrandingClause(ahead)) return false;
      else if (this.isAuxiliary(ahead)) return sawNoun;
      else if (this.content(ahead) && sawNoun && !this.isAdverb(ahead)) {
        const word = this.content(ahead) as Word;
        const afterName =
          this.item(ahead - 1)?.kind === "mention" ||
          PRONOUNS.has(this.text(ahead - 1)) ||
          FILLERS.has(this.text(ahead - 1));
        const next = this.text(ahead + 1);
        const governs = this.startsNamedPhrase(ahead + 1) || (PREPOSITIONS.has(next) && next !== "of");
        if (word.form === "ed" && (governs || afterName))
          return this.choose(
            next !== "by" &&
              word.folded !== "born" &&
              !/^(located|situated|based|called|named|known)$/.test(word.folded),
          );
        if (word.noun + word.adjective === 0 && word.form !== "ing" && governs && !afterName) return true;
        if ((word.form === "s" || word.form === "base") && governs)
          return (
            this.choose(
              afterName && !this.item(ahead - 1)?.folded && word.verb * 8 > word.noun && !this.#counts(ahead - 1),
            ) || PRONOUNS.has(this.text(ahead - 1))
          );
      } else if (this.item(ahead)?.kind === "mention" || this.content(ahead) || PRONOUNS.has(text) || text === "there")
        sawNoun = true;
      else if (DETERMINERS.has(text) || PREPOSITIONS.has(text)) sawNoun = false;
      else if (text === "that" && PREPOSITIONS.has(this.text(ahead - 1))) sawNoun = false;
      else if (text === "and" && sawNoun && this.#pluralVerbAfterName(ahead + 1))
        return this.choose(this.text(-1) === "and");
      else if (!(text === "'s" || text === "one" || POSSESSIVE_PRONOUNS.has(text) || FILLERS.has(text))) return false;
    }
  }

  /** Whether no noun phrase can start here, so that a preposition just before is stranded. */
  endsPhrase(ahead = 0): boolean {
    return /^([.,;)]|and|but)$/.test(this.text(ahead)) || this.isAuxiliary(ahead);
  }

  /** Whether a name ahead is the subject of a clause that ends in a preposition: "the club Ada plays for". */
  startsStrandingClause(name = 0): boolean {
    if (this.item(name)?.kind !== "mention" || !(this.isAuxiliary(name + 1) || this.content(name + 1)?.form))
      return false;
    let ahead = name + 2;
    while (this.isAuxiliary(ahead) || this.content(ahead) || /^(to|a|an)$/.test(this.text(ahead))) ahead++;
    return PREPOSITIONS.has(this.text(ahead)) && this.endsPhrase(ahead + 1);
  }

  startsNoun(ahead: number): boolean {
    return this.text(ahead) === "" || this.content(ahead) !== undefined;
  }

  /** Whether an "and" here joins two names that describe one noun: "a rock and pop singer". */
  sharesNoun(): boolean {
    const isNoun = this.content(2)?.noun && this.content(2)?.form !== "ed" && !this.startsNamedPhrase(3);
    const isAlone = /^(a|an)$/.test(this.text(-2));
    return this.text() === "and" && this.text(-1) === "" && this.text(1) === "" && isAlone && Boolean(isNoun);
  }

  isJoined(item: Item): boolean {
    return this.items[this.items.indexOf(item) + 1]?.folded === "and";
  }

  /** Whether an "and" is still to come in this sentence. */
  hasAnd(): boolean {
    let ahead = 0;
    while (!/^(and|[.;])$/.test(this.text(ahead))) ahead++;
    return this.text(ahead) === "and";
  }

  /** Whether more names follow, the last of them after "and". */
  listGoesOn(): boolean {
    let ahead = 0;
    while (this.text(ahead) === "," || DETERMINERS.has(this.text(ahead)) || this.item(ahead)?.kind === "mention")
      ahead++;
    return this.text(ahead) === "and" && this.startsNamedPhrase(ahead + 1);
  }

  /** Whether "is" or "has" comes before anything that could end the phrase. */
  #auxiliaryFollows(from: number): boolean {
    let ahead = from;
    while (
      this.text(ahead) === "" ||
      this.content(ahead) ||
      PREPOSITIONS.has(this.text(ahead)) ||
      DETERMINERS.has(this.text(ahead))
    )
      ahead++;
    return this.isAuxiliary(ahead);
  }

  #pluralVerbAfterName(ahead: number): boolean {
    const name = this.text(ahead) === "the" ? ahead + 1 : ahead;
    return this.item(name)?.kind === "mention" && /^(are|were|have)$/.test(this.text(name + 1));
  }

  #counts(ahead: number): boolean {
    const item = this.item(ahead);
    return item?.kind === "mention" && item.quantity !== undefined;
  }
}
