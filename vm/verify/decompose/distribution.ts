import { type Arc, type Item, SAME, SUBJECT } from "../english/syntax.ts";
import type { Said } from "./assertion.ts";
import { identityOf, type Need } from "./cover.ts";

function usesArc(said: Said, arc: Arc): boolean {
  return said.route.steps.some((step) => step.arc === arc);
}

/** For each arc of a list that some assertion passes through, the arcs of all its members. */
function listsIn(chosen: readonly Said[]): Map<Arc, Set<Arc>> {
  const lists = new Map<Arc, Set<Arc>>();
  const steps = chosen.flatMap((said) => said.route.steps);
  for (const { arc, option } of steps) {
    const first = arc.options[option].beside;
    const firstRole = first && steps.find((step) => step.arc === first);
    if (!first || (firstRole && first.options[firstRole.option].head !== arc.options[option].head)) continue;
    const list = (lists.get(first) ?? new Set([first])).add(arc);
    for (const member of list) lists.set(member, list);
  }
  return lists;
}

/** Whether a pronoun or a relative clause is about all of a list: "they", "who were born", "both born". */
function isOfAll({ route }: Said, { dependent }: Arc, items: readonly Item[]): boolean {
  if (dependent.isPlural || /^(they|their|them)$/.test(dependent.pronoun ?? "")) return true;
  if (dependent.kind === "noun") return Boolean(dependent.definite && dependent.words.at(-1)?.plural);
  const at = items.indexOf(route.stops[0]?.words[0]);
  return items.slice(Math.max(0, at - 3), Math.max(0, at)).some(({ folded }) => folded === "both" || folded === "each");
}

/** "A and B border C and D" says four things. Adds the pairs that the cover could do without. */
export function distribute(
  chosen: readonly Said[],
  offered: readonly Said[],
  items: readonly Item[],
): { all: Said[]; missing: Need[] } {
  const lists = listsIn(chosen);
  const all = [...chosen];
  const missing: Need[] = [];
  const bearerFits = (other: Said): boolean =>
    other.bearers.every(([node, term]) =>
      all.every((each) => each.bearers.every(([n, t]) => n !== node || identityOf(t) === identityOf(term))),
    );
  const demand = (sibling: Arc, isWanted: (other: Said) => boolean): void => {
    if (all.some(isWanted)) return;
    const options = offered.filter((other) => isWanted(other) && bearerFits(other));
    const found = options.find((other) => other.expected) ?? options[0];
    if (found) all.push(found);
    else missing.push(sibling);
  };
  for (const said of lists.size > 0 ? all : []) {
    const { start, end, steps } = said.route;
    for (const [index, { arc, option }] of steps.entries()) {
      const antecedent =
        !arc.dependent.mention && arc.options[option].role === SAME ? arc.options[option].head : undefined;
      const members =
        antecedent && isOfAll(said, arc, items)
          ? [...lists].find(([each]) => each.dependent === antecedent)?.[1]
          : undefined;
      for (const { dependent } of members ?? [])
        if (dependent.mention && dependent !== antecedent)
          demand(
            arc,
            (other) =>
              Boolean(other.wording) === Boolean(said.wording) &&
              other.route.steps.some((step) => step.arc === arc && arc.options[step.option].head === dependent) &&
              said.explained.every((word) => other.explained.includes(word)),
          );
      if ((arc.dependent !== start && arc.dependent !== end) || (said.kind === "description" && end.mention)) continue;
      const { head, role } = arc.options[option];
      const rest = steps.filter((_, i) => i !== index);
      for (const sibling of lists.get(arc) ?? []) {
        if (sibling === arc || !sibling.dependent.mention) continue;
        const isOfSibling = (other: Said): boolean =>
          other.route.steps.some((step) => step.arc === sibling && sibling.options[step.option].head === head);
        if (end.mention)
          demand(sibling, (other) => isOfSibling(other) && rest.every((step) => usesArc(other, step.arc)));
        // In "A and B are cities in France", each is a city.
        for (const word of role === SUBJECT ? said.explained : [])
          demand(sibling, (other) => isOfSibling(other) && other.explained.includes(word));
      }
    }
  }
  return { all, missing };
}
