import type { Thing, Value } from "../../knowledge/contract.ts";
import { isLiteral } from "../../knowledge/terms.ts";
import type { Dictionary } from "../english/dictionary.ts";
import { isGrammarWord } from "../english/grammar-words.ts";
import { placeNamed } from "../english/name-words.ts";
import { squash, wordsOf } from "../english/tokens.ts";
import { Memo } from "../memo.ts";
import type { Glossary } from "./glossary.ts";
import { membersOf } from "./members.ts";
import { knownOf } from "./values.ts";
import { adherentOf, coreOf, initialsOf, MAX_VARIED_LENGTH, synonymsOf, type Variant, variantsOf } from "./variants.ts";

/** A name of a thing, or a literal's text. Its variants are worked out only once a claim has one of its keys. */
export interface Alias extends Value {
  readonly name: string;
  /** It is a text that may list several things. */
  readonly lists: boolean;
  variants?: readonly Variant[];
}

export type AliasIndex = ReadonlyMap<string, readonly Alias[]>;

/** A key is so many letters from the start of a word. */
export const KEY_LENGTH = 3;
/** Relations whose text is one whole, whatever commas it has. */
const WHOLE_TEXTS = /title|motto|slogan|comment|description|abstract|summary|note|quot/i;
const OTHER_NAMES = /alternat|other|also|alias|nick|synonym/i;
const keyLists = new Memo<string, readonly string[]>();
const indexes = new WeakMap<Thing, AliasIndex>();

function keysOf(name: string, dictionary: Dictionary): readonly string[] {
  let keys = keyLists.get(name);
  if (!keys) {
    const words = wordsOf(name.slice(0, MAX_VARIED_LENGTH));
    const starts = [words.join("")];
    if (name.length <= MAX_VARIED_LENGTH) {
      const core = coreOf(name);
      const squashed = core === name ? starts[0] : squash(core);
      const places = [
        squashed,
        ...(core === name
          ? []
          : name
              .split(/, | and /)
              .slice(1)
              .map(squash)),
      ];
      starts.push(squashed, ...words.filter((word) => !isGrammarWord(word)));
      starts.push(adherentOf(squashed) ?? squashed, ...synonymsOf(core, dictionary));
      if (core.includes("World War")) starts.push("wwi", "ww1", "ww2");
      if (words.length > 2) starts.push(squash(initialsOf(core)));
      for (const place of /\p{Lu}/u.test(name) ? places : []) {
        const { aliases = [], adjectives = [] } = placeNamed(place, dictionary) ?? {};
        starts.push(...aliases, ...adjectives);
      }
    }
    keys = [...new Set(starts.map((start) => start.slice(0, KEY_LENGTH)))];
    keyLists.set(name, keys);
  }
  return keys;
}

export function aliasOf({ term, label }: Value, name = label, lists = false): Alias {
  return { term, label, name: name.replaceAll("_", " "), lists, variants: undefined };
}

export function variantsOfAlias(alias: Alias, dictionary: Dictionary): readonly Variant[] {
  if (!alias.variants) {
    const own = variantsOf(alias.name, isLiteral(alias.term), dictionary);
    alias.variants = alias.lists ? [...own, ...membersOf(alias.name, dictionary)] : own;
  }
  return alias.variants;
}

export function indexOf(aliases: readonly Alias[], dictionary: Dictionary): AliasIndex {
  const index = new Map<string, Alias[]>();
  for (const alias of aliases)
    for (const key of keysOf(alias.name, dictionary)) if (!index.get(key)?.push(alias)) index.set(key, [alias]);
  return index;
}

function mayList(property: string, glossary: Glossary): boolean {
  const label = glossary.label(property);
  return glossary.property(property)?.naming ? OTHER_NAMES.test(label) : !WHOLE_TEXTS.test(label);
}

/** The names of a thing and of all that it is linked to. Figures and dates are compared by value instead. */
export function aliasesNear(thing: Thing, glossary: Glossary): AliasIndex {
  let index = indexes.get(thing);
  if (!index) {
    const aliases = thing.names.map((name) => aliasOf(thing, name));
    const seen = new Set<string>();
    for (const { property, values } of thing.links) {
      for (const value of values) {
        const known = isLiteral(value.term) ? knownOf(value.term) : undefined;
        if (seen.has(value.term) || (known && (known.amount ?? known.period ?? known.truth) !== undefined)) continue;
        seen.add(value.term);
        const lists = known && mayList(property, glossary);
        aliases.push(aliasOf(value, value.label, lists));
      }
    }
    index = indexOf(aliases, glossary.dictionary);
    indexes.set(thing, index);
  }
  return index;
}
