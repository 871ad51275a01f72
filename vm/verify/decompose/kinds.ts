import type { Thing } from "../../knowledge/contract.ts";
import type { Term } from "../../knowledge/terms.ts";
import { type Realm, SORTS, type Standing, standingsOf } from "../english/sorts.ts";
import { WITHIN } from "../english/syntax.ts";
import type { Scene } from "./scene.ts";

/** Realms whose members stand in for each other: a firm can be an author, and a ground can be given as a town. */
const AKIN: readonly (readonly Realm[])[] = [
  ["person", "organization"],
  ["place", "structure"],
];

/** Relations between two things of one kind. */
const PEERS =
  /neighbo|border|adjacent|twin|rival|competitor|successor|predecessor|preceded|followed|sequel|replace|subsidiary|parent ?company/i;

/** The nouns that the graph shows to be true of a thing or a text. */
export function kindsOf(term: Term, scene: Scene): ReadonlySet<string> {
  const thing = scene.things.get(term);
  if (thing) return scene.glossary.kindsOf(thing);
  const properties = [...scene.things.keys()].flatMap((holder) => scene.properties(holder, term));
  return new Set(
    properties.flatMap((property) => scene.glossary.wordings(property).flatMap((wording) => [...wording.objectKinds])),
  );
}

const shownBy = new WeakMap<ReadonlySet<string>, Standing[]>();

function standingsIn(kinds: ReadonlySet<string>): readonly Standing[] {
  let shown = shownBy.get(kinds);
  if (!shown) {
    shown = [...kinds].flatMap(standingsOf);
    shownBy.set(kinds, shown);
  }
  return shown;
}

function areAkin(first: Realm, second: Realm): boolean {
  return first === second || AKIN.some((realms) => realms.includes(first) && realms.includes(second));
}

/** Whether a plain sort, such as "city", may pass for a thing that has no class: nothing known of it speaks against. */
export function mayBeTakenAs(noun: string, kinds: ReadonlySet<string>, needsSupport: boolean, scene: Scene): boolean {
  if (!SORTS.has(noun)) return false;
  const [own, shown] = [standingsOf(noun), standingsIn(kinds)];
  // A "successor" or an "owner" may be a person, but does not rule out anything else.
  const mayBePerson = (): boolean => [...kinds].some((kind) => scene.glossary.dictionary.entry(kind)?.person);
  if (own.length === 0 || shown.length === 0)
    return !needsSupport || (own.some(({ realm }) => areAkin(realm, "person")) && mayBePerson());
  return own.some(({ realm, group }) => {
    const near = shown.filter((each) => areAkin(each.realm, realm));
    const rivals = near.filter((each) => each.realm === realm && each.group > 0 && each.isFirst);
    return near.length > 0 && (group === 0 || rivals.length === 0 || rivals.some((each) => each.group === group));
  });
}

/** Whether the graph shows a thing to be of another realm than any that these nouns belong to. */
export function cannotBe(term: Term, nouns: ReadonlySet<string>, scene: Scene): boolean {
  const [wanted, shown] = [nouns, kindsOf(term, scene)].map(standingsIn);
  return (
    wanted.length > 0 && shown.length > 0 && !shown.some((own) => wanted.some(({ realm }) => areAkin(realm, own.realm)))
  );
}

/** Whether the graph shows a thing to be something that "he" or "she" is not said of. */
export function isNoPerson(term: Term, scene: Scene): boolean {
  const shown = standingsIn(kindsOf(term, scene));
  return shown.length > 0 && shown.every(({ realm }) => realm !== "person");
}

/** Whether two things share a class, or with no classes, most of their relations. */
export function areAlike(first: Term, second: Term, scene: Scene): boolean {
  const [one, other] = [scene.things.get(first), scene.things.get(second)];
  if (!one || !other) return false;
  if (one.types.length > 0 && other.types.length > 0) return sameKind(one, other);
  const telling = one.links.filter(
    ({ property, incoming }) => !incoming && !scene.glossary.property(property)?.naming && !locates(property, scene),
  );
  const shared = telling.filter(({ property }) => scene.values(second, property).length > 0);
  return shared.length > 1 && shared.length * 2 > telling.length;
}

export function arePeers(first: Term, second: Term, scene: Scene): boolean {
  return scene.ties(first, second).some((label) => PEERS.test(label));
}

export function sameKind(first: Thing, second: Thing): boolean {
  return first.types.length === second.types.length && first.types.every((iri) => second.types.includes(iri));
}

/** Whether a relation says where its holder is. */
export function locates(property: string, scene: Scene): boolean {
  return scene.glossary
    .wordings(property)
    .some(({ cues }) => cues.get("")?.some((cue) => cue.subjectFirst && cue.links?.includes(WITHIN)));
}
