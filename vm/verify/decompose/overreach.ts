// Readings that the graph bears out triple by triple, and that still say more than it does.
import type { Link } from "../../knowledge/contract.ts";
import { COMPARATIVES } from "../english/comparatives.ts";
import { standingsOf } from "../english/sorts.ts";
import { COMPOUND, OBJECT, SAME, SUBJECT } from "../english/syntax.ts";
import { setOf } from "../english/tokens.ts";
import { cuesFor } from "./anchor.ts";
import type { Said } from "./assertion.ts";
import { valueNode } from "./assertion.ts";
import { endedIn, mixesTimes } from "./endings.ts";
import { isGendered, misgendered } from "./genders.ts";
import type { Reading } from "./grammar-reader.ts";
import { kindsOf, locates } from "./kinds.ts";
import type { Step } from "./routes.ts";
import type { Scene } from "./scene.ts";

/** Verbs for what is done once and then stays so. */
export const ACTS = setOf("found create write direct build debut discover invent design compose paint manufacture");
const BEGINNINGS = /^(found|establish|open|start|begin|launch|form|live|move)$/;
const HEADCOUNTS = /population|employee|student|staff|member|capacity|children/;
const WORKS = ["film", "book", "album", "song"];

/** Whether a figure said of several subjects may be their sum. */
export function mayBeSum(said: Said, { items, parse }: Reading): boolean {
  const { mention } = valueNode(said);
  if (!mention?.quantity || mention.when || items.some(({ folded }) => folded === "each" || folded === "both"))
    return false;
  return said.route.steps.some(
    ({ arc, option }) =>
      (arc.options[option].role === SUBJECT ||
        (arc.options[option].role === "of" && arc.dependent.mention !== mention)) &&
      (arc.options[option].beside || parse.arcs.some(({ options }) => options.some(({ beside }) => beside === arc))),
  );
}

/** "€39 cheaper" is a difference. */
export function isDifference(said: Said, { items }: Reading): boolean {
  const { mention } = valueNode(said);
  return Boolean(mention?.quantity && !mention.when && COMPARATIVES.has(items[items.indexOf(mention) + 1]?.folded));
}

/** "Launched 44 times in 1994" gives one verb to a count and to a date. */
function isPartOfCount(said: Said, { chosen }: Reading): boolean {
  const { mention } = valueNode(said);
  if (!mention?.quantity || mention.when) return false;
  const verbs = said.route.stops.flatMap(({ kind, words }) => (kind === "verb" ? words : []));
  return chosen.some(
    (other) =>
      other.triple[1] !== said.triple[1] &&
      !(valueNode(other).mention?.quantity && !valueNode(other).mention?.when) &&
      valueNode(other).id > valueNode(said).id &&
      verbs.some(
        (verb) =>
          other.wording && other.explained.includes(verb) && cuesFor(verb, other.wording, other.explained).length > 0,
      ),
  );
}

/** "A narrator in the film" is that film's narrator, and not one who narrates another and is in this one. */
function misplacedRole(said: Said, { chosen }: Reading, scene: Scene): string | undefined {
  if (
    said.kind !== "edge" ||
    said.explained.length > 0 ||
    !said.route.joints.some(({ role }) => role === "in" || role === "by")
  )
    return undefined;
  if (locates(said.triple[1], scene)) return undefined;
  // Her "husband in the film" is a part that he plays.
  const kin = said.route.stops.flatMap(({ words }) => words).find(({ nounLemma }) => isGendered(nounLemma));
  if (kin && said.route.joints.some(({ role }) => role === "in")) return kin.text;
  for (const { kind, triple, explained, route } of chosen) {
    const noun =
      kind === "description" &&
      (said.route.stops.includes(route.end) || route.folded.some((node) => said.route.folded.includes(node)))
        ? explained.at(-1)
        : undefined;
    const other = said.triple[said.triple[0] === triple[0] ? 2 : 0];
    const isRole = ({ property, incoming, values }: Link): boolean =>
      incoming &&
      scene.glossary.wordings(property)[0]?.head.words[0] === noun?.nounLemma &&
      !values.some(({ term }) => term === other);
    if (
      noun &&
      scene.glossary.dictionary.entry(noun.nounLemma)?.person &&
      scene.things.get(triple[0])?.links.some(isRole)
    )
      return noun.text;
  }
  return undefined;
}

