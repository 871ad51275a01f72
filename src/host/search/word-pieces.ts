const PUNCTUATION = String.raw`\p{P}!-\/:-@\[-\x60\{-~\p{Ideographic}`;
const WORD = new RegExp(`[${PUNCTUATION}]|[^\\s${PUNCTUATION}]+`, "gu");
const LONGEST_WORD = 100;

/** The model was trained on texts of this many tokens, and blurs longer ones. */
export const PASSAGE_TOKENS = 128;
export const MOST_PASSAGES = 64;

/** BERT's tokenizer. */
export class WordPieces {
  readonly #ids = new Map<string, number>();
  readonly #lowercase: boolean;

  constructor(vocabulary: string, lowercase: boolean) {
    for (const [id, piece] of vocabulary.split(/\r?\n/).entries()) this.#ids.set(piece, id);
    this.#lowercase = lowercase;
  }

  tokens(text: string): number[] {
    let clean = text.replace(/[\p{Cc}\p{Cf}\uFFFD]/gu, (control) => ("\t\n\r".includes(control) ? " " : ""));
    if (this.#lowercase)
      clean = clean
        .toLowerCase()
        .normalize("NFD")
        .replace(/\p{Mn}/gu, "");
    return (clean.match(WORD) ?? []).flatMap((word) => this.#split(word));
  }

  /** The model's inputs for a text: whole sentences where they fit, and always at least one. */
  passages(text: string): number[][] {
    const room = PASSAGE_TOKENS - 2;
    const passages: number[][] = [[]];
    for (const sentence of text.split(/(?<=[.!?\n])\s/)) {
      const tokens = this.tokens(sentence);
      for (let start = 0; start < tokens.length; start += room) {
        const part = tokens.slice(start, start + room);
        const last = passages[passages.length - 1];
        if (last.length + part.length <= room) last.push(...part);
        else passages.push(part);
      }
      if (passages.length > MOST_PASSAGES) break;
    }
    return passages.slice(0, MOST_PASSAGES).map((tokens) => [this.#id("[CLS]"), ...tokens, this.#id("[SEP]")]);
  }

  #id(piece: string): number {
    return this.#ids.get(piece) ?? 0;
  }

  /** Longest piece first. */
  #split(word: string): number[] {
    if (word.length > LONGEST_WORD) return [this.#id("[UNK]")];
    const ids: number[] = [];
    let start = 0;
    let end = word.length;
    while (start < word.length) {
      const id = this.#ids.get((start > 0 ? "##" : "") + word.slice(start, end));
      if (id !== undefined) {
        ids.push(id);
        [start, end] = [end, word.length];
      } else if (--end === start) {
        return [this.#id("[UNK]")];
      }
    }
    return ids;
  }
}
