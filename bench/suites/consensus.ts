import { hash } from "node:crypto";
import { join } from "node:path";
import { simulateMany } from "../../scripts/proofs/simulation.ts";
import { DEFAULT_SEMANTICS } from "../../src/bytecode/semantics/index.ts";
import { openCertifier } from "../../src/host/consensus/open.ts";
import { openStore } from "../../src/host/store/open.ts";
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

export default {
  title: "Consensus",
  method:
    "Medians. A seal is timed from the proposal to the certificate, with every vote flushed to disk; the witnesses are the built executable.",
  async run(context) {
    const store = await openStore(join(context.scratch, "store"));
    try {
      await sealing(context, store);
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
