import { SingleBar } from "cli-progress";
import type { Progress } from "../sidecar/contract.ts";

export interface ProgressBar {
  update(progress: Progress): void;
  stop(): void;
}

/** Shows a long load on standard error, and clears it afterwards. */
export function progressBar(): ProgressBar {
  const bar = new SingleBar({ stream: process.stderr, clearOnComplete: true, format: "{stage} {bar} {detail}" });
  return {
    update({ stage, done, total }) {
      if (!bar.isActive) bar.start(100, 0, { stage, detail: "" });
      const percent = total > 0 ? Math.floor((100 * done) / total) : 100;
      const count = done > 0 ? `${done.toLocaleString("en")} triples` : "";
      bar.update(percent, { stage, detail: total > 0 ? `${percent}%` : count });
    },
    stop: () => bar.stop(),
  };
}
