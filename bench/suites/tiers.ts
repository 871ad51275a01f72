import type { Tier } from "../../src/bytecode/levels.ts";
import { DEFAULT_SEMANTICS } from "../../src/bytecode/semantics/index.ts";
import { openAgentSpace } from "../../src/host/agents.ts";
import { loadNative } from "../../src/host/native/library.ts";
import { openStore } from "../../src/host/store/open.ts";
import type { AgentSpace, Transaction } from "../../vm/agents/contract.ts";
import type { Certifier, QuorumCertificate } from "../../vm/consensus/contract.ts";
import { type BenchContext, duration, median, race, type Suite } from "../support/suite.ts";

const VALUES = 100_000;
const WARM_UP = 10_000;
const REPEATS = 2_000_000;
const ROUNDS = 15;
const FIRST_READ_FLOORS = { verified: 2, hardened: 3, sovereign: 5 } as const;

/** Signing is no part of a read, and 100,000 certificates would take minutes to make. */
const unsigned: Certifier = {
  certify: async () => ({}) as QuorumCertificate,
  objectionTo: () => undefined,
  isCurrent: () => true,
  close() {},
};

async function withSpace<T>(
  place: string,
  slots: { tier: Tier; count: number; type: "int" | "str"; certifier?: Certifier },
  use: (space: AgentSpace) => Promise<T>,
): Promise<T> {
  const { tier, count, type, certifier } = slots;
  const declarations = Array.from({ length: count }, (_, slot) => {
    const initial = JSON.stringify(type === "int" ? slot : `note ${slot}`);
    return { address: `v${slot}`, type, tier, initial, strength: "Axiomatic" as const, semantics: DEFAULT_SEMANTICS };
  });
  const store = await openStore(place);
  const space = openAgentSpace(store, { program: tier, declarations, semantics: DEFAULT_SEMANTICS, certifier });
  try {
    await space.start();
    return await use(space);
  } finally {
    await space.close();
    await store.close();
  }
}

const [messages, digests] = [Buffer.alloc(VALUES * 8, 1), Buffer.alloc(VALUES * 32)];

function hashAll(): void {
  loadNative().sha256(messages, 8, VALUES, digests);
}

function sumOfView(view: Float64Array): number {
  let sum = 0;
  for (let read = 0; read < REPEATS; read++) sum += view[read & 7];
  return sum;
}

function sumRepeatedly(tx: Transaction): number {
  let sum = 0;
  for (let read = 0; read < REPEATS; read++) sum += tx.number(read & 7);
  return sum;
}

function lengthsRepeatedly(tx: Transaction): number {
  let sum = 0;
  for (let read = 0; read < REPEATS; read++) sum += (tx.text(read & 7) as string).length;
  return sum;
}

function sumOnce(tx: Transaction, count: number): number {
  let sum = 0;
  for (let slot = 0; slot < count; slot++) sum += tx.number(slot);
  return sum;
}

function lengthsOnce(tx: Transaction, count: number): number {
  let sum = 0;
  for (let slot = 0; slot < count; slot++) sum += (tx.text(slot) as string).length;
  return sum;
}

function reportInFloors(context: BenchContext, what: string, ours: number, floor: number, most?: number): void {
  context.report({
    what,
    ours: `${duration(ours)} (${(ours / floor).toFixed(2)} floors)`,
    peer: `hash floor ${duration(floor)}`,
    ...(most && { target: `at most ${most} floors`, met: ours <= most * floor }),
  });
}

async function letReads(context: BenchContext, space: AgentSpace): Promise<void> {
  const plain = Float64Array.from(space.numbers);
  const [ours, peer] = await race(
    ROUNDS,
    () => space.transact("bench", () => sumOfView(space.numbers)),
    () => sumOfView(plain),
  );
  context.report({
    what: "Repeated read, `let` int",
    ours: duration(ours / REPEATS),
    peer: `plain typed array ${duration(peer / REPEATS)}`,
    target: "at most twice",
    met: ours <= 2 * peer,
  });
}

async function checkedReads(
  context: BenchContext,
  tier: keyof typeof FIRST_READ_FLOORS,
  type: "int" | "str",
): Promise<void> {
  const [once, repeatedly] = type === "int" ? [sumOnce, sumRepeatedly] : [lengthsOnce, lengthsRepeatedly];
  const slots = { tier, type, certifier: unsigned };
  // So that the very first read is not a measure of the compiler.
  await withSpace(":memory:", { ...slots, count: WARM_UP }, (space) =>
    race(50, () => space.transact("bench", (tx) => once(tx, WARM_UP))),
  );
  await withSpace(":memory:", { ...slots, count: VALUES }, async (space) => {
    const readAll = (): Promise<number> => space.transact("bench", (tx) => once(tx, VALUES));
    const [cold] = await race(1, readAll);
    const [first, again, hashes] = await race(ROUNDS, readAll, () => space.transact("bench", repeatedly), hashAll);
    const [name, floor, most] = [`\`@${tier}\` ${type}`, hashes / VALUES, FIRST_READ_FLOORS[tier]];
    reportInFloors(context, `Repeated read, ${name}`, again / REPEATS, floor, 0.5);
    reportInFloors(context, `First read in a request, ${name}`, first / VALUES, floor, most);
    reportInFloors(context, `First read since start-up (one sample), ${name}`, cold / VALUES, floor, most);
  });
}

async function requests(context: BenchContext, tier: Tier): Promise<void> {
  await withSpace(context.scratch, { tier, count: 8, type: "int" }, async (space) => {
    const [reading] = await race(5000, () => space.transact("bench", (tx) => tx.number(3)));
    const samples: number[] = [];
    for (let index = 0; index < 200; index++) {
      const note = { text: '"a short note"', type: "str", tier, strength: "Attested" } as const;
      samples.push(...(await race(1, () => space.transact("bench", (tx) => tx.put("Notes", `${index}`, note)))));
    }
    context.report({
      what: `A whole request on a store on disk, ${tier}`,
      ours: `reads one value in ${duration(reading)}, creates one durably in ${duration(median(samples))}`,
    });
  });
}

export default {
  title: "Memory tiers",
  method: `Reads go through the calls that \`ctx_load\` makes, inside a request, and include the check in C. The hash floor is SHA-256 of 8 bytes in a C loop, timed in turn with the reads. First reads are of ${VALUES.toLocaleString("en")} different values; every request hashes each value that it reads anew, and a string is also decoded on its first read since start-up. For the read figures, sovereigns are stored without certificates, which no read looks at; the whole-request figures make real ones. Medians unless marked.`,
  async run(context) {
    await withSpace(":memory:", { tier: "let", count: 8, type: "int" }, (space) => letReads(context, space));
    for (const type of ["int", "str"] as const) {
      for (const tier of ["verified", "hardened", "sovereign"] as const) await checkedReads(context, tier, type);
    }
    for (const tier of ["mutable", "let", "verified", "hardened", "sovereign"] as const) await requests(context, tier);
  },
} satisfies Suite;
