import { hash } from "node:crypto";

const FILLER = new Set(
  `a about am an and any are as at be been but by can could did do does for from had has have he her him his how i if in
  is it its me must my of on or our s she should so t than that the their them then there these they this those to us was
  we were what when where which who whom whose why will with would you your`.split(/\s+/),
);

/** Scripts written without spaces are matched a character at a time. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
const WORD = new RegExp(`[${UNSPACED}]|[[\\p{L}\\p{M}\\p{N}]--[${UNSPACED}]]+`, "gv");

function stem(word: string): string {
  return word.length > 3 ? word.replace(/(?<=\p{L}{2})(?:ies|ied|y|ing|ed|es|e|(?<!s)s)$/u, "") : word;
}

/** The distinct words that carry content, without case, accents or English endings. */
export function keywordsOf(text: string): string[] {
  const plain = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, "");
  return [...new Set((plain.match(WORD) ?? []).filter((word) => !FILLER.has(word)).map(stem))];
}

/** The index holds keyed hashes and no words, so whatever an engine leaves behind of it spells nothing out. */
export class Terms {
  readonly #secret: string;

  constructor(secret: Uint8Array) {
    this.#secret = Buffer.from(secret).toString("base64");
  }

  word(word: string): string {
    return hash("sha256", this.#secret + word).slice(0, 11);
  }

  /** The term that everything below an address carries. No word starts with a space. */
  scope(address: string): string {
    return this.word(` ${address}`);
  }

  ofAgent(address: string, text: string): string {
    const scopes = Array.from(address.matchAll(/\./g), ({ index }) => this.scope(address.slice(0, index)));
    return [...scopes, ...keywordsOf(text).map((word) => this.word(word))].join(" ");
  }
}
