import type { Handler } from "../command.ts";
import { print, printJson } from "./session.ts";
import { common, decide, exitCode, explanation, headline } from "./verdict.ts";

interface Placed {
  readonly iri: string;
  readonly equivalents: readonly string[];
  /** Direct superclasses, with their equivalents. */
  readonly parents: readonly string[];
}

interface Taxonomy {
  readonly classes: readonly Placed[];
  readonly unsatisfiable: readonly string[];
  readonly universal: readonly string[];
}

const short = (iri: string) => /[^/#]+(?=[/#]*$)/.exec(iri)?.[0] ?? iri;

/** A class with several parents is shown under each, and its own subclasses under the first. */
function tree(classes: readonly Placed[]): string[] {
  const leaders = classes.filter(({ iri, equivalents }) => equivalents.every((other) => other > iri));
  const children = new Map<string, Placed[]>();
  for (const placed of leaders) {
    for (const parent of placed.parents.length > 0 ? placed.parents : [""]) {
      if (!children.get(parent)?.push(placed)) children.set(parent, [placed]);
    }
  }
  const below = (iri: string, depth: number) =>
    (children.get(iri) ?? []).map((placed) => ({ placed, depth })).reverse();
  const [lines, shown, pending] = [[] as string[], new Set<string>(), below("", 0)];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { iri, equivalents } = next.placed;
    const isRepeat = shown.has(iri) && children.has(iri);
    lines.push(`${"  ".repeat(next.depth)}${[iri, ...equivalents].map(short).join(" = ")}${isRepeat ? " …" : ""}`);
    if (!isRepeat) for (const child of below(iri, next.depth + 1)) pending.push(child);
    shown.add(iri);
  }
  return lines;
}

export const classify: Handler = async (_operands, options) => {
  const verdict = await decide<Taxonomy>("classify", options, (options.mode as string | undefined) ?? "complete");
  const { classes = [], unsatisfiable = [], universal = [] } = verdict;
  if (options.json) {
    printJson({ classes, unsatisfiable, universal, complete: verdict.answer === true, ...common(verdict) });
  } else {
    const impossible = unsatisfiable.map((iri) => `  ${short(iri)}`);
    print([
      headline(verdict, `${classes.length + unsatisfiable.length} classes`, "inconsistent"),
      ...tree(classes),
      ...(impossible.length > 0 ? ["", "These can have no members:", ...impossible] : []),
      ...explanation(verdict),
    ]);
  }
  return exitCode(verdict);
};
