import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { openStore } from "../../src/host/store/open.ts";
import { exactTopTen } from "../store/exact.ts";
import { NEEDLES, notes } from "../store/notes.ts";
import { type BenchContext, duration, median, race, type Suite } from "../support/suite.ts";

const PEER = resolve(import.meta.dirname, "../../node_modules/@modelcontextprotocol/server-memory/dist/index.js");
const PROGRAM = "memory";
const COUNT = 100_000;
const ROUNDS = 7;

/** Whole sentences, a few words, and questions about the notes that are unlike the rest. */
const QUERIES = [
  ...notes(22, 2),
  ...notes(22, 3).map((note) => note.split(" ").slice(-3).join(" ")),
  ...NEEDLES.map(({ question }) => question),
];

type Call = (name: string, args: Record<string, unknown>) => Promise<unknown>;
type Server = { call: Call; close(): Promise<void> };

async function connect([command, ...args]: string[], env: Record<string, string>): Promise<Server> {
  const client = new Client({ name: "bench", version: "1" });
  await client.connect(new StdioClientTransport({ command, args, env, stderr: "ignore" }));
  const call: Call = async (name, args) => {
    const reply = await client.callTool({ name, arguments: args });
    if (reply.isError) throw new Error(`${name} failed: ${JSON.stringify(reply.content)}`);
    return reply.structuredContent;
  };
  return { call, close: () => client.close() };
}

async function timed(action: () => unknown): Promise<number> {
  return (await race(1, action))[0];
}

async function compareCalls({ report }: BenchContext, ours: Server, peer: Server): Promise<void> {
  let turn = 0;
  // A stride that is prime to the count, so that no note is read twice.
  const someNote = (): string => `note-${(++turn * 7919) % COUNT}`;
  const query = (): string => QUERIES[++turn % QUERIES.length];
  const fresh = notes(1000, 4);
  const text = (): string => fresh[++turn % fresh.length];
  const cases = [
    {
      what: "Read a note",
      target: 200,
      calls: 200,
      ours: () => ours.call("recall", { name: someNote() }),
      peer: () => peer.call("open_nodes", { names: [someNote()] }),
    },
    {
      what: "Search",
      target: 10,
      calls: QUERIES.length,
      ours: () => ours.call("search", { text: query() }),
      peer: () => peer.call("search_nodes", { query: `${notes(1, ++turn)}` }),
    },
    {
      what: "Write a note (ours is flushed to disk, the peer's is not)",
      target: 50,
      calls: 100,
      ours: () => ours.call("remember", { name: `new-${++turn}`, value: text() }),
      peer: () =>
        peer.call("create_entities", {
          entities: [{ name: `new-${++turn}`, entityType: "note", observations: [text()] }],
        }),
    },
  ];
  for (const { what, target, calls, ...contenders } of cases) {
    const batch = async (): Promise<void> => {
      for (let count = 0; count < calls; count++) await contenders.ours();
    };
    const [batchTime, theirs] = await race(ROUNDS, batch, contenders.peer);
    const ratio = theirs / (batchTime / calls);
    const figure = `${duration(batchTime / calls)} (${ratio.toFixed(0)} times as fast)`;
    report({
      what,
      ours: figure,
      peer: `server-memory ${duration(theirs)}`,
      target: `${target} times`,
      met: ratio >= target,
    });
  }
}

async function measureRecall({ report }: BenchContext, ours: Server, place: string): Promise<void> {
  const store = await openStore(place, { scanLimit: 0 });
  try {
    const exact = await exactTopTen(store, PROGRAM, QUERIES);
    const recall = async (what: string, search: (text: string) => Promise<string[]>): Promise<void> => {
      let found = 0;
      for (const [at, text] of QUERIES.entries())
        found += (await search(text)).filter((hit) => exact[at].has(hit)).length;
      const share = found / QUERIES.length / 10;
      report({ what, ours: share.toFixed(3), target: "0.95", met: share >= 0.95 });
    };
    await recall("Recall@10 against scoring every note", async (text) => {
      const { results } = (await ours.call("search", { text })) as { results: { name: string }[] };
      return results.map(({ name }) => `Memory.notes.${name}`);
    });
    while ((await (await store.searcher()).index(PROGRAM, true)) > 0) await setTimeout(200);
    await recall("The same through the HNSW graph, which larger stores use", async (text) => {
      return (await store.search({ program: PROGRAM, text })).hits.map(({ record }) => record.address);
    });
  } finally {
    await store.close();
  }
}

async function compareStarts({ executable, scratch, report }: BenchContext, place: string): Promise<void> {
  const places = [place, join(scratch, "small")];
  const samples: number[][] = [[], []];
  for (let round = 0; round < 3 * ROUNDS; round++) {
    for (const [at, store] of places.entries()) {
      const start = performance.now();
      const server = await connect([executable, "serve"], { HOME: scratch, TARDYGRADA_STORE: store });
      await server.call("remember", { name: "started", value: round });
      samples[at].push(performance.now() - start);
      await server.close();
    }
  }
  const [large, small] = samples.map(median);
  report({
    what: "Start, to the reply to a first write",
    ours: duration(large),
    peer: `with one note ${duration(small)}`,
    target: "within 20%",
    met: large <= small * 1.2,
  });
}

export default {
  title: "100,000 notes",
  method:
    "Both servers are given the same synthetic notes, in server-memory's own file, and are called through the official " +
    `SDK client over stdio, one call at a time, in ${ROUNDS} alternating rounds. No note is read twice. The peer's search ` +
    `matches a substring. Recall is over ${QUERIES.length} model-written queries, and shows what the indexes lose, not how ` +
    "well the model understands.",
  async run(context: BenchContext): Promise<void> {
    const { executable, scratch, report } = context;
    const [file, place] = [join(scratch, "memory.jsonl"), join(scratch, "store")];
    const texts = [...NEEDLES.map(({ note }) => note), ...notes(COUNT - NEEDLES.length)];
    const entities = texts.map((text, at) => ({
      type: "entity",
      name: `note-${at}`,
      entityType: "note",
      observations: [text],
    }));
    writeFileSync(file, entities.map((entity) => JSON.stringify(entity)).join("\n"));
    const env = { HOME: scratch, TARDYGRADA_STORE: place, MEMORY_FILE_PATH: file };
    const command = async (what: string, ...args: string[]): Promise<void> =>
      report({ what, ours: duration(await timed(() => execFileSync(executable, args, { env }))) });
    await command("Import them", "import", file);
    await command("Embed them, on all cores", "store", "index");
    await command("Verify their ledger", "ledger", "verify");

    const [ours, peer] = [await connect([executable, "serve"], env), await connect([process.execPath, PEER], env)];
    try {
      const first = await timed(() => ours.call("search", { text: QUERIES[0] }));
      report({ what: "A process's first search, which loads the model and the vectors", ours: duration(first) });
      await measureRecall(context, ours, place);
      await compareCalls(context, ours, peer);
    } finally {
      await Promise.all([ours.close(), peer.close()]);
    }
    await compareStarts(context, place);
  },
} satisfies Suite;
