import type { Term } from "../../knowledge/terms.ts";
import { type Attachment, COMPOUND, type Node, SAME } from "../english/syntax.ts";
import { isCapitalised } from "../english/tokens.ts";
import type { Said } from "./assertion.ts";
import { suits } from "./doubts.ts";
import { hasGender } from "./genders.ts";
import type { Reading } from "./grammar-reader.ts";
import { areAlike, arePeers, cannotBe, isNoPerson, kindsOf, locates } from "./kinds.ts";
import { isAgentNoun } from "./relation-name.ts";
import type { Step } from "./routes.ts";
import type { Scene } from "./scene.ts";

const PERSONAL = /^(he|she|his|her)$/;

/** The graph has the edge or, if it is one of place, has another such edge or names the one place after the other. */
function isAlsoTrue(subject: Term, property: string, object: Term, scene: Scene): boolean {
  const properties = scene.properties(subject, object);
  if (properties.includes(property) || !locates(property, scene)) return properties.includes(property);
  const qualifiers = scene.things.get(subject)?.names.flatMap((name) => name.split(", ").slice(1));
  return properties.some((other) => locates(other, scene)) || Boolean(qualifiers?.includes(scene.label(object)));
}

function passesOver({ arc, option }: Step): boolean {
  const { role, beside } = arc.options[option];
  const { kind, pronoun = "" } = arc.dependent;
  // Nothing tells "he" from "she" if the graph gives no gender.
  if (PERSONAL.test(pronoun) && role === SAME) return true;
  return option > 0 && !beside && (role === SAME ? kind !== "mention" : role === "with" && kind === "noun");
}

/** In "Ada is a lawyer who ...", the lawyer is Ada. */
function isPredicateOf(term: Term, node: Node, { chosen }: Reading): boolean {
  return chosen.some(
    ({ route, triple }) =>
      triple[0] === term &&
      (route.start === node || route.end === node) &&
      route.joints.every(({ role }) => role === SAME || role === COMPOUND),
  );
}

function isFirstPronoun(pointer: Node, { parse }: Reading): boolean {
  return !parse.nodes.slice(0, pointer.id).some(({ pronoun = "" }) => PERSONAL.test(pronoun));
}

/** The name that a pointer or a noun stands for in this reading, or else the node itself. */
function nameFor(node: Node, reading: Reading): Node {
  if (node.mention) return node;
  for (const { route, referents } of reading.chosen) {
    const named = referents.find(([noun]) => noun === node)?.[1];
    if (named) return named;
    const step = route.steps.find(
      ({ arc, option }) => node.kind === "pointer" && arc.dependent === node && arc.options[option].role === SAME,
    );
    if (step) return nameFor(step.arc.options[step.option].head, reading);
  }
  return node;
}

function rivalAt(step: Step, said: Said, reading: Reading, scene: Scene): Term | undefined {
  const bearers = new Map(reading.chosen.flatMap((each) => each.bearers));
  const { start, end } = said.route;
  const [head, other] = step.node === step.arc.dependent ? [start, end] : [end, start];
  const term = said.bearers.find(([node]) => node === head)?.[1];
  if (term === undefined) return undefined;
  // Another thing that is said through the same pronoun may rule the nearer one out.
  const shared = reading.chosen.filter((each) => each.wording && each.route.steps.some(({ arc }) => arc === step.arc));
  const isRuledOut = (candidate: Term): boolean =>
    shared.some(
      ({ wording, triple, force }) =>
        force !== "implied" &&
        cannotBe(candidate, (triple[0] === term ? wording?.subjectKinds : wording?.objectKinds) ?? new Set(), scene),
    );
  // A table's cell that names a supplier is a text, and yet more may be said of it.
  const isParty = (text: Term): boolean => [...kindsOf(text, scene)].some(isAgentNoun);
  const isPassed = (node: Node): boolean =>
    step.arc.options.slice(0, step.option).some((each) => nameFor(each.head, reading) === node);
  const mayBeMeant = (candidate: Term, nearer: Node, isSkipped: boolean): boolean =>
    shared.every(({ triple }) => suits(candidate, triple[1], triple[0] !== term, scene)) ||
    (isSkipped
      ? isCapitalised(nearer.mention?.text ?? "") &&
        (scene.things.has(candidate) || isParty(candidate)) &&
        !isRuledOut(candidate)
      : (!step.arc.optional && areAlike(candidate, term, scene)) ||
        (isPassed(nearer) && arePeers(candidate, term, scene)));
  // "The country" is not the nearer city.
  const isDescribed = (nearer: Node): boolean =>
    !step.arc.optional ||
    step.arc.dependent.kind !== "noun" ||
    reading.offered.some(
      ({ route, wording }) => !wording && route.start === nearer && route.end === step.arc.dependent,
    );
  const [subject, property, object] = said.triple;
  const isPersonal = PERSONAL.test(step.arc.dependent.pronoun ?? "");
  const isNearer = ({ head: each }: Attachment, index: number): boolean =>
    index < step.option || (isPersonal && each.id > head.id && !hasGender(term, scene));
  // "He" is the subject before it is anyone else. Of a couple, only an earlier "he" or "his" tells which.
  const isLikelierPerson = (candidate: Term, node: Node): boolean =>
    node.id < head.id
      ? kindsOf(candidate, scene).has("person") && !hasGender(term, scene)
      : scene.ties(candidate, term).some((label) => /spouse|married/i.test(label)) &&
        isFirstPronoun(step.arc.dependent, reading);
  for (const { head: place, remote } of step.arc.options.filter(isNearer)) {
    const nearer = nameFor(place, reading);
    if (nearer === other || !isDescribed(nearer) || isPredicateOf(term, nearer, reading)) continue;
    const isSkipped = Boolean(step.arc.options[step.option].remote) && !remote && nearer === place;
    const meant = bearers.get(nearer);
    const candidates = meant ? [meant] : (nearer.mention?.candidates ?? []).map((each) => each.term);
    const rival = candidates.find(
      (candidate) =>
        candidate !== term &&
        !(isPersonal && isNoPerson(candidate, scene)) &&
        (mayBeMeant(candidate, nearer, isSkipped) || (isPersonal && isLikelierPerson(candidate, nearer))),
    );
    if (!rival) continue;
    const holds =
      subject === term ? isAlsoTrue(rival, property, object, scene) : isAlsoTrue(subject, property, rival, scene);
    if (!holds) return rival;
  }
  return undefined;
}

/** A nearer antecedent that a pronoun or an unsaid subject more naturally has, and of which the words are not true. */
export function rivalAntecedent(reading: Reading, scene: Scene): { said: Said; rival: Term } | undefined {
  for (const said of reading.chosen) {
    for (const step of said.wording && said.expected ? said.route.steps : []) {
      const rival = passesOver(step) && rivalAt(step, said, reading, scene);
      if (rival) return { said, rival };
    }
  }
  return undefined;
}
