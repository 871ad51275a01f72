import type { Term } from "../../knowledge/terms.ts";
import type { Node } from "../english/syntax.ts";
import { setOf } from "../english/tokens.ts";
import type { Said } from "./assertion.ts";
import type { Scene } from "./scene.ts";

const GENDERED = {
  male: setOf("mr sir he him his man son father husband brother uncle nephew grandson grandfather king"),
  female: setOf("mrs ms miss she her woman daughter mother wife sister aunt niece granddaughter grandmother queen"),
};

export function isGendered(word: string): boolean {
  return GENDERED.male.has(word) || GENDERED.female.has(word);
}

/** The words that the graph's gender for a thing rules out. */
function wordsAgainst(term: Term | undefined, scene: Scene): ReadonlySet<string> | undefined {
  const link = scene.things
    .get(term ?? "")
    ?.links.find(({ property, incoming }) => !incoming && /\b(gender|sex)\b/i.test(scene.glossary.label(property)));
  const gender = link?.values[0].label.toLowerCase() ?? "";
  return /^(m|male|man)$/.test(gender)
    ? GENDERED.female
    : /^(f|female|woman)$/.test(gender)
      ? GENDERED.male
      : undefined;
}

export function hasGender(term: Term, scene: Scene): boolean {
  return wordsAgainst(term, scene) !== undefined;
}

export function misgendered({ route, bearers, referents }: Said, scene: Scene): string | undefined {
  const pronouns = route.steps.flatMap(({ arc, option }): [string, Node][] =>
    arc.dependent.pronoun && arc.options[option].head.mention
      ? [[arc.dependent.pronoun, arc.options[option].head]]
      : [],
  );
  const nouns = referents.map(([noun, mention]): [string, Node] => [noun.words.at(-1)?.nounLemma ?? "", mention]);
  const titles = bearers.flatMap(([node, term]): [string, Node][] => {
    const title = /^(mrs?|ms|miss|sir)\b/i.exec(node.mention?.text ?? "")?.[0];
    return title && !scene.label(term).startsWith(title) ? [[title.toLowerCase(), node]] : [];
  });
  return [...pronouns, ...nouns, ...titles].find(
    ([word, node]) => isGendered(word) && wordsAgainst(bearers.find(([each]) => each === node)?.[1], scene)?.has(word),
  )?.[0];
}
