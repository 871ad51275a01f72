import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { freemem } from "node:os";
import { join } from "node:path";
import { openKnowledge } from "../../src/host/knowledge/open.ts";
import { SidecarClient } from "../../src/host/sidecar/client.ts";
import { checkCertificate } from "../../vm/certificate/check.ts";
import type { Knowledge, Triple } from "../../vm/knowledge/contract.ts";
import { isBlank, isLiteral, RDF_TYPE } from "../../vm/knowledge/terms.ts";
import { UB, writeLubm } from "../graph/lubm.ts";
import { type BenchContext, duration, median, race, type Suite } from "../support/suite.ts";

const SIZES = [1_000_000, 10_000_000];
const CLAIMS = 5000;
const IN_FLIGHT = 100;

interface PeerRun {
  readonly milliseconds: number;
  readonly peakBytes: number;
}

function installPeer({ peers }: BenchContext): string {
  const folder = join(peers, "reasonable");
  const pip = ["-m", "pip", "install", "--quiet", "--only-binary", ":all:", "--target", folder, "reasonable==0.4.4"];
  if (!existsSync(join(folder, "reasonable"))) execFileSync("python3", pip, { stdio: "pipe" });
  return folder;
}

function runPeer(folder: string, files: readonly string[]): PeerRun {
  const script = join(import.meta.dirname, "../graph/materialise.py");
  const output = execFileSync("python3", [script, ...files], { env: { ...process.env, PYTHONPATH: folder } });
  const [seconds, peakBytes] = String(output).split(" ").map(Number);
  return { milliseconds: seconds * 1000, peakBytes };
}

/** The peer reads no RDF/XML, so both get the ontology's statements as N-Triples. */
async function convertOntology(source: string, target: string): Promise<void> {
  const sidecar = new SidecarClient();
  const { edges } = await openKnowledge([source], { sidecar }).match({}, 100_000);
  const written = (term: string) => (isBlank(term) || isLiteral(term) ? term : `<${term}>`);
  const stated = edges.filter(({ stated }) => stated).map(({ triple }) => `${triple.map(written).join(" ")} .\n`);
  writeFileSync(target, stated.join(""));
  sidecar.close();
}

function peakBytes({ pid }: SidecarClient): number {
  const path = `/proc/${pid}/status`;
  return existsSync(path) ? 1024 * Number(/VmHWM:\s*(\d+)/.exec(readFileSync(path, "utf8"))?.[1]) : Number.NaN;
}

/** Inferred triples from all over the graph, whose proofs take one to four steps. */
async function inferredClaims(knowledge: Knowledge): Promise<Triple[]> {
  const { edges } = await knowledge.match({ property: RDF_TYPE, object: `${UB}GraduateStudent` }, 500_000);
  const students = edges.filter((_, at) => at % Math.floor(edges.length / CLAIMS) === 0).slice(0, CLAIMS);
  return students.map(({ triple: [student] }, at) => [student, RDF_TYPE, `${UB}${at % 2 ? "Student" : "Person"}`]);
}

async function measureClaims(knowledge: Knowledge, { report }: BenchContext, size: string): Promise<void> {
  const claims = await inferredClaims(knowledge);
  const [proving, checking]: number[][] = [[], []];
  for (const triple of claims) {
    const start = performance.now();
    const { findings, digest } = await knowledge.check([{ triple }]);
    const proved = performance.now();
    if (!checkCertificate(findings[0].certificate, digest).valid) throw new Error(`${triple} was not proved`);
    proving.push(proved - start);
    checking.push(performance.now() - proved);
  }
  const [together] = await race(3, async () => {
    for (let start = 0; start < claims.length; start += IN_FLIGHT) {
      await Promise.all(claims.slice(start, start + IN_FLIGHT).map((triple) => knowledge.check([{ triple }])));
    }
  });
  const [alone, each] = [median(proving), together / claims.length];
  const target = "under 100 µs";
  report({
    what: `An inferred triple with its proof, one at a time, ${size}`,
    ours: duration(alone),
    target,
    met: alone < 0.1,
  });
  report({ what: `The same, ${IN_FLIGHT} at a time`, ours: `${duration(each)} each`, target, met: each < 0.1 });
  report({ what: "Its certificate, replayed by the checker", ours: duration(median(checking)) });
}

const suite: Suite = {
  title: "Loading and reasoning",
  method: `Generated LUBM data as Turtle, with the LUBM ontology. Loading is one run with an empty cache, from starting
the sidecar to the first answer, and includes hashing, the name index and writing the cache. Memory is the sidecar's
peak resident size. The peer is \`reasonable\`, less the time that it takes to hand its triples to Python; it is not run
where its memory would not fit. Nemo has no build on PyPI. Claims are timed from TypeScript, round trip included.`,

  async run(context) {
    const { data, scratch, executable, report } = context;
    if (!data) throw new Error("this suite needs --data, for the LUBM ontology");
    process.env.TARDYGRADA_CACHE = join(scratch, "cache");
    const [ontology, peer] = [join(scratch, "ontology.ttl"), installPeer(context)];
    await convertOntology(join(data, "graphs/lubm/univ-bench.owl"), ontology);
    let peerBytesEach = 0;
    for (const wanted of SIZES) {
      const files = [ontology, join(scratch, `lubm-${wanted}.ttl`)];
      const [triples, size] = [writeLubm(files[1], wanted), `${wanted / 1e6} million triples`];
      const sidecar = new SidecarClient();
      const knowledge = openKnowledge(files, { sidecar });
      const [ours] = await race(1, () => knowledge.summary());
      const [bytes, { inferred }] = [peakBytes(sidecar), await knowledge.summary()];
      const theirs = peerBytesEach * triples < freemem() * 0.8 ? runPeer(peer, files) : undefined;
      peerBytesEach = theirs ? theirs.peakBytes / triples : peerBytesEach;
      const needed = `reasonable not run: it needs about ${Math.round((peerBytesEach * triples) / 2 ** 30)} GB`;
      report({
        what: `Load and materialise ${size} (${inferred.toLocaleString("en")} inferred)`,
        ours: duration(ours),
        peer: theirs ? `reasonable ${duration(theirs.milliseconds)}` : needed,
        target: "twice as fast",
        met: theirs && ours * 2 <= theirs.milliseconds,
      });
      report({
        what: `Peak memory for each stated triple, ${size}`,
        ours: `${Math.round(bytes / triples)} bytes`,
        peer: theirs && `reasonable ${Math.round(peerBytesEach)} bytes, with the Python objects that it returns`,
        target: "under 100 bytes",
        met: bytes / triples < 100,
      });
      if (wanted === SIZES.at(-1)) {
        await measureClaims(knowledge, context, size);
        const args = ["graph", "query", "-", ...files.flatMap((file) => ["--graph", file])];
        const [open] = await race(5, () => execFileSync(executable, args, { input: `ASK { ?who a <${UB}Chair> }` }));
        report({
          what: `A whole \`graph query\` on ${size}, cached`,
          ours: duration(open),
          target: "under 200 ms",
          met: open < 200,
        });
      }
      sidecar.close();
      rmSync(files[1]);
    }
  },
};

export default suite;
