import { setOf } from "../../verify/english/tokens.ts";
import { headOf } from "./gaps.ts";
import { nameOf, squashed } from "./names.ts";
import type { Term } from "./terms.ts";
import type { Clause } from "./verbs.ts";
import { ATTRIBUTES } from "./words.ts";

const FIRMS = setOf("company firm business startup organization");
const FIRMS_ALONE = setOf("found headquarter incorporate employee");

/** Learns what "the bridge" and "the company" stand for, while the document has only one such thing. */
export class Descriptions {
  /** Null once a noun has a second bearer. */
  readonly #bearers = new Map<string, readonly Term[] | null>();

  #note(noun: string, name: readonly Term[]): void {
    const known = this.#bearers.get(noun);
    const isOnly =
      known === undefined || (known !== null && squashed(nameOf(known) ?? known) === squashed(nameOf(name) ?? name));
    this.#bearers.set(noun, isOnly ? name : null);
  }

  learn({ subject, verb, rest, negated }: Clause): void {
    const name = nameOf(subject);
    if (!name || negated) return;
    // "The Corran Bridge" and "Project Heron" say what they are.
    if (name.length > 1) for (const { key } of [name[0], name[name.length - 1]]) this.#note(key, name);
    const kind = verb === "be" && /^an?$/.test(rest[0]?.word ?? "") ? headOf(rest) : undefined;
    if (kind) this.#note(FIRMS.has(kind.key) ? "company" : kind.key, name);
    if (FIRMS_ALONE.has(verb)) this.#note("company", name);
  }

  /** The subject with a name in place of its description. `seen` are the names that its paragraph has used so far. */
  named(subject: readonly Term[], seen: ReadonlySet<string>): Term[] | undefined {
    const at = subject.findIndex(
      ({ word }, index) =>
        word === "the" &&
        subject[index + 1]?.analysis &&
        /^(?:'s|)$/.test(subject[index + 2] ? subject[index + 2].word || "0" : ""),
    );
    const noun = subject[at + 1];
    if (at < 0 || ATTRIBUTES.has(noun.key) || noun.analysis?.plural) return undefined;
    const name = this.#bearers.get(FIRMS.has(noun.key) ? "company" : noun.key);
    if (!name || seen.size > name.length || [...seen].some((key) => !name.some((term) => term.key === key)))
      return undefined;
    return subject.toSpliced(at, 2, ...name);
  }
}
