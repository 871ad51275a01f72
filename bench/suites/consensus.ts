import { hash } from "node:crypto";
import { join } from "node:path";
import { simulateMany } from "../../scripts/proofs/simulation.ts";
import { DEFAULT_SEMANTICS } from "../../src/bytecode/semantics/index.ts";
import { openCertifier } from "../../src/host/consensus/open.ts";
import { openKnowledge } from "../../src/host/knowledge/open.ts";
import { openStore } from "../../src/host/store/open.ts";
import { openVerifier } from "../../src/host/verifier.ts";
import type { Participant } from "../../vm/consensus/contract.ts";
import { coordinate } from "../../vm/consensus/coordinate.ts";
import { replicaKey } from "../../vm/consensus/keys.ts";
import type { Store } from "../../vm/ledger/contract.ts";
import { startWitness } from "../consensus/witnesses.ts";
import { type BenchContext, duration, race, type Suite } from "../support/suite.ts";

async function sealing({ executable, scratch, report }: BenchContext, store: Store): Promise<void> {
  const witnesses = await Promise.all(
    [0, 1, 2, 3].map((index) => startWitness([executable], join(scratch, `witness-${index}`))),
  );
  const local = await openCertifier(store);
  const remote = await openCertifier(
    store,
    witnesses.map(({ address }) => address),
  );
  const digest = hash("sha256", "value");
  let slot = 0;
  const sealBy = (certifier: typeof local) => () =>
    certifier.certify(`slot ${slot++}`, digest, DEFAULT_SEMANTICS.immutability);
  const key = replicaKey(Buffer.alloc(32));
  const floor = (): Promise<unknown> => {
    for (let count = 0; count < 4; count++) key.sign(Buffer.from(digest));
    return store.append([{ kind: "floor", subject: digest, actor: "bench", body: digest }]);
  };
  try {
    const [ours, least] = await race(500, sealBy(local), floor);
    report({
      what: "Seal a value, 4 replicas in the process",
      ours: duration(ours),
      peer: `4 signatures and one durable append: ${duration(least)}`,
    });
    const [four] = await race(300, sealBy(remote));
    report({ what: "Seal a value, 4 witnesses on loopback", ours: duration(four) });
    await witnesses[3].kill();
    const [three] = await race(300, sealBy(remote));
    report({ what: "The same with one witness killed", ours: duration(three) });
  } finally {
    remote.close();
    await Promise.all(witnesses.map((witness) => witness.kill()));
  }
}

async function crowd({ report }: BenchContext, store: Store): Promise<void> {
  const knowledge = openKnowledge([join(import.meta.dirname, "../../examples/atlas.ttl")]);
  const verifier = openVerifier(knowledge);
  const truth = "Paris is the capital of France";
  const crowds = {
    "one wrong answer": () => "Lyon is the capital of France",
    "a million different answers": (index: number) => `Town ${index} is the capital of France`,
  };
  try {
    for (const [what, claimOf] of Object.entries(crowds)) {
      const participants: Participant[] = Array.from({ length: 1_000_000 }, (_, index) => ({
        name: `agent ${index}`,
        ask: () => ({ claim: claimOf(index) }),
      }));
      participants.push({ name: "expert", ask: () => ({ claim: truth, fact: true }) });
      const request = {
        program: what,
        actor: "bench",
        question: "What is the capital of France?",
        participants,
        graph: "atlas",
      };
      let won = true;
      const [time] = await race(3, async () => {
        const { outcome } = await coordinate(
          { ...request, semantics: DEFAULT_SEMANTICS },
          { journal: store, verifier },
        );
        won &&= outcome.answer === truth;
      });
      report({
        what: `One proof against a million participants with ${what}`,
        ours: `${duration(time)}, and the proof ${won ? "wins" : "loses"}`,
        target: "under 1 s",
        met: won && time < 1000,
      });
    }
  } finally {
    await knowledge.close();
  }
}

export default {
  title: "Consensus",
  method:
    "Medians. A seal is timed from the proposal to the certificate, with every vote flushed to disk; the witnesses are the built executable. The million participants are functions in the process that answer at once, and the time covers asking them, verifying the proof and recording the outcome.",
  async run(context) {
    const store = await openStore(join(context.scratch, "store"));
    try {
      await sealing(context, store);
      await crowd(context, store);
    } finally {
      await store.close();
    }
    const { failures, certificates } = simulateMany(10_000);
    context.report({
      what: "Disagreements or stalls in 10,000 simulations",
      ours: `${failures.length}, in ${certificates} certificates`,
      target: "0",
      met: failures.length === 0,
    });
  },
} satisfies Suite;
