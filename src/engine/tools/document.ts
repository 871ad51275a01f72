import { z } from "zod";
import type { CheckedStatement, DocumentReport } from "../../../vm/document/contract.ts";
import { DOCUMENT_LIMITS } from "../../../vm/document/contract.ts";
import { toolOf } from "../arguments.ts";
import type { JsonObject, Tool } from "../contract.ts";
import type { VerifyServices } from "./verify.ts";

export interface DocumentToolServices extends VerifyServices {
  readonly hasGraph: boolean;
}

const PAGE = 25;
const MOST_QUOTED = 300;
const ORDER = ["contradicted", "unknown", "skipped", "grounded"];

/** What a model must look at first comes first. With no graph, "unknown" says nothing. */
function listed({ statements, has_graph }: DocumentReport): CheckedStatement[] {
  return statements
    .filter(({ verdict, too_long }) => has_graph || too_long || verdict === "contradicted" || verdict === "grounded")
    .sort((a, b) => ORDER.indexOf(a.verdict) - ORDER.indexOf(b.verdict));
}

export function documentTool(services: DocumentToolServices): Tool {
  return toolOf({
    name: "verify_document",
    description:
      "Checks a whole text, such as an answer or report that you wrote, before you hand it over. Each statement is checked " +
      "against the user's knowledge graph, if there is one, and against the other statements (two dates, amounts or holders " +
      "for one thing; a statement and its denial). Lists statements by line, contradicted ones first. Unknown is not proved.",
    input: z.object({
      text: z
        .string()
        .describe(
          `Markdown or plain text, at most ${DOCUMENT_LIMITS.bytes / 2 ** 20} MB. Code blocks are not checked.`,
        ),
      format: z.enum(["markdown", "text"]).default("markdown"),
      offset: z.int().min(0).default(0).describe("How many listed statements to skip."),
    }),
    readOnly: true,
    async run({ text, format, offset }, caller) {
      const [{ checkDocument }, { recordDocument, summaryLine }, { openDictionary }, verifier, accepted] =
        await Promise.all([
          import("../../../vm/document/check.ts"),
          import("../../../vm/document/presentation.ts"),
          import("../../host/verifier.ts"),
          services.verifier(),
          services.accepted?.(),
        ]);
      const report = await checkDocument(
        { file: "the text", text, format },
        {
          dictionary: openDictionary(),
          hasGraph: services.hasGraph,
          verify: (request) => verifier.verify({ ...request, accepted }, services.semantics),
        },
      );
      const store = await services.store?.();
      const recorded = store && (await recordDocument(report, store, caller.name, services.program));
      const all = listed(report);
      const statements = all.slice(offset, offset + PAGE).map((statement) => ({
        line: statement.line,
        text: statement.text.slice(0, MOST_QUOTED),
        verdict: statement.verdict,
        reason: statement.reason.slice(0, 2 * MOST_QUOTED),
        suggestions: statement.check?.suggestions,
        entry: recorded?.numbers.get(statement),
      }));
      const next = offset + PAGE < all.length ? offset + PAGE : undefined;
      const lines = statements
        .filter(({ verdict }) => verdict !== "grounded")
        .flatMap(({ line, text, verdict, reason, suggestions = [] }) => [
          `line ${line}, ${verdict}: ${text}`,
          `  ${reason}`,
          ...(suggestions.length > 0 ? [`  The graph supports: ${suggestions.join(" ")}`] : []),
        ]);
      const more = next && all[next].verdict !== "grounded" ? [`There are more: call again with offset ${next}.`] : [];
      const { verdict, summary, sha256, has_graph } = report;
      const data: JsonObject = {
        verdict,
        summary,
        sha256,
        has_graph,
        statements,
        next_offset: next,
        entry: recorded?.document.seq,
      };
      return { ok: true, data, text: [summaryLine(report), ...lines, ...more].join("\n") };
    },
  });
}