/** In "distributed the film in Spain", it is not the film that is in Spain. */
function isPlaceOfVerb({ kind, route, explained, bearers }: Said, { parse }: Reading, scene: Scene): boolean {
  if (kind !== "edge" || explained.length > 0 || route.steps.length !== 1 || route.joints[0].role !== "in")
    return false;
  const isObject = parse.arcs.some(
    ({ dependent, options }) =>
      dependent === route.start && options[0]?.role === OBJECT && options[0].head.kind === "verb",
  );
  const kinds = kindsOf(bearers.find(([node]) => node === route.start)?.[1] ?? "", scene);
  const isRoleIn = /^(star|feature|include)$/.test(parse.nodes[route.start.id - 1]?.words[0]?.verbLemma ?? "");
  return isObject && !isRoleIn && ["person", ...WORKS].some((noun) => kinds.has(noun));
}

/** The verb that a "with" on the route follows, with no comma between. */
function verbBeforeWith({ route }: Said, { items }: Reading): string | undefined {
  const step = route.steps.find(({ arc, option }) => arc.options[option].role === "with");
  const verb = step?.arc.options.find(({ head }) => head.kind === "verb")?.head;
  if (!step || !verb || route.stops.includes(verb)) return undefined;
  const from = items.indexOf(verb.words[verb.words.length - 1]);
  const to = items.findIndex(({ folded }, i) => i > from && folded === "with");
  return items.slice(from, to).some(({ folded }) => folded === ",") ? undefined : verb.words.at(-1)?.verbLemma;
}

/** "Founded with 40 employees" is not how many it has now, and "wrote it with Ada" is not to write a film that Ada is in. */
function isCompanyOfVerb(said: Said, reading: Reading, scene: Scene): boolean {
  const verb = verbBeforeWith(said, reading);
  if (!verb) return false;
  if (said.kind === "value") return BEGINNINGS.test(verb) && HEADCOUNTS.test(said.wording?.name ?? "");
  const value = said.bearers.find(([node]) => node === said.route.end)?.[1] ?? "";
  const isActive = reading.parse.nodes.some(({ words, passive }) => words.at(-1)?.verbLemma === verb && !passive);
  const isPartner = ["person", "company"].some((noun) => kindsOf(value, scene).has(noun));
  return ACTS.has(verb) && isActive && isPartner && !said.explained.some(({ form }) => form === "ing");
}

/** "Flows through Seaby for 140 km" says one thing, and not a course and a length. */
function isFigureOfOtherRelation(said: Said, { chosen }: Reading): boolean {
  if (said.kind !== "value" || said.force !== "implied" || said.explained.length !== 1) return false;
  const name = said.wording?.name.split(" ") ?? [];
  return chosen.some(
    ({ kind, explained, route, wording }) =>
      kind === "edge" &&
      explained.length === 1 &&
      explained[0] === said.explained[0] &&
      route.joints.some(({ role }) => /^(from|through|to|across|along)$/.test(role)) &&
      !name.some((word) => wording?.name.includes(word)),
  );
}

/** In "jazz is an Ada singer", it is jazz that is said to be of a kind, and not Ada. */
function isHolderAsKind({ route, bearers }: Said): boolean {
  const [holder] = bearers[0];
  return (
    Boolean(holder.indefinite) &&
    route.joints.every(({ role }) => role === SAME || role === COMPOUND) &&
    route.steps.some(({ arc, option }) => arc.dependent === holder && arc.options[option].role === OBJECT)
  );
}

