import type { Block, CheckedStatement, DocumentReport } from "../../../vm/document/contract.ts";
import { rivalsOf } from "../../../vm/document/presentation.ts";
import { counted } from "../../../vm/verify/layer.ts";
import { element, escaped } from "../markup.ts";
import { ARROWS, drawConflict, drawProof } from "./drawing.ts";
import { STYLE } from "./style.ts";

const MOST_LINKS = 40;
const MOST_RIVALS = 3;

function prose(text: string): string {
  return escaped(text).replace(/`([^`]+)`/g, "<code>$1</code>");
}

function list(items: readonly string[]): string {
  return items.length > 0 ? element("ul", {}, items.map((item) => element("li", {}, item)).join("")) : "";
}

/** One document of the page. */
class Article {
  readonly #report: DocumentReport;
  readonly #ids: Map<CheckedStatement, string>;
  readonly #byBlock: Map<number, CheckedStatement[]>;
  #hasShownProof = false;

  constructor(report: DocumentReport, number: number) {
    this.#report = report;
    this.#ids = new Map(report.statements.map((statement, index) => [statement, `d${number}-s${index}`]));
    this.#byBlock = Map.groupBy(report.statements, ({ block }) => block);
  }

  #toneOf({ verdict, check }: CheckedStatement): string {
    return verdict === "unknown" && !check && !this.#report.has_graph ? "unchecked" : verdict;
  }

  #link(statement: CheckedStatement): string {
    return element("a", { href: `#${this.#ids.get(statement)}` }, `line ${statement.line}`);
  }

  /** A stretch of a block's text, with its statements marked. */
  #marked(index: number, statements = this.#byBlock.get(index) ?? [], from = 0, to?: number): string {
    const { text } = this.#report.blocks[index];
    let at = from;
    const parts = statements.map((statement) => {
      const [id, tone, before] = [this.#ids.get(statement), this.#toneOf(statement), text.slice(at, statement.start)];
      const href = tone === "unchecked" ? undefined : `#${id}-why`;
      at = statement.end;
      const attributes = {
        id,
        href,
        class: `said ${tone}`,
        title: href && `${statement.verdict}: ${statement.reason}`,
      };
      return prose(before) + element(href ? "a" : "span", attributes, prose(text.slice(statement.start, at)));
    });
    return parts.join("") + prose(text.slice(at, to));
  }

  #card(statement: CheckedStatement): string {
    const { verdict, reason, check, text, conflicts } = statement;
    if (this.#toneOf(statement) === "unchecked") return "";
    const isProved = check !== undefined && check.verdict !== "unknown";
    const drawing = isProved
      ? drawProof(check)
      : conflicts.length > 0
        ? drawConflict(this.#report.conflicts[conflicts[0]])
        : "";
    const rivals = rivalsOf(this.#report, statement).slice(0, MOST_RIVALS);
    const evidence = (isProved ? check.evidence : []).map(
      (each) => `${escaped(each.text)} ${element("cite", {}, escaped(each.source ?? ""))}`,
    );
    const suggestions = check?.verdict === "unknown" && verdict === "unknown" ? (check.suggestions ?? []) : [];
    // A conflict is opened at its later statement, and one proof is opened to show that the others can be.
    const isFirstProof = verdict === "grounded" && drawing !== "" && !this.#hasShownProof;
    const isOpen =
      isFirstProof ||
      (verdict === "contradicted" &&
        (isProved || rivals.some((rival) => rival.line <= statement.line || rival.verdict === "grounded")));
    this.#hasShownProof ||= isFirstProof;
    return element(
      "details",
      { class: verdict, open: isOpen ? "" : undefined },
      element("summary", {}, element("b", {}, verdict), prose(text.slice(0, 120))),
      element(
        "div",
        { id: `${this.#ids.get(statement)}-why` },
        check && check.claim !== text ? element("p", {}, `Read as: ${prose(check.claim)}`) : "",
        element("p", {}, escaped(reason)),
        drawing,
        ...rivals.map((rival) =>
          element("p", {}, `Against ${this.#link(rival)}: ${element("q", {}, prose(rival.text))}`),
        ),
        list(evidence),
        suggestions.length > 0 ? element("p", {}, "The graph supports:") + list(suggestions.map(escaped)) : "",
      ),
    );
  }

  #table(indexes: readonly number[]): string {
    const rows = indexes.map((index) => {
      const { kind, text } = this.#report.blocks[index];
      const byStart = Map.groupBy(this.#byBlock.get(index) ?? [], ({ start }) => start);
      let end = -1;
      const cells = text.split("\t").map((cell) => {
        const start = end + 1;
        end = start + cell.length;
        return element(kind === "header" ? "th" : "td", {}, this.#marked(index, byStart.get(start) ?? [], start, end));
      });
      return element("tr", {}, cells.join(""));
    });
    return element("div", { class: "scroll" }, element("table", {}, rows.join("")));
  }

  #body({ kind, depth, marker, text }: Block, indexes: readonly number[]): string {
    if (kind === "code") return element("pre", {}, escaped(text));
    if (kind === "header") return this.#table(indexes);
    if (kind === "heading") return element(`h${Math.min(6, depth + 1)}`, {}, this.#marked(indexes[0]));
    const bullet = marker ? element("span", { class: "marker" }, escaped(marker)) : "";
    return element(
      "p",
      { style: depth > 0 ? `margin-left:${26 * Math.min(depth, 8)}px` : undefined },
      bullet,
      this.#marked(indexes[0]),
    );
  }

  #rows(): string {
    const { blocks } = this.#report;
    const rows = blocks.map((block, index) => {
      if (block.kind === "row") return "";
      const indexes = [index];
      while (blocks[index + indexes.length]?.kind === "row") indexes.push(index + indexes.length);
      const cards = indexes.flatMap((each) => this.#byBlock.get(each) ?? []).map((statement) => this.#card(statement));
      return `${element(
        "div",
        { class: block.kind === "heading" ? "row heading" : "row" },
        element("div", { class: "number" }, String(block.line)),
        element("div", { class: block.quote ? "text quote" : "text" }, this.#body(block, indexes)),
        element("aside", {}, cards.join("")),
      )}\n`;
    });
    return rows.join("");
  }

  #header(): string {
    const { file, summary, verdict, has_graph, statements } = this.#report;
    const title =
      verdict === "contradicted"
        ? `${counted(summary.contradicted, "statement")} contradicted`
        : verdict === "grounded"
          ? "Every statement is grounded"
          : "No contradiction found";
    const tones = [...Map.groupBy(statements, (statement) => this.#toneOf(statement))].sort(([a], [b]) =>
      a.localeCompare(b),
    );
    const contradicted = statements.filter((statement) => statement.verdict === "contradicted");
    const faults = contradicted.filter(({ line }, index) => line !== contradicted[index - 1]?.line);
    const links = faults.slice(0, MOST_LINKS).map((statement) => this.#link(statement));
    return element(
      "header",
      { class: verdict === "unknown" ? undefined : verdict },
      element(
        "p",
        {},
        `${escaped(file)} · ${counted(summary.statements, "statement")}, checked against ${has_graph ? "the graph and " : ""}each other`,
      ),
      element("h1", {}, title),
      element(
        "div",
        { class: "bar" },
        ...tones.map(([tone, all]) => element("span", { class: tone, style: `flex:${all.length}` })),
      ),
      element(
        "div",
        { class: "counts" },
        ...tones.map(([tone, all]) =>
          element(
            "span",
            { class: tone },
            `${element("b", {}, String(all.length))} ${tone === "unchecked" ? "with no conflict" : tone}`,
          ),
        ),
      ),
      links.length > 0
        ? element("nav", {}, `Go to ${links.join(", ")}${faults.length > MOST_LINKS ? " and on" : ""}`)
        : "",
    );
  }

  html(): string {
    const { sha256, statements } = this.#report;
    const graph = statements.find(({ check }) => check?.graph_digest)?.check?.graph_digest;
    const key = "In a drawing, a solid arrow is in the graph and a dashed one is what the text says.";
    const footer = element(
      "footer",
      {},
      `${key}<br>Checked by Tardygrada. SHA-256 of the text: ${sha256}.${graph ? `<br>Digest of the graph: ${escaped(graph)}.` : ""}`,
    );
    return element("article", {}, this.#header(), this.#rows(), footer);
  }
}

/** One page with no script, which fetches nothing. */
export function pageOf(reports: readonly DocumentReport[]): string {
  const title = reports.length === 1 ? reports[0].file : counted(reports.length, "document");
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${escaped(title)} · Tardygrada</title>
<style>${STYLE}</style>
<body>${ARROWS}<main>
${reports.map((report, number) => new Article(report, number).html()).join("\n")}
</main></body>
</html>
`;
}
