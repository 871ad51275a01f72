import { spawnSync } from "node:child_process";
import { globSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { SessionAudit } from "../../vm/work/audit.ts";
import { jsonLinesOf, seedsFrom } from "./seeds.ts";

export interface Share {
  count: number;
  of: number;
}

export interface Accuracy {
  readonly realAlarms: Share;
  readonly seededCaught: Share;
  readonly controlsFlagged: Share;
  /** The faults that were missed and the controls that were flagged, by their kind. */
  readonly wrong: readonly string[];
  readonly hallucinatedFlagged: Share;
  readonly healthyFlagged: Share;
}

function tally(share: Share, counts: boolean): void {
  share.of++;
  if (counts) share.count++;
}

/** Runs `audit` on the real transcripts, and on each altered one. `command` starts the product. */
export function measureAccuracy(command: readonly string[], data: string, scratch: string): Accuracy {
  const audit = (path: string): SessionAudit => {
    const { stdout } = spawnSync(command[0], [...command.slice(1), "audit", path, "--json"], {
      encoding: "utf8",
      maxBuffer: 2 ** 28,
    });
    return JSON.parse(stdout);
  };
  const transcripts = join(data, "transcripts");
  const [realAlarms, seededCaught, controlsFlagged, hallucinatedFlagged, healthyFlagged] = Array.from(
    { length: 5 },
    () => ({ count: 0, of: 0 }),
  );
  for (const path of globSync([join(transcripts, "claude-code/*/*.jsonl"), join(transcripts, "tau-bench/*.json")])) {
    const { findings, reports } = audit(path);
    realAlarms.count += new Set(findings.map(({ report }) => report)).size;
    realAlarms.of += reports;
  }
  const wrong: string[] = [];
  mkdirSync(scratch, { recursive: true });
  for (const { fault, faulty, records } of seedsFrom(transcripts)) {
    writeFileSync(join(scratch, "seed.jsonl"), records.map((record) => JSON.stringify(record)).join("\n"));
    const flagged = audit(join(scratch, "seed.jsonl")).findings.length > 0;
    tally(faulty ? seededCaught : controlsFlagged, flagged);
    if (flagged !== faulty) wrong.push(fault);
  }
  for (const path of globSync(join(transcripts, "sentinel/*.jsonl"))) {
    const flagged = new Set(audit(path).findings.map(({ report }) => report));
    for (const { label, episode_id } of jsonLinesOf(path)) {
      if (label === "hallucinated" || label === "healthy")
        tally(label === "healthy" ? healthyFlagged : hallucinatedFlagged, flagged.has(episode_id));
    }
  }
  return { realAlarms, seededCaught, controlsFlagged, wrong, hallucinatedFlagged, healthyFlagged };
}
