import type { Dictionary } from "../../verify/english/dictionary.ts";
import { setOf } from "../../verify/english/tokens.ts";
import type { Term } from "./terms.ts";
import { REGIONS, TITLES, TRADES } from "./words.ts";

const WIDE = setOf(`europe asia africa america northamerica southamerica oceania scandinavia eu uk us usa britain
  greatbritain holland`);
const NICKNAMES = setOf("bob bill dick ted ned tony liz beth betty peggy sandy drew sasha");
const PARTICLES = setOf("of de van von der la le del bin al");

/** The name that a run of terms is, with nothing else in it. */
export function nameOf(terms: readonly Term[]): Term[] | undefined {
  const name = terms.filter(({ word }, at) => !TITLES.has(word) && !(at === 0 && word === "the"));
  const isName = name.every(
    ({ proper, word }, at) => proper || (at > 0 && at < name.length - 1 && PARTICLES.has(word)),
  );
  return name.length > 0 && isName ? name : undefined;
}

function runsIn(terms: readonly Term[]): { start: number; run: Term[] }[] {
  const runs: { start: number; run: Term[] }[] = [];
  for (const [at, term] of terms.entries()) {
    if (!term.proper || TITLES.has(term.word)) continue;
    const last = runs.at(-1);
    if (last && last.start + last.run.length === at) last.run.push(term);
    else runs.push({ start: at, run: [term] });
  }
  return runs;
}

/** The names of one document, and which of them may be one thing. */
export class Names {
  readonly #dictionary: Dictionary;
  /** A surname or a firm's first word, with its full name, or null if it has several. */
  readonly #fuller = new Map<string, readonly Term[] | null>();
  /** Names written side by side, as in "Soho, London" and "Meta (Facebook)". */
  readonly #linked = new Set<string>();
  #countries: Set<string> | undefined;

  constructor(dictionary: Dictionary) {
    this.#dictionary = dictionary;
  }

  learn(terms: readonly Term[]): void {
    const runs = runsIn(terms);
    for (const [index, { start, run }] of runs.entries()) {
      const next = runs[index + 1];
      const between = next ? terms.slice(start + run.length, next.start).map(({ word }) => word) : [];
      if (
        /^(?:,|\(|(?:is )?in|(?:, |is |\( )?(?:also )?(?:known as|trading as|called|a \w+ of|part of))$/.test(
          between.join(" "),
        )
      )
        this.#linked.add([squashed(run), squashed(next.run)].sort().join());
      if (run.length !== 2 || run.some(({ text }) => !/^\p{Lu}\p{Ll}+$/u.test(text))) continue;
      const [first, last] = run;
      const isPerson =
        !this.#dictionary.analyse(first.word).known && !run.some(({ word }) => this.#dictionary.place(word));
      const short = TRADES.has(last.word)
        ? first.word
        : isPerson && terms[start - 1]?.word !== "the"
          ? last.word
          : undefined;
      const known = short && this.#fuller.get(short);
      if (short)
        this.#fuller.set(short, known === undefined || (known && squashed(known) === squashed(run)) ? run : null);
    }
  }

  /** Writes "Okafor" as "Ngozi Okafor", where the document has only one. */
  inFull(terms: readonly Term[]): Term[] {
    return terms.flatMap((term, at) => {
      const before = terms[at - 1] as Term | undefined;
      const isAlone = term.proper && !terms[at + 1]?.proper && !before?.proper && before?.word !== "the";
      return (isAlone && this.#fuller.get(term.word)) || term;
    });
  }

  /** Whether two names cannot be ways to write one. */
  differ(first: readonly Term[], second: readonly Term[]): boolean {
    const [short, long] = first.length <= second.length ? [first, second] : [second, first];
    const [one, other] = [squashed(short), squashed(long)];
    if (this.#linked.has([one, other].sort().join()) || this.#dictionary.place(one)?.aliases.includes(other))
      return false;
    const initials = long.filter(({ proper }) => proper).map(({ word }) => word[0]);
    if (initials.length > 1 && one.startsWith(initials.join(""))) return false;
    const isLike = (a: string, b: string): boolean =>
      a === b || (!/\d/.test(a + b) && (a.startsWith(b) || b.startsWith(a)));
    if (short.every(({ word }) => long.some((each) => isLike(word, each.word)))) return false;
    const mayBeShortened =
      short[0].word[0] === long[0].word[0] || NICKNAMES.has(short[0].word) || NICKNAMES.has(long[0].word);
    return !(mayBeShortened && long.length === 2 && (short.length === 1 || short[1].word === long[1].word));
  }

  /** Whether two places are of one rank, so that neither lies in the other. */
  arePeers(first: readonly Term[], second: readonly Term[]): boolean {
    const rank = this.#rankOf(first);
    return rank !== "wide" && rank === this.#rankOf(second);
  }

  #rankOf(name: readonly Term[]): string {
    const written = squashed(name);
    if (WIDE.has(written) || /(?:shire|county|valley|region|province|coast|area|district|islands?)$/.test(written))
      return "wide";
    if (REGIONS.has(written)) return "region";
    this.#countries ??= countries();
    if (this.#countries.has(written)) return "country";
    // "In French" and "in JSON" name no place.
    const isAdjective = this.#dictionary.analyse(written).adjective > 0 && !this.#dictionary.place(written);
    if (isAdjective || name.every(({ text }) => text === text.toUpperCase() || text.startsWith("`"))) return "wide";
    const last = (name.at(-1) as Term).word;
    return /^(?:hall|hotel|centre|center|room|building|house|street|road|park|campus|theatre|library)$/.test(last)
      ? last
      : "town";
  }
}

export function squashed(name: readonly Term[]): string {
  return name.map(({ word }) => word.replace("`", "")).join("");
}

function countries(): Set<string> {
  const names = new Intl.DisplayNames("en", { type: "region", fallback: "none" });
  const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
  const codes = letters.flatMap((first) => letters.map((second) => first + second));
  return new Set(codes.flatMap((code) => names.of(code)?.toLowerCase().replace(/\P{L}/gu, "") ?? []));
}
