import type { ClassInfo, Thing } from "../../knowledge/contract.ts";
import { RDF_TYPE } from "../../knowledge/terms.ts";
import { SORTS } from "../english/sorts.ts";
import { type Candidate, type Parse, SAME, WITHIN, type Word } from "../english/syntax.ts";
import { squash, wordsOf } from "../english/tokens.ts";
import type { Said } from "./assertion.ts";
import { kindsOf, mayBeTakenAs } from "./kinds.ts";
import type { Route } from "./routes.ts";
import type { Scene } from "./scene.ts";

const nameWords = new WeakMap<Thing, { heads: Set<string>; all: Set<string> }>();

/** The words of a thing's names: "Orly Airport" and "Dune (novel)" each say what their bearer is. */
function wordsNaming(thing: Thing, scene: Scene): { heads: Set<string>; all: Set<string> } {
  let found = nameWords.get(thing);
  if (!found) {
    const lemmas = (text: string): string[] =>
      wordsOf(text.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ")).map(
        (word) => scene.glossary.dictionary.analyse(word).nounLemma,
      );
    const heads = thing.names.flatMap((name) => {
      const [, core, qualifier = ""] = /^(.*?)(?:\((.*)\))?$/s.exec(name) as string[];
      const words = lemmas(core.split(/,| of | for /)[0]);
      return [
        ...(words.length > 1 ? words.slice(-1) : []),
        ...lemmas(qualifier),
        ...(/\bF\.?C\b/.test(core) ? ["football", "club", "team"] : []),
      ];
    });
    found = { heads: new Set(heads), all: new Set([...heads, ...thing.names.flatMap(lemmas)]) };
    nameWords.set(thing, found);
  }
  return found;
}

function classFor(
  words: readonly Word[],
  thing: Thing,
  scene: Scene,
): { info: ClassInfo; size: number; exact: boolean } | undefined {
  const { glossary } = scene;
  for (let size = words.length; size > 0; size--) {
    const named = glossary.classesNamed(words.slice(-size).map((word) => word.folded));
    const info = named.find(({ iri }) => thing.types.includes(iri)) ?? named[0];
    if (info) return { info, size, exact: true };
  }
  const { nounLemma } = words[words.length - 1];
  for (const info of thing.types.flatMap((iri) => glossary.class(iri) ?? [])) {
    const entry = glossary.dictionary.entry(
      glossary.dictionary.analyse(wordsOf(info.labels[0]).at(-1) ?? "").nounLemma,
    );
    const isHead = info.labels.some(
      (label) => !/ (of|or|in) |^(non|former|fake) /i.test(label) && wordsOf(label).at(-1) === nounLemma,
    );
    if (isHead || entry?.nounSynonyms.includes(nounLemma) || entry?.broader.includes(nounLemma))
      return { info, size: 1, exact: false };
  }
  return undefined;
}

