import { SORTS } from "./sorts.ts";
import { type Arc, COMPOUND, DESCRIBED, type Node, OBJECT, SAME, SUBJECT } from "./syntax.ts";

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
    const bearer = node.indefinite && node.mention ? bearerOf(node, arcs) : undefined;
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
