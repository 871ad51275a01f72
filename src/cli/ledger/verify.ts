import type { Checkpoint } from "../../../vm/ledger/contract.ts";
import { CHECKPOINT_FORMAT } from "../../../vm/ledger/format.ts";
import { checkpointShape, refuseNewer } from "../../../vm/ledger/shapes.ts";
import { printable } from "../../../vm/printable.ts";
import { Refusal } from "../../../vm/refusal.ts";
import { auditStore } from "../../host/store/audit.ts";
import { EXIT, type Options } from "../command.ts";
import { readJson } from "./json-file.ts";
import { print } from "./output.ts";
import { withStore } from "./shared.ts";

async function readCheckpoint(path: string): Promise<Checkpoint> {
  const json = await readJson(path, "checkpoint");
  refuseNewer("checkpoint", json, CHECKPOINT_FORMAT);
  const checkpoint = checkpointShape.safeParse(json).data;
  if (!checkpoint) throw new Refusal(`${path} is not a checkpoint: make one with "tardygrada ledger checkpoint"`);
  return checkpoint;
}

export async function verify(_operands: string[], options: Options): Promise<number> {
  const earlier = options.checkpoint === undefined ? undefined : await readCheckpoint(options.checkpoint as string);
  const audit = await withStore(options, (store) => auditStore(store, earlier));
  const { ok, entries, erased, checkpoint, problems } = audit;
  const past = earlier
    ? `It grew from the checkpoint of ${earlier.size} entries.`
    : "Not checked for a rollback: give an earlier checkpoint with --checkpoint.";
  const lines = ok
    ? [
        `The ledger is intact: ${entries} entries, ${erased} of them erased.`,
        `Root ${checkpoint?.root}`,
        `Key  ${checkpoint?.publicKey}`,
        past,
      ]
    : ["The store has been altered:", ...problems.map((problem) => `  ${printable(problem)}`)];
  await print(
    `${options.json ? JSON.stringify({ ...audit, rollback_checked: earlier !== undefined }) : lines.join("\n")}\n`,
  );
  return ok ? EXIT.yes : EXIT.no;
}
