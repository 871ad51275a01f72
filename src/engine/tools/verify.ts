import { z } from "zod";
import type { Store } from "../../../vm/ledger/contract.ts";
import { type AcceptedFact, LIMITS, type Verifier, type WorkLog } from "../../../vm/verify/contract.ts";
import { adviceLines, headline, verdictEntry, withoutCertificates } from "../../../vm/verify/presentation.ts";
import type { Semantics } from "../../bytecode/semantics/index.ts";
import { tripleSchema } from "../../host/triple-schema.ts";
import { toolOf } from "../arguments.ts";
import type { Caller, Tool } from "../contract.ts";

export interface VerifyServices {
  readonly verifier: () => Promise<Verifier>;
  readonly semantics: Semantics;
  /** Where verdicts are recorded. */
  readonly store?: () => Promise<Store>;
  readonly program?: string;
  readonly accepted?: () => Promise<readonly AcceptedFact[]>;
  readonly log?: (caller: Caller) => WorkLog;
}

const PAGE = 100;

function verifyTool(services: VerifyServices): Tool {
  return toolOf({
    name: "verify",
    description:
      "Checks a claim against the user's own knowledge graph, or checks arithmetic. The verdict is grounded (all of it is proved), " +
      "contradicted (a part is disproved) or unknown. Short, plain sentences with full names work best. " +
      "An unknown verdict says why, and offers wording that would pass.",
    input: z.object({
      claim: z
        .string()
        .default("")
        .describe(
          `English or arithmetic, at most ${LIMITS.characters} characters. It may be left out if triples are given.`,
        ),
      triples: z
        .array(tripleSchema)
        .optional()
        .describe(
          "The same claim in the graph's own names (see the vocabulary tool). They must say just what the text says.",
        ),
      cites: z
        .array(z.string())
        .max(LIMITS.triples)
        .optional()
        .describe("Files, URLs or commands that the claim rests on. Each must be in the server's own log of work."),
      certificates: z.boolean().optional().describe("Include the proof certificates, which are long."),
    }),
    readOnly: true,
    async run({ claim, triples, cites, certificates }, caller) {
      const [verifier, accepted] = await Promise.all([services.verifier(), services.accepted?.()]);
      const verdict = await verifier.verify(
        { claim, triples, accepted, citations: cites, log: services.log?.(caller) },
        services.semantics,
      );
      const entries = await (await services.store?.())?.append([verdictEntry(verdict, caller.name, services.program)]);
      const data = { ...(certificates ? verdict : withoutCertificates(verdict)), entry: entries?.[0].seq };
      return { ok: true, data, text: [`${verdict.verdict} ${headline(verdict)}`, ...adviceLines(verdict)].join("\n") };
    },
  });
}

function vocabularyTool(services: VerifyServices): Tool {
  return toolOf({
    name: "vocabulary",
    description:
      "Lists the relations and classes of the knowledge graph, most used first, so that claims can use its words. With `about`, lists what the graph says of one thing.",
    input: z.object({
      about: z.string().max(LIMITS.characters).optional().describe("The name of a thing."),
      containing: z.string().optional().describe("Only names that contain this."),
      offset: z.int().min(0).default(0).describe("How many entries to skip."),
    }),
    readOnly: true,
    async run({ about, containing = "", offset }) {
      const verifier = await services.verifier();
      if (about !== undefined) {
        const statements = await verifier.about(about);
        return {
          ok: true,
          data: { about, statements },
          text: statements.join("\n") || `The graph says nothing of "${about}".`,
        };
      }
      const all = (await verifier.vocabulary()).filter(({ name }) =>
        name.toLowerCase().includes(containing.toLowerCase()),
      );
      const entries = all.slice(offset, offset + PAGE);
      const next = offset + PAGE < all.length ? offset + PAGE : undefined;
      const lines = entries.map(
        ({ name, kind, statements, notes }) => `${name} (${[kind, statements, ...notes].join("; ")})`,
      );
      const more = next ? [`There are ${all.length - next} more: call again with offset ${next}.`] : [];
      return {
        ok: true,
        data: { entries, total: all.length, next_offset: next },
        text: [...lines, ...more].join("\n") || "Nothing matches.",
      };
    },
  });
}

export function verifyTools(services: VerifyServices): Tool[] {
  return [verifyTool(services), vocabularyTool(services)];
}
