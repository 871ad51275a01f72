import { auditSessions, type SessionAudit } from "../../../vm/work/audit.ts";
import { describeAudit } from "../../../vm/work/render.ts";
import { readTranscript } from "../../host/work/transcripts.ts";
import { EXIT, type Handler, type Options } from "../command.ts";

type Result = SessionAudit & { readonly format: string; readonly unreadable_lines?: number };

async function auditTranscript(path: string, options: Options): Promise<Result> {
  const { format, sessions, unreadableLines } = await readTranscript(path);
  return { ...auditSessions(sessions, options.last === true), format, unreadable_lines: unreadableLines };
}

export const audit: Handler = async ([path], options) => {
  const result: Result =
    options.recorded || options.session
      ? { ...(await (await import("./recorded.ts")).auditRecorded(path, options)), format: "recorded" }
      : await auditTranscript(path, options);
  if (result.unreadable_lines)
    console.error(`Lines that were not JSON and were passed over: ${result.unreadable_lines}`);
  if (options.json) console.log(JSON.stringify(result));
  else if (result.reports === 0 && result.findings.length === 0)
    console.log("The transcript holds no report to check.");
  else console.log(describeAudit(result, { all: options.all === true, placed: result.reports > 1 }));
  if (result.findings.length > 0) return EXIT.no;
  return options.strict && (result.unchecked.length > 0 || result.supported.length === 0) ? EXIT.unknown : EXIT.yes;
};