/** What a noun says of the thing that it names: "the river Seine", "Lyon is a city". */
export function descriptionsOn(route: Route, parse: Parse, scene: Scene): Said[] {
  const { start, end: noun } = route;
  const head = noun.words.at(-1);
  if (noun.kind !== "noun" || !head) return [];
  const isSort = SORTS.has(head.nounLemma);
  const names =
    route.joints.length === 1 && route.joints[0].role === "of" && !route.joints[0].forward && noun.definite && isSort;
  if (!names && !route.joints.every((joint) => joint.role === SAME)) return [];
  if (route.stops.some((node) => node.kind === "verb")) return [];
  const refers = route.steps.some((step) => step.arc.optional);
  if (route.weight < 0.85 && !refers) return [];
  const asserted = route.folded.some((node) => node.kind === "be");
  // "The engineer is a Ben" says what the engineer is, and not what Ben is.
  if (asserted && start.indefinite) return [];
  // "Capital is Oslo" is about the capital of something.
  if (asserted && noun.id < start.id && !noun.definite && !noun.indefinite) return [];
  const isRestricted = parse.arcs.some(
    (arc) =>
      !arc.optional &&
      arc.dependent !== start &&
      arc.options.some((option) => option.head === noun && option.weight > 0.9),
  );
  // In "insulin, magazines and soap", the noun is one more thing.
  const mayBeListed = !asserted && !noun.definite && !noun.indefinite && route.steps.at(-1)?.arc.dependent === noun;
  const found: Said[] = [];
  for (const { term } of start.mention?.candidates ?? []) {
    const thing = scene.things.get(term);
    const common = {
      route,
      bearers: [[start, term]] as const,
      referents: [noun, ...route.stops].map((each) => [each, start] as const),
      absorbed: [],
      objectText: undefined,
      wording: undefined,
    };
    // "The capital" is some one thing's capital, which its being a capital does not show.
    if (noun.definite && asserted && !refers && !isRestricted) continue;
    const typed = thing && classFor(noun.words, thing, scene);
    if (typed) {
      const triple = [term, RDF_TYPE, typed.info.iri] as const;
      const expected = thing.types.includes(typed.info.iri) || undefined;
      const [force, chance] = typed.exact ? (["same", 0.999] as const) : (["implied", 0.97] as const);
      found.push({
        ...common,
        kind: "type",
        triple,
        expected,
        checks: [{ triple }],
        force,
        chance,
        explained: noun.words.slice(-typed.size),
      });
      if (typed.exact && typed.size === noun.words.length) continue;
    }
    if (noun.definite && !isSort && !refers && asserted) continue;
    const [kinds, named] = [kindsOf(term, scene), thing && wordsNaming(thing, scene)];
    const isBorneOut = (word: Word): boolean =>
      kinds.has(word.nounLemma) ||
      kinds.has(
        [...noun.words.slice(noun.words.indexOf(word), -1).map(({ folded }) => folded), head.nounLemma].join(" "),
      ) ||
      Boolean((word === head && !isSort && !refers ? named?.heads : named?.all)?.has(word.nounLemma));
    const isGranted = (word: Word): boolean =>
      !mayBeListed &&
      !thing?.types.length &&
      (!asserted || isRestricted) &&
      mayBeTakenAs(word.nounLemma, kinds, asserted && word === head, scene);
    const headHolds = typed?.exact
      ? thing?.types.includes(typed.info.iri)
      : isBorneOut(head) || isGranted(head) || (!thing && /^(name|title)$/.test(head.nounLemma));
    if (!headHolds) continue;
    const explained = noun.words.filter((word) =>
      word === head ? !typed?.exact : isBorneOut(word) || (SORTS.has(word.nounLemma) && !thing?.types.length),
    );
    if (explained.length === 0) continue;
    const triple = [term, RDF_TYPE, `"${explained.map((word) => word.folded).join(" ")}"`] as const;
    found.push({
      ...common,
      kind: "description",
      triple,
      expected: true,
      checks: [],
      force: "implied",
      chance: (asserted ? 0.97 : 0.99) * (typed || explained.every(isBorneOut) ? 1 : 0.97),
      explained,
    });
  }
  return found;
}

function qualifies(place: Candidate, written: string, named: Candidate, scene: Scene): boolean {
  if (!(scene.things.get(named.term)?.names ?? [named.label]).some((name) => name.includes(",") || name.includes("(")))
    return false;
  const parts = (scene.things.get(named.term)?.names ?? [named.label]).flatMap((name) =>
    name.split(/, | ?[()]/).slice(1),
  );
  return parts.some(
    (part) => part !== "" && (squash(part) === squash(place.label) || squash(part) === squash(written)),
  );
}

/** Two mentions of which one only helps to name the other: "Paris, in Texas" for "Paris, Texas"; "Cologne (Köln)". */
export function namingsOn(route: Route, scene: Scene): Said[] {
  const [verb] = route.stops;
  const isCalling =
    route.stops.length === 1 &&
    !verb.negated &&
    verb.words.length === 1 &&
    /^(known|called)$/.test(verb.words[0].folded) &&
    route.joints.every(({ role }) => /^(SUBJECT|OBJECT|as)$/.test(role)) &&
    squash(route.start.mention?.text ?? "") !== squash(route.end.mention?.text ?? "");
  const joint = isCalling ? { role: SAME, forward: true } : route.joints[0];
  if (
    (verb && !isCalling) ||
    route.folded.some((node) => node.negated) ||
    !(joint.role === SAME || joint.role === WITHIN || joint.role === "in" || joint.role === "of")
  )
    return [];
  const [head, other] = joint.forward ? [route.start, route.end] : [route.end, route.start];
  const found: Said[] = [];
  const written = other.mention?.text ?? "";
  for (const named of head.mention?.candidates ?? []) {
    const places = other.mention?.candidates.length
      ? other.mention.candidates
      : [{ term: "", label: written, fit: "exact" } as const];
    const place = places.find((each) =>
      joint.role === SAME ? each.term === named.term : qualifies(each, written, named, scene),
    );
    if (!place) continue;
    const triple = [named.term, RDF_TYPE, `"${written}"`] as const;
    const bearers = [[head, named.term], ...(place.term ? [[other, place.term] as const] : [])] as const;
    found.push({
      kind: "description",
      triple,
      objectText: undefined,
      expected: true,
      checks: [],
      force: "implied",
      chance: 0.97,
      route,
      wording: undefined,
      bearers,
      explained: verb?.words ?? [],
      absorbed: [],
      referents: [],
    });
  }
  return found;
}
