/** `quotes`: the words are particular enough to erase by. `shares`: they may be anyone's, such as "Paris" or "42". */
export type Likeness = "quotes" | "shares" | undefined;

/** A shorter text is looked for inside this much of the values, as that takes a pass over them each time. */
const SEARCHED_CHARACTERS = 100_000;
const KEY_WORDS = 3;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu;

function wordsIn(text: string): string[] {
  const folded = text.normalize("NFKC").toLowerCase().replace(UNSPACED, " $& ");
  return folded.match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
}

/** Three words, or one that is a password, a long number, an e-mail address or the like. */
function isParticular(text: string): boolean {
  const words = text.replace(UNSPACED, " $& ").match(/\S+/g) ?? [];
  const isCode = (word: string): boolean =>
    word.length >= 6 && (word.includes("@") || (/\d/.test(word) && (/\p{L}/u.test(word) || /(?:\d\D?){9}/.test(word))));
  return words.filter((word) => /[\p{L}\p{N}]/u.test(word)).length >= 3 || words.some(isCode);
}

/** The texts and numbers in some JSON. Of a Fact only the statement counts: the rest is the verifier's wording. */
export function textsIn(json: unknown): string[] {
  const texts: string[] = [];
  for (const waiting = [json]; waiting.length > 0; ) {
    const each = waiting.pop();
    if (typeof each === "string" || typeof each === "number") texts.push(String(each));
    else if (typeof each !== "object" || each === null) continue;
    else if ("statement" in each && "verdict" in each) waiting.push(each.statement);
    else for (const inner of Object.values(each)) waiting.push(inner);
  }
  return texts;
}

/** The words of values that are being forgotten, whatever their case, spacing and punctuation. */
export class Wording {
  /** Each sentence and whole text, under its first words. */
  readonly #phrases = new Map<string, Map<string, Likeness>>();
  #searched = "";

  add(value: unknown): void {
    for (const text of textsIn(value)) {
      // "Ada Lovelace" may be all of a note, while a field's "organization" is only a label.
      const isAllOfIt = text === value && text.replace(/\P{L}+/gu, "").length >= 10;
      this.#addPhrase(text, isAllOfIt || isParticular(text));
      for (const sentence of text.split(/(?<=[.!?])\s|[\n。]/))
        if (isParticular(sentence)) this.#addPhrase(sentence, true);
      if (this.#searched.length < SEARCHED_CHARACTERS)
        this.#searched += ` ${wordsIn(text.slice(0, SEARCHED_CHARACTERS - this.#searched.length)).join(" ")} \n`;
    }
  }

  /** Whether any text in the JSON holds one of the phrases, or is itself a part of one. */
  likenessOf(json: unknown): Likeness {
    let found: Likeness;
    for (const text of textsIn(json)) {
      const words = wordsIn(text);
      const joined = `${words.join(" ")} `;
      if (isParticular(text) && this.#searched.includes(` ${joined}`)) return "quotes";
      for (let at = 0, offset = 0; at < words.length; offset += words[at++].length + 1) {
        for (let end = at, key = ""; end < Math.min(at + KEY_WORDS, words.length); end++) {
          key += `${words[end]} `;
          for (const [phrase, likeness] of this.#phrases.get(key) ?? []) {
            if (!joined.startsWith(phrase, offset)) continue;
            if (likeness === "quotes") return likeness;
            found = likeness;
          }
        }
      }
    }
    return found;
  }

  #addPhrase(text: string, isErasing: boolean): void {
    const words = wordsIn(text);
    const [key, phrase] = [words.slice(0, KEY_WORDS), words].map((some) => `${some.join(" ")} `);
    const phrases = this.#phrases.get(key) ?? new Map<string, Likeness>();
    if (isErasing || !phrases.has(phrase)) this.#phrases.set(key, phrases.set(phrase, isErasing ? "quotes" : "shares"));
  }
}
