import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { StdioClient } from "../mcp/stdio-client.ts";
import { type BenchContext, duration, median, race, type Suite } from "../support/suite.ts";
import { environment, verify, verifyBatch } from "../verify/run.ts";

const ATLAS = resolve(import.meta.dirname, "../../examples/atlas.ttl");
const CALLS = 600;

/** Five triples for each of some depots, and a claim about the nth of them: true, false or not known, in turn. */
function depots(context: BenchContext, count: number): { graph: string; claim: (n: number) => string } {
  const graph = join(context.scratch, `depots-${count}.ttl`);
  const lines = Array.from(
    { length: count },
    (_, n) =>
      `:d${n} a :Depot ; rdfs:label "Depot ${n}" ; :capacity ${1000 + n} ; :supplier :d${(n * 7 + 1) % count} ; :openingYear ${1900 + (n % 120)} .`,
  );
  const schema = `@prefix : <https://example.org/> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
    :capacity a <http://www.w3.org/2002/07/owl#FunctionalProperty> .`;
  writeFileSync(graph, [schema, ...lines].join("\n"));
  const claim = (turn: number): string => {
    const n = (turn * 7919) % count;
    const claims = [
      `Depot ${n} is supplied by Depot ${(n * 7 + 1) % count} and has a capacity of ${1000 + n}.`,
      `Depot ${n} opened in ${1900 + (n % 120)}.`,
      `The capacity of Depot ${n} is ${1001 + n}.`,
      `Depot ${n} supplies Depot ${(n + 2) % count}.`,
    ];
    return claims[turn % claims.length];
  };
  return { graph, claim };
}

async function batch(context: BenchContext, what: string, claims: string, graph: string): Promise<void> {
  const count = readFileSync(claims, "utf8").trim().split("\n").length;
  verify(context, ["1 = 1", "--graph", graph]);
  const [time] = await race(3, () => verifyBatch(context, claims, graph));
  const rate = Math.round((1000 * count) / time);
  context.report({
    what: `Batch of ${count} ${what}`,
    ours: `${rate} claims a second`,
    target: "2,000",
    met: rate >= 2000,
  });
}

async function warm(
  context: BenchContext,
  what: string,
  graph: string,
  claim: (turn: number) => string,
): Promise<void> {
  const client = new StdioClient([context.executable, "serve", "--graph", graph], environment(context));
  await client.initialize();
  const times: number[] = [];
  for (let turn = 0; turn < 2 * CALLS; turn++) {
    const start = performance.now();
    await client.request("tools/call", { name: "verify", arguments: { claim: claim(turn) } });
    times.push(performance.now() - start);
  }
  await client.close();
  const time = median(times.slice(CALLS));
  context.report({ what: `A warm MCP \`verify\`, ${what}`, ours: duration(time), target: "under 2 ms", met: time < 2 });
}

async function cold(context: BenchContext, what: string, graph: string, claim: string): Promise<void> {
  const once = (): string => verify(context, [claim, "--graph", graph]);
  if (!once().startsWith("grounded")) throw new Error(`"${claim}" was not grounded`);
  const [time] = await race(7, once);
  context.report({
    what: `One claim from a cold start, ${what}`,
    ours: duration(time),
    target: "under 250 ms",
    met: time < 250,
  });
}

export default {
  title: "Speed of verify",
  method:
    "The executable with default settings, so every proof is replayed and every verdict is written to the ledger. A batch is " +
    "timed as a whole process, start-up included, on a cached graph. A long one is shared by up to four processes, " +
    "so its rate depends on the cores. Each MCP call is a claim that the server has not seen. " +
    "The depot graphs are generated; half of their claims are true, a quarter false and a quarter not known. Medians.",
  async run(context: BenchContext): Promise<void> {
    const [small, large] = [depots(context, 2000), depots(context, 200_000)];
    const claims = join(context.scratch, "claims.txt");
    writeFileSync(claims, Array.from({ length: 10_000 }, (_, turn) => large.claim(turn)).join("\n"));
    await batch(context, "short claims, on a million triples", claims, large.graph);
    if (context.data)
      await batch(
        context,
        "WebNLG claims",
        join(context.data, "claims/webnlg/claims.jsonl"),
        join(context.data, "claims/webnlg/graph.ttl"),
      );
    await warm(context, "10,000 triples", small.graph, small.claim);
    await warm(context, "a million triples", large.graph, large.claim);
    await cold(context, "the example atlas", ATLAS, "Paris is the capital of France");
    if (context.data)
      await cold(context, "Mondial's Europe", join(context.data, "graphs/europe"), "Paris is the capital of France");
    await cold(context, "a million triples", large.graph, large.claim(0));
  },
} satisfies Suite;
