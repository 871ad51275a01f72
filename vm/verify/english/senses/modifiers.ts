import { setOf } from "../tokens.ts";
import { ALIKE } from "./alike.ts";

export function modifiersLike(word: string): string[] {
  const adverb = word.replace(/ic$/, "ical").concat("ly");
  return [...ALIKE.flatMap((group) => (group.includes(word) ? group : [])), adverb].filter((other) => other !== word);
}

const PICKING_WORDS = setOf("head chief lead leading senior latest recent left right permanent native famous top");
/** Whoever has the "most titles" may hold none now. */
const TALLIED_HEADS = setOf("champion championship title win winner cap goal appearance point medal award");
const ORDERING_WORDS = setOf("first last original");
const LASTING_HEADS = setOf(
  "appearance appear language ascent ascend publisher publish author artist creator release air",
);

/** Whether a modifier only picks some of a relation's things. A head coach is a coach; a first owner may be none now. */
export function onlyPicks(modifier: string, head: string): boolean {
  if (modifier === "most") return !TALLIED_HEADS.has(head);
  return PICKING_WORDS.has(modifier) || (ORDERING_WORDS.has(modifier) && LASTING_HEADS.has(head));
}

/** Modifiers of a figure that make it another figure: home goals are not all goals. */
export const PARTIAL_WORDS = setOf("major notable significant key largest full home academic");

/** Modifiers after which the head alone may be untrue: a vice president is no president. */
export const DISPLACING_WORDS = setOf(`vice deputy assistant associate acting interim step half grand great co sub
  super fake pseudo false non anti no not un proposed planned alleged expected potential possible candidate honorary
  shadow future next old prior preceding following rival opposing opposite enemy youth junior reserve backup spare
  alternate alternative other sister twin similar target source draft trial test sample default preferred desired
  missing secondary second third fictional nearest neighboring foreign away outer external`);

/** Nouns that end a name and only say who does the thing before them: a "design company" designs. */
export const DOER_WORDS = setOf("company organization firm person body agency authority institution studio house");

/** Nouns that end a name and only say that it is where the thing before them happens: a "filming location". */
export const WHERE_WORDS = setOf("place location site city town country venue plant factory");

/** Nouns that end a name and only say that the thing before them is measured: a "melting point". */
export const GAUGE_WORDS = setOf("point content level figure method mode");

/** Nouns that say the whole relation, whatever sort follows them: a "hub airport" is a hub. */
export const ROLE_WORDS = setOf("hub location source mouth host destination headquarters owner partner sponsor base");
