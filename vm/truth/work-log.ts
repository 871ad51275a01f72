import type { Store } from "../ledger/contract.ts";
import type { Caller } from "../runtime/contract.ts";
import type { WorkLog } from "../verify/contract.ts";

const EVENTS_CONSULTED = 1000;

/** What the dashcam has seen of a caller, or of the task that it works on. */
export function workLog(store: () => Promise<Store>, { name, task }: Caller, claim = ""): WorkLog {
  return {
    async objectionTo(citation) {
      const [{ checkCitations }, { eventsOf, streamOf }] = await Promise.all([
        import("../work/citations.ts"),
        import("../work/dashcam.ts"),
      ]);
      const events = await eventsOf(await store(), streamOf({ actor: name, task }), EVENTS_CONSULTED);
      return checkCitations({ claim, cites: [citation] }, events).findings[0]?.observed;
    },
  };
}
