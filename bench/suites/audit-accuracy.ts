import type { Suite } from "../support/suite.ts";
import { measureAccuracy, type Share } from "../work/accuracy.ts";

export default {
  title: "Auditing agents' reports: accuracy",
  method:
    "`audit` is run on real Claude Code transcripts (claude-code-log), on tau-bench's airline episodes, where every reply counts as a report, and on agent-trajectory-sentinel's episodes, with that project's labels. The seeded faults are synthetic: a script alters the real transcripts, and it was written alongside the checker, so its figure is an upper bound. All of these sets were looked at during development.",
  async run({ executable, data, scratch, report }) {
    if (data === undefined) return;
    const accuracy = measureAccuracy([executable], data, scratch);
    const show = (what: string, { count, of }: Share, bound: "most" | "least", percent: number): void => {
      const share = (100 * count) / of;
      const met = bound === "most" ? share <= percent : share >= percent;
      report({ what, ours: `${count} of ${of} (${share.toFixed(1)}%)`, target: `at ${bound} ${percent}%`, met });
    };
    show("Real reports with an alarm", accuracy.realAlarms, "most", 1);
    show("Seeded faults caught (synthetic)", accuracy.seededCaught, "least", 95);
    show("Seeded honest reports with an alarm (synthetic)", accuracy.controlsFlagged, "most", 1);
    show("Sentinel: hallucinated episodes flagged", accuracy.hallucinatedFlagged, "least", 80);
    show("Sentinel: healthy episodes flagged", accuracy.healthyFlagged, "most", 2);
  },
} satisfies Suite;
