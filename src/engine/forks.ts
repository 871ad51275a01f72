import { hash } from "node:crypto";
import { existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Failure } from "../../vm/interpreter/failure.ts";
import { messageOf, Refusal } from "../../vm/refusal.ts";
import type { Evidence } from "../../vm/verify/contract.ts";
import { forksAround, type Program } from "../bytecode/program.ts";
import { cacheFolder, isUrl } from "../host/places.ts";
import { VERSION } from "../host/version.ts";
import { LOCK_FILE, type Pin, writePins } from "../modules/lock.ts";
import { Instance } from "./instance.ts";
import type { Launch } from "./launch.ts";
import { graphSourcesOf, type Loaded } from "./load.ts";
import { passing, runTests } from "./testing.ts";

/** The program with only one fork alive, so that verifying it runs none of the forker's own code. */
function alone(program: Program, fork: number): Program {
  const isInside = ({ agent }: { agent: number }): boolean => forksAround(program, agent)[0] === program.agents[fork];
  return {
    ...program,
    startOrder: program.startOrder.filter((slot) => isInside(program.slots[slot])),
    functions: program.functions.map((each) => (isInside(each) ? each : { ...each, role: "private" })),
  };
}

function withProof({ message, details }: Failure): string {
  const evidence = (details?.evidence ?? []) as Evidence[];
  return [message, ...evidence.map(({ text, source }) => `  ${text}${source ? ` (${source})` : ""}`)].join("\n");
}

/** Why the fork is not fit to use in this program, if it is not. */
async function objectionTo(loaded: Loaded, launch: Launch): Promise<string | undefined> {
  const instance = new Instance(loaded, passing(launch));
  try {
    instance.requireGraphFiles();
    const [broken] = (await instance.runtime.get()).slots.broken;
    if (broken) return `${loaded.program.slots[broken[0]].address} cannot be made here: ${withProof(broken[1])}`;
  } catch (error) {
    if (error instanceof Refusal && error.exitCode === 1) return error.message;
    throw error;
  } finally {
    await instance.close();
  }
  const failed = (await runTests(loaded, launch, () => true)).find(({ failure }) => failure);
  return failed && `its test "${failed.name}" fails here: ${failed.failure?.message}`;
}

/** Names all that the outcome of verifying depends on. */
function markerFor(loaded: Loaded, launch: Launch): string {
  const { table, permissions, settings } = launch;
  const stamps = graphSourcesOf(loaded, launch).map((source) => {
    const found = isUrl(source) ? undefined : statSync(source, { throwIfNoEntry: false });
    // What an endpoint or a folder holds can change unseen.
    return found?.isFile() ? [source, found.size, found.ctimeMs] : Date.now();
  });
  return join(
    cacheFolder(),
    "forks",
    "verified",
    hash("sha256", JSON.stringify([VERSION, loaded, stamps, table, permissions, settings])),
  );
}

/** Runs each fork's initialisers, invariants and tests in the forker's context, and then pins the forks. */
export async function acceptForks(loaded: Loaded, launch: Launch, pins: ReadonlyMap<string, Pin>): Promise<void> {
  const { program, folder } = loaded;
  const marker = markerFor(loaded, launch);
  const isVerified = existsSync(marker);
  for (const [index, { fork }] of isVerified ? [] : program.agents.entries()) {
    const objection =
      fork &&
      forksAround(program, index).length === 1 &&
      (await objectionTo({ ...loaded, program: alone(program, index) }, launch));
    if (objection) throw new Refusal(`the fork of "${fork.module}" is refused: ${objection}`, 1);
  }
  try {
    await writePins(folder, pins);
    mkdirSync(dirname(marker), { recursive: true });
    if (!isVerified) writeFileSync(marker, "");
  } catch (error) {
    console.error(
      `tardygrada: the forks are verified, but ${LOCK_FILE} or the cache cannot be written: ${messageOf(error)}`,
    );
  }
}
