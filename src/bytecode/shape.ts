import { z } from "zod";
import { BUILTINS } from "./builtins.ts";
import { TIERS } from "./levels.ts";
import { FUNCTION_ROLES, MAX_REGISTERS, type Program } from "./program.ts";
import { THRESHOLD_BY_NAME } from "./semantics/index.ts";
import { DUTY_KINDS } from "./task.ts";
import { PLAIN_KINDS, PRELUDE } from "./types.ts";

type Table = "agents" | "slots" | "functions" | "graphs" | "definitions";

/** The shape of a `Program`, with every index inside the table that it points into. */
function schemaFor(raw: Partial<Record<Table, { length?: number }>>): z.ZodType {
  const natural = z.int().min(0);
  const index = (table: Table): z.ZodType<number> => natural.lt(Number(raw[table]?.length) || 0);
  const text = z.string();
  const texts = z.array(text);
  const scalar = z.union([z.number(), text, z.boolean()]);
  const tier = z.enum(TIERS);
  const type: z.ZodType = z.lazy(() =>
    z.discriminatedUnion("kind", [
      z.object({ kind: z.enum(PLAIN_KINDS) }),
      z.object({ kind: z.enum(["list", "optional"]), of: type }),
      z.object({ kind: z.literal("map"), key: type, of: type }),
      z.object({ kind: z.literal("named"), id: index("definitions") }),
    ]),
  );
  const fields = z.array(z.object({ name: text, type, doc: text.optional() }));
  const member = { address: text.min(1), name: text.optional(), agent: index("agents"), doc: text, at: natural };
  const graphs = z.array(index("graphs"));
  const settings = z
    .record(text, scalar)
    .refine((all) => Object.entries(all).every(([name, value]) => THRESHOLD_BY_NAME.get(name)?.accepts(value)));
  const fork = z.object({
    module: text,
    trustsGraphs: z.boolean(),
    grants: z.partialRecord(z.enum(["run", "read", "net"]), texts),
  });
  const transition = z.object({
    action: z.enum(["send", "receive"]),
    peer: text,
    label: text,
    payload: text.nullable(),
    next: natural,
  });
  const machine = z
    .object({ role: text, states: z.array(z.array(transition)).min(1) })
    .refine(({ states }) => states.flat().every(({ next }) => next < states.length));
  return z.object({
    name: text,
    files: z.array(z.object({ name: text, lineStarts: z.array(natural).min(1) })).min(1),
    constants: z.array(scalar.nullable()),
    builtins: z.array(
      z.enum(Object.entries(BUILTINS).flatMap(([name, { traits }]) => (traits.includes("inline") ? [] : [name]))),
    ),
    definitions: z
      .array(
        z.discriminatedUnion("kind", [
          z.object({ kind: z.literal("record"), name: text, fields }),
          z.object({
            kind: z.literal("enum"),
            name: text,
            variants: z.array(z.object({ name: text, fields: z.array(type) })),
          }),
        ]),
      )
      .min(PRELUDE.length),
    types: z.array(type),
    agents: z
      .array(z.object({ address: text, parent: natural, doc: text, settings, graphs, fork: fork.optional() }))
      .min(1)
      .refine((agents) => agents.every(({ parent }, own) => parent < Math.max(own, 1))),
    slots: z.array(
      z.object({
        ...member,
        type,
        tier,
        initialiser: index("functions").optional(),
        question: text.optional(),
        graphs: graphs.optional(),
      }),
    ),
    startOrder: z.array(index("slots")),
    families: z.array(z.object({ ...member, type, tier, minTier: tier })),
    functions: z.array(
      z.object({
        ...member,
        role: z.enum(FUNCTION_ROLES),
        tool: text.optional(),
        params: fields,
        result: type,
        registers: natural.max(MAX_REGISTERS),
        code: z.array(z.int32()),
        catches: z.array(z.object({ start: natural, end: natural, register: natural })),
        positions: z.array(natural),
        sources: z.object({
          slots: z.array(index("slots")),
          calls: z.array(index("functions")),
          params: z.boolean(),
          outside: z.boolean(),
          computed: z.boolean(),
        }),
      }),
    ),
    graphs: z.array(
      z.object({
        name: text,
        files: texts,
        table: z
          .object({ keys: texts, single: texts, dates: z.enum(["dmy", "mdy"]), decimal: z.enum(["point", "comma"]) })
          .partial(),
      }),
    ),
    panels: z.array(
      z.array(
        z.object({
          name: text,
          answer: index("functions").optional(),
          command: texts.optional(),
          url: text.optional(),
        }),
      ),
    ),
    protocols: z.array(
      z.object({
        protocol: z.object({ name: text, machines: z.array(machine) }),
        agent: index("agents"),
        payloads: z.array(z.object({ name: text, type })),
        played: texts,
        handlers: z.array(z.object({ role: text, label: text, from: text.optional(), function: index("functions") })),
      }),
    ),
    tasks: z.array(
      z.object({
        name: text,
        description: text,
        agent: index("agents"),
        duties: z.array(
          z.object({ kind: z.enum(DUTY_KINDS), target: text, atLeast: z.number().gt(0).max(1).optional() }),
        ),
      }),
    ),
  });
}

/** Why this JSON is not a `Program`, if it is not. */
export function shapeFault(raw: unknown): string | undefined {
  const issue = schemaFor(Object(raw)).safeParse(raw).error?.issues[0];
  if (issue) return `${issue.path.join(".")}: ${issue.message}`;
  const prelude = (raw as Program).definitions.slice(0, PRELUDE.length);
  return JSON.stringify(prelude) === JSON.stringify(PRELUDE) ? undefined : "its built-in types are not this version's";
}