/** In "works with the jazz band Orm", it is Orm that plays jazz. A place's modifier holds of what is in it too. */
function isOthersModifier(said: Said, { chosen }: Reading): boolean {
  const [value, { steps }] = [valueNode(said), said.route];
  const step = steps.find(({ arc, option }) => arc.dependent === value && arc.options[option].role === COMPOUND);
  const noun = step?.arc.options[step.option].head;
  if (!noun || standingsOf(noun.words.at(-1)?.nounLemma ?? "").some(({ realm }) => realm === "place")) return false;
  const isHad = said.route.stops.some(({ kind }) => kind === "verb");
  return (
    isHad &&
    chosen.some(({ referents, bearers }) =>
      referents.some(
        ([each, name]) =>
          each === noun &&
          name !== value &&
          bearers.some(([node, term]) => node === name && term !== said.triple[0] && term !== said.triple[2]),
      ),
    )
  );
}

/** To be "in Swedish" is not to be in Sweden. */
function isLanguageForCountry(said: Said): boolean {
  const value = valueNode(said);
  const followsIn = ({ arc, option }: Step): boolean =>
    arc.dependent === value && arc.options[option].role === "in" && arc.options[option].head.id < value.id;
  return (
    value.mention?.candidates.find(({ term }) => term === said.triple[2])?.fit === "adjective" &&
    !/language/.test(said.wording?.name ?? "") &&
    (said.route.steps.some(followsIn) || said.route.stops.some(({ words }) => words[0]?.nounLemma === "language"))
  );
}

/** A story "takes place" in its setting, and not where it was made. */
function isSetting({ triple, explained, route }: Said, { items }: Reading, scene: Scene): boolean {
  const happens = items.some(({ folded }, i) => /^takes?$/.test(folded) && items[i + 1]?.folded === "place");
  const isBare = explained.length === 0 && route.joints.some(({ role }) => role === "in");
  return happens && isBare && WORKS.some((noun) => kindsOf(triple[0], scene).has(noun));
}

/** Why a reading says more than its triples, if it does. */
export function overreachIn(reading: Reading, scene: Scene): string | undefined {
  for (const said of reading.chosen) {
    const word = said.expected ? misgendered(said, scene) : undefined;
    if (word) return `The graph gives another gender than "${word}" says.`;
    if (!said.expected || !said.wording) continue;
    const value = valueNode(said).mention;
    if (isDifference(said, reading)) return `"${value?.text}" is a difference, and differences are not checked.`;
    const isTotal =
      said.explained.some(({ folded }) => /^(total|overall)$/.test(folded)) && !/total/.test(said.wording.name);
    if ((isTotal || /^(less|atMost|between)$/.test(value?.quantity?.bound ?? "")) && mayBeSum(said, reading))
      return `"${value?.text}" may be said of them together. Say "each".`;
    if (isPartOfCount(said, reading))
      return `The graph gives "${value?.text}" for the whole, and not for a time or place.`;
    if (isFigureOfOtherRelation(said, reading) || isCompanyOfVerb(said, reading, scene))
      return `The graph gives "${value?.text}" by itself, and not as a part of what the verb says.`;
    if (
      isOthersModifier(said, reading) ||
      isLanguageForCountry(said) ||
      isSetting(said, reading, scene) ||
      mixesTimes(said, reading)
    )
      return `The graph has "${value?.text}" for ${scene.label(said.triple[0])}, but not in the sense of these words.`;
    if (isHolderAsKind(said))
      return `The graph says this of ${scene.label(said.triple[0])}, and not the other way round.`;
    const role = misplacedRole(said, reading, scene);
    if (role) return `The graph has that "${role}" for something else.`;
    if (isPlaceOfVerb(said, reading, scene))
      return `The graph does not say that this happened in ${said.route.end.mention?.text}.`;
    const ongoing = said.route.stops.find(
      ({ isOngoing, words }) => isOngoing && ACTS.has(words.at(-1)?.verbLemma ?? ""),
    );
    if (ongoing) return `The graph does not say that "${ongoing.words.at(-1)?.text}" is under way.`;
    const ended = endedIn(said, reading, scene);
    if (ended) return `The graph gives an end for ${scene.label(ended)}, so this is not shown to hold now.`;
  }
  return undefined;
}
