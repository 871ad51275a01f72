import type { MessageStep, Name, Problem, ProtocolBlock, ProtocolStep, ProtocolSyntax, Span } from "./contract.ts";

export interface Edge {
  readonly message: MessageStep;
  readonly to: Point;
}

/** A place in the protocol, with the messages that may come next. The end has none. */
export interface Point {
  readonly id: number;
  edges: readonly Edge[];
}

/** A place whose messages are those of the places it leads to: a choice, or the head of a loop. */
interface Junction {
  readonly step: Extract<ProtocolStep, { kind: "choice" | "loop" }>;
  readonly targets: Point[];
}

function spanOfBranch(branch: ProtocolBlock, choice: Name): Span {
  return branch[0]?.span ?? choice.span;
}

/** The protocol as a graph of messages. Names have been checked, and the problems of choices and loops are added. */
export function graphOf(syntax: ProtocolSyntax, problems: Problem[]): Point {
  let count = 0;
  const point = (edges: readonly Edge[] = []): Point => ({ id: count++, edges });
  const junctions = new Map<Point, Junction>();

  function link(block: ProtocolBlock, after: Point, loops: ReadonlyMap<string, Point>): Point {
    return block.reduceRight((next, step) => {
      if (step.kind === "message") return point([{ message: step, to: next }]);
      if (step.kind === "continue") return loops.get(step.name.text) as Point;
      const head = point();
      const targets =
        step.kind === "loop"
          ? [link(step.body, next, new Map(loops).set(step.name.text, head))]
          : step.branches.map((branch) => link(branch, next, loops));
      junctions.set(head, { step, targets });
      return head;
    }, after);
  }

  function checkChoice({ at, branches }: Extract<ProtocolStep, { kind: "choice" }>, targets: readonly Point[]): void {
    const seen = new Set<string>();
    for (const [index, { edges }] of targets.entries()) {
      const span = spanOfBranch(branches[index], at);
      if (edges.length === 0 || edges.some(({ message }) => message.from.text !== at.text)) {
        const message = `${at.text} makes this choice, so each branch must start with a message from ${at.text}`;
        problems.push({ span, message, hint: "the others learn which branch was taken only from what is sent" });
        return;
      }
      for (const { message } of edges) {
        const opening = `${message.label.text} to ${message.to.text}`;
        if (seen.has(opening)) {
          problems.push({ span, message: `two branches start with ${opening}`, hint: "give each its own label" });
          return;
        }
        seen.add(opening);
      }
    }
  }

  const resolving = new Set<Point>();
  function resolve(head: Point): void {
    const junction = junctions.get(head);
    if (!junction || problems.length > 0) return;
    const { step, targets } = junction;
    if (resolving.has(head)) {
      const span = step.kind === "loop" ? step.name.span : step.at.span;
      problems.push({ span, message: "this can repeat with no message sent", hint: "send one before `continue`" });
      return;
    }
    resolving.add(head);
    for (const target of targets) resolve(target);
    if (problems.length > 0) return;
    if (step.kind === "choice") checkChoice(step, targets);
    head.edges = targets.flatMap((target) => target.edges);
    junctions.delete(head);
  }

  const start = link(syntax.body, point(), new Map());
  for (const head of [...junctions.keys()].reverse()) resolve(head);
  return start;
}
