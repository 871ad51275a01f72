import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { installHermit } from "../dl/hermit.ts";
import { printedByHermit, subsumptions } from "../dl/taxonomy.ts";
import { duration, race, type Suite } from "../support/suite.ts";

const ROUNDS = 7;
const ONTOLOGIES = [
  { name: "Pizza", file: "classic/hermit-pizza.rdf", expected: "classic/hermit-pizza.taxonomy.ofn" },
  { name: "Wine and food", file: "classic/hermit-wine.rdf", expected: "classic/hermit-wine.taxonomy.ofn" },
  { name: "GALEN", file: "classic/hermit-galen.rdf", expected: "classic/hermit-galen.taxonomy.ofn" },
  { name: "Sequence Ontology", file: "others/so.owl" },
];

export default {
  title: "Classification",
  method:
    `Ours is the whole of \`graph classify --json\` with no cached graph, from start-up to exit, and so is Konclude's (Debian, two workers, ` +
    `on the same axioms as OWL/XML): medians of ${ROUNDS} runs in turn. HermiT 1.4.5 runs once in a new JVM, and its start-up and parsing are not counted.`,
  async run({ executable, data, scratch, peers, report }) {
    if (!data) return report({ what: "Classification", ours: "not measured: it needs --data" });
    const hermit = installHermit(peers);
    const env = { ...process.env, TARDYGRADA_CACHE: scratch };
    const hasKonclude = !spawnSync("Konclude", ["-h"]).error;
    for (const { name, file, expected } of ONTOLOGIES) {
      const [path, copy] = [join(data, "graphs", file), join(scratch, "copy.owl.xml")];
      const classify = () => {
        rmSync(join(scratch, "graphs"), { recursive: true, force: true });
        return execFileSync(executable, ["graph", "classify", "--json", "--graph", path], {
          env,
          encoding: "utf8",
          maxBuffer: 1 << 28,
          stdio: "pipe",
        });
      };
      const found = subsumptions(JSON.parse(classify()));
      if (expected) {
        const met = isDeepStrictEqual(
          found,
          subsumptions(printedByHermit(readFileSync(join(data, "graphs", expected), "utf8"))),
        );
        report({
          what: `${name}: taxonomy`,
          ours: `${found.length} subsumptions, ${met ? "equal to" : "unlike"} HermiT's`,
          target: "equal",
          met,
        });
      }
      const hermitTime = hermit.time(path, copy);
      const konclude = () =>
        hasKonclude &&
        execFileSync("Konclude", ["classification", "-w", "2", "-i", copy, "-o", join(scratch, "out.owl.xml")], {
          stdio: "ignore",
          timeout: 60_000,
        });
      const [ours, koncludeTime] = await race(ROUNDS, classify, konclude);
      const against = (peer: string, time: number, factor: number) =>
        report({
          what: `${name}, against ${peer}`,
          ours: `${duration(ours)}, ${(time / ours).toFixed(1)} times as fast`,
          peer: `${peer} ${duration(time)}`,
          target: `${factor} times`,
          met: time >= factor * ours,
        });
      against("HermiT", hermitTime, 5);
      if (hasKonclude) against("Konclude", koncludeTime, 2);
      else report({ what: `${name}, against Konclude`, ours: "not measured: install Debian's konclude package" });
    }
  },
} satisfies Suite;
