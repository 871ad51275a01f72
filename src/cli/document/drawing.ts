import type { Conflict } from "../../../vm/document/contract.ts";
import type { Verdict } from "../../../vm/verify/contract.ts";
import { element, escaped } from "../markup.ts";

interface Edge {
  readonly from: string;
  readonly to: string;
  readonly label: string;
  /** `known` is in the graph. The others are what the text says. */
  readonly kind: "known" | "proved" | "disproved";
}

interface Figure {
  readonly labels: Map<string, string>;
  readonly edges: Edge[];
}

const [WIDTH, NODE_HEIGHT, STEP, MOST_NODES, LETTER] = [380, 26, 66, 9, 6.8];
const MIDDLE = WIDTH / 2;

/** The arrowheads that every drawing of a page refers to. */
export const ARROWS = `<svg class="arrows" aria-hidden="true"><defs>${["known", "proved", "disproved"]
  .map(
    (kind) =>
      `<marker id="arrow-${kind}" class="${kind}" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="6" markerHeight="6" orient="auto"><path d="M0 0L8 4L0 8z"/></marker>`,
  )
  .join("")}</defs></svg>`;

function shortened(text: string, most: number): string {
  const letters = [...text];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : text;
}

/** Walks the edges from one end, so that a chain reads from top to bottom. */
function inOrder({ labels, edges }: Figure): string[] {
  const neighbours = (node: string): string[] =>
    edges
      .filter(({ kind }) => kind !== "proved")
      .flatMap(({ from, to }) => (from === node ? to : to === node ? from : []));
  const order = new Set<string>();
  const visit = (node: string): void => {
    if (order.has(node) || order.size === MOST_NODES) return;
    order.add(node);
    neighbours(node).forEach(visit);
  };
  const nodes = [...labels.keys()].slice(0, 4 * MOST_NODES);
  [...nodes.filter((node) => new Set(neighbours(node)).size === 1), ...nodes].forEach(visit);
  return [...order];
}

/** Nodes stand in a column. An edge between neighbours is straight, and any other bows out to one side. */
function draw(figure: Figure, description: string): string {
  const nodes = inOrder(figure);
  const nameOf = (node: string): string => shortened(figure.labels.get(node) ?? "", 22);
  const halfOf = (node: string): number => Math.max(26, (nameOf(node).length * LETTER) / 2 + 12);
  const yOf = (node: string): number => NODE_HEIGHT / 2 + 2 + nodes.indexOf(node) * STEP;
  const widest = Math.max(...nodes.map(halfOf));
  const taken = new Set<number>();
  const bows = [0, 0];
  const lines = figure.edges
    .filter(({ from, to }) => from !== to && nodes.includes(from) && nodes.includes(to))
    .map(({ from, to, label, kind }) => {
      const [start, end] = [yOf(from), yOf(to)];
      const middle = (start + end) / 2;
      const text = `${kind === "disproved" ? "✕ " : ""}${label}`;
      const marked = (d: string, x: number, y: number, anchor: string, most: number): string =>
        element(
          "g",
          { class: kind },
          element("path", { d, "marker-end": `url(#arrow-${kind})` }),
          element("text", { x, y: y + 4, "text-anchor": anchor }, escaped(shortened(text, most))),
        );
      if (Math.abs(end - start) === STEP && !taken.has(middle) && (kind !== "proved" || figure.edges.length === 1)) {
        taken.add(middle);
        const inset = (Math.sign(end - start) * NODE_HEIGHT) / 2;
        return marked(`M${MIDDLE} ${start + inset}V${end - inset}`, MIDDLE + 8, middle, "start", 26);
      }
      const side = kind === "known" ? 1 : -1;
      const nth = bows[Number(side > 0)]++;
      const out = MIDDLE + side * (widest + 26 + 3 * (nth % 3));
      const d = `M${MIDDLE + side * halfOf(from)} ${start}C${out} ${start} ${out} ${end} ${MIDDLE + side * halfOf(to)} ${end}`;
      return marked(
        d,
        out,
        middle + 13 * (nth % 2),
        side > 0 ? "start" : "end",
        Math.floor((MIDDLE - Math.abs(out - MIDDLE)) / 6),
      );
    });
  const boxes = nodes.map((node) =>
    element(
      "g",
      { class: "node" },
      element("title", {}, escaped(figure.labels.get(node) ?? "")),
      element("rect", {
        x: MIDDLE - halfOf(node),
        y: yOf(node) - NODE_HEIGHT / 2,
        width: 2 * halfOf(node),
        height: NODE_HEIGHT,
        rx: 13,
      }),
      element("text", { x: MIDDLE, y: yOf(node) + 4.5, "text-anchor": "middle" }, escaped(nameOf(node))),
    ),
  );
  const viewBox = `0 0 ${WIDTH} ${(nodes.length - 1) * STEP + NODE_HEIGHT + 4}`;
  return nodes.length < 2
    ? ""
    : element("svg", { class: "proof", viewBox, role: "img", "aria-label": description }, ...lines, ...boxes);
}

/** What a claim says, beside the statements of the graph that decide it. */
export function drawProof({ verdict, triples, evidence, reason }: Verdict): string {
  const deciding = verdict === "grounded" ? "proved" : "disproved";
  const figure: Figure = { labels: new Map(), edges: [] };
  const add = (from: string, to: string, [subject, label, ...object]: readonly string[], kind: Edge["kind"]): void => {
    figure.labels.set(from, figure.labels.get(from) ?? subject).set(to, figure.labels.get(to) ?? object.join(" "));
    figure.edges.push({ from, to, label: label === "type" ? "is a" : label, kind });
  };
  const claimed = triples.filter(
    ({ status, derived, text }) => status === deciding && !derived && text.split(" · ").length > 2,
  );
  const isSame = (one: Verdict["evidence"][number], other: (typeof claimed)[number]): boolean =>
    one.subject === other.subject && one.predicate === other.predicate && one.object === other.object && !other.negated;
  for (const triple of claimed)
    if (!evidence.some((each) => isSame(each, triple)))
      add(triple.subject, triple.object, triple.text.split(" · "), deciding);
  for (const { subject, object, labels, axiom } of evidence)
    if (labels && !axiom) add(subject, object, labels, "known");
  return draw(figure, reason);
}

/** One thing, and the two values that a document gives it. */
export function drawConflict({ about, values, lines, reason }: Conflict): string {
  const labels = new Map([
    ["first", values[0]],
    ["thing", about],
    ["second", values[1]],
  ]);
  const edges = ["first", "second"].map(
    (to, side): Edge => ({ from: "thing", to, label: `line ${lines[side]}`, kind: "disproved" }),
  );
  return draw({ labels, edges }, reason);
}
