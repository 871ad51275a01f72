import { existsSync } from "node:fs";
import { auditReport, type SessionAudit } from "../../../vm/work/audit.ts";
import { eventsOf, streamOf } from "../../../vm/work/dashcam.ts";
import { Evidence } from "../../../vm/work/evidence.ts";
import { mask } from "../../../vm/work/secrets.ts";
import { readText } from "../../host/input.ts";
import type { Options } from "../command.ts";
import { MAX_REPORT_BYTES, sessionFor, withStore } from "./observer.ts";

/** Holds a report in a text file against what `record`, `proxy` or `hook` logged for a session. */
export async function auditRecorded(path: string, options: Options): Promise<SessionAudit> {
  const report = await readText(path, MAX_REPORT_BYTES);
  const name = sessionFor(options);
  const steps = await withStore(options, (store) => eventsOf(store, streamOf({ actor: "", session: name })));
  if (steps.length === 0) console.error("Nothing was recorded in this session.");
  return {
    ...auditReport(new Evidence({ name, steps }), mask(report), { partial: true, exists: existsSync }),
    reports: 1,
  };
}
