import { describeStep, type RoleMachine, type Transition } from "../../bytecode/protocol.ts";
import type { MessageStep, Name, Problem } from "./contract.ts";
import type { Edge, Point } from "./graph.ts";

export const MAX_STATES = 1024;

type Move = Omit<Transition, "next">;

function moveOf({ from, to, label, payload }: MessageStep, role: string): Move | undefined {
  if (from.text === role) return { action: "send", peer: to.text, label: label.text, payload };
  return to.text === role ? { action: "receive", peer: from.text, label: label.text, payload } : undefined;
}

/** All the places that the protocol may reach from these without the role seeing a thing. */
function unseenFrom(points: Iterable<Point>, role: string): Point[] {
  const reached = new Set(points);
  for (const point of reached) for (const edge of point.edges) if (!moveOf(edge.message, role)) reached.add(edge.to);
  return [...reached].sort((a, b) => a.id - b.id);
}

/** A place among `points` from which none of `edges` can come next for the role. */
function placeThatMisses(points: readonly Point[], edges: readonly Edge[], role: string): Point | undefined {
  const sources = Map.groupBy(
    points.flatMap((point) =>
      point.edges.filter((edge) => !moveOf(edge.message, role)).map((edge) => ({ point, edge })),
    ),
    ({ edge }) => edge.to,
  );
  const reaching = new Set(points.filter((point) => point.edges.some((edge) => edges.includes(edge))));
  for (const point of reaching) for (const source of sources.get(point) ?? []) reaching.add(source.point);
  return points.find((point) => !reaching.has(point));
}

/** Why a role that may be at any of these places would not know what to do. */
function confusionAt(
  points: readonly Point[],
  options: readonly (readonly Edge[])[],
  role: string,
): Problem | undefined {
  const moves = options.map(([edge]) => moveOf(edge.message, role) as Move);
  const torn = (index: number, other: string): Problem => ({
    span: options[index][0].message.span,
    message: `${role} cannot tell whether to ${describeStep(moves[index])} or to ${other}`,
    hint: `in every branch of the choice, have one and the same role send ${role} a message that tells the branches apart`,
  });
  if (moves.length > 0 && points.some((point) => point.edges.length === 0)) return torn(0, "stop");
  const odd = moves.findIndex(
    ({ action, peer }) => action !== moves[0].action || (action === "receive" && peer !== moves[0].peer),
  );
  if (odd >= 0) return torn(odd, describeStep(moves[0]));
  // A role may send only what is right wherever the others have got to.
  const rash = moves.findIndex(
    (move, index) => move.action === "send" && placeThatMisses(points, options[index], role),
  );
  if (rash < 0) return undefined;
  const other = moves.find((_, index) => index !== rash);
  return torn(rash, other ? describeStep(other) : "keep silent");
}

/** The role's machine, by subset construction: each state is the set of places that the role cannot tell apart. */
export function project(start: Point, { text: role, span }: Name): RoleMachine | Problem {
  const places: Point[][] = [];
  const indexes = new Map<string, number>();
  function stateOf(seeds: readonly Point[]): number {
    const points = unseenFrom(seeds, role);
    const key = points.map((point) => point.id).join();
    if (!indexes.has(key)) indexes.set(key, places.push(points) - 1);
    return indexes.get(key) as number;
  }

  stateOf([start]);
  const states: Transition[][] = [];
  for (const points of places) {
    if (places.length > MAX_STATES) return { span, message: `${role} would need more than ${MAX_STATES} states` };
    const seen = points.flatMap((point) => point.edges).filter((edge) => moveOf(edge.message, role));
    const options = [...Map.groupBy(seen, (edge) => describeStep(moveOf(edge.message, role) as Move)).values()];
    for (const edges of options) edges.sort((a, b) => a.message.span.start - b.message.span.start);
    options.sort(([a], [b]) => a.message.span.start - b.message.span.start);
    const confusion = confusionAt(points, options, role);
    if (confusion) return confusion;
    states.push(
      options.map((edges) => ({
        ...(moveOf(edges[0].message, role) as Move),
        next: stateOf(edges.map((edge) => edge.to)),
      })),
    );
  }
  return { role, states };
}
