import { type Ballot, decide } from "../../vm/consensus/coordination/rule.ts";
import { quorumOf } from "../../vm/consensus/quorum.ts";
import { reaches, replicaStep, tallyStep } from "../../vm/consensus/replica.ts";
import { seeded } from "./random.ts";

/** A term for Coq to evaluate, and what the shipped TypeScript makes of the same input. */
export interface Trace {
  readonly name: string;
  readonly term: string;
  readonly observed: readonly number[];
}

/** The inputs come from the seed alone, so a faulty implementation is given the same ones. */
function sealingTrace(seed: number): Trace {
  const random = seeded(seed);
  const size = 1 + (seed % 16);
  const held = new Map<string, number | undefined>();
  const tallies = new Map<string, readonly number[]>();
  const events: string[] = [];
  const observed: number[] = [];
  for (let count = 0; count < 20 + 8 * size; count++) {
    // One past the last replica, so that outsiders' votes are tried too.
    const replica = random.below(size + 1);
    const [slot, digest, good] = [Number(random.chance(0.1)), Number(random.chance(0.2)), random.chance(0.9)];
    const roll = random.below(200);
    if (roll < 70) {
      events.push(`to_replica ${replica} ${slot} ${digest} ${good}`);
      const step = replicaStep(held.get(`${replica} ${slot}`), digest, good);
      held.set(`${replica} ${slot}`, step.held);
      observed.push(["vote", "taken", "ignored"].indexOf(step.reply), step.held === undefined ? 0 : step.held + 1);
    } else if (roll < 190) {
      events.push(`to_proposer ${replica} ${slot} ${digest} ${good}`);
      const before = tallies.get(`${slot} ${digest}`) ?? [];
      const voters = good ? tallyStep(size, before, replica) : before;
      tallies.set(`${slot} ${digest}`, voters);
      observed.push(voters.length, Number(reaches(quorumOf(size), voters)));
    } else if (roll < 199) {
      events.push(`restart_replica ${replica}`);
    } else {
      events.push("restart_proposer");
      tallies.clear();
    }
  }
  return { name: `sealing, seed ${seed}`, term: `trace ${size} [${events.join("; ")}]`, observed };
}

function ruleTrace(seed: number): Trace {
  const random = seeded(seed);
  const ballots: Ballot[] = Array.from({ length: random.below(12) }, () => ({
    side: random.below(3),
    rank: random.chance(0.3) ? 0 : 1 + random.below(4),
    source: random.below(6),
  }));
  const demands = { minSources: 1 + random.below(3), minShare: [0, 0, 250, 500, 667, 1000][random.below(6)] };
  const decision = decide(ballots, demands);
  const code = ["unproved", "decided", "short", "contested"].indexOf(decision.kind);
  const sides = "side" in decision ? [decision.side] : "sides" in decision ? decision.sides : [];
  const list = ballots.map(({ side, rank, source }) => `Build_ballot ${side} ${rank} ${source}`).join("; ");
  return {
    name: `rule, seed ${seed}`,
    term: `vote ${demands.minSources} ${demands.minShare} [${list}]`,
    observed: [code, ...sides],
  };
}

export function traces(): Trace[] {
  return [
    ...Array.from({ length: 160 }, (_, seed) => sealingTrace(seed)),
    ...Array.from({ length: 500 }, (_, seed) => ruleTrace(seed)),
    ...Array.from({ length: 65 }, (_, size) => ({
      name: `quorum of ${size + 1}`,
      term: `[quorum ${size + 1}]`,
      observed: [quorumOf(size + 1)],
    })),
  ];
}
