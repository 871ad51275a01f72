import { SORTS } from "./sorts.ts";
import { type Arc, COMPOUND, DESCRIBED, type Node, OBJECT, OWNER, SAME, SUBJECT } from "./syntax.ts";
import type { Tree } from "./tree.ts";

/** What a name that follows "a" is said of: Ada, for "lawyer" in "Ada is a lawyer" and in "Ada, a lawyer". */
function bearerOf(predicate: Node, arcs: readonly Arc[]): Node | undefined {
  for (const { dependent, options, optional } of arcs) {
    const { head, role } = options[0] ?? {};
    if (optional || !head) continue;
    if (dependent === predicate && role === OBJECT && head.kind === "be" && !head.negated) {
      const subjects = arcs.filter((arc) => arc.options[0]?.head === head && arc.options[0].role === SUBJECT);
      return subjects.length === 1 ? subjects[0].dependent : undefined;
    }
    if (role === SAME && dependent === predicate) return head;
    if ((role === SAME || role === DESCRIBED) && head === predicate && dependent.mention) return dependent;
  }
  return undefined;
}

/**
 * A common noun may be a name in the graph, where every route ends. So what describes it in "is a 1968 horror film by
 * Ada" may also attach to the thing that it is said of. A historian "of France" is not himself of France.
 */
export function shareWithBearers(nodes: readonly Node[], arcs: readonly Arc[]): void {
  for (const node of nodes) {
    const bearer = node.mention && node.indefinite ? bearerOf(node, arcs) : undefined;
    if (!bearer) continue;
    const isSort = SORTS.has(node.mention?.text.replace(/^.* /, "") ?? "");
    for (const { dependent, options } of arcs) {
      const own = options.find(({ head, beside }) => head === node && !beside);
      if (!own || dependent === bearer || (own.role === "of" && !isSort)) continue;
      const isDescribing = own.role === COMPOUND || /^[a-z]/.test(own.role) || dependent.kind === "pointer";
      if (isDescribing && !options.some(({ head, role }) => head === bearer && role === own.role))
        options.push({ head: bearer, role: own.role, weight: own.weight * 0.95 });
    }
  }
}

/** In "Oslo is the capital and Norwegian the language of Norway", the capital is Norway's too. */
export function shareOwners(tree: Tree): void {
  for (const { dependent, options, optional } of tree.arcs.slice()) {
    const { head, role } = options[0] ?? {};
    if (optional || !dependent.mention || (role !== "of" && role !== "in") || !head.definite) continue;
    const earlier = tree.nodes.findLast((node) => node.id < head.id && node.definite && node.words.length > 0);
    const hasOwner = tree.arcs.some(
      (arc) => !arc.optional && arc.options[0]?.head === earlier && arc.options[0]?.role !== SAME,
    );
    if (earlier?.sentence === head.sentence && !hasOwner)
      tree.link(earlier, OWNER, tree.pointer([dependent], true), true);
  }
}

/** In "Spanish is spoken and the euro is used in Spain", it is spoken there too. */
export function sharePlaces(tree: Tree): void {
  for (const verb of tree.nodes.filter(({ kind, passive }) => kind === "verb" && passive)) {
    if (tree.arcs.some(({ options }) => options.some(({ head, role }) => head === verb && role !== SUBJECT))) continue;
    const place = tree.arcs.find(
      ({ dependent, options }) =>
        dependent.id > verb.id &&
        dependent.sentence === verb.sentence &&
        dependent.mention &&
        options[0]?.role === "in",
    );
    if (place) tree.link(verb, "in", tree.pointer([place.dependent], true), true);
  }
}
