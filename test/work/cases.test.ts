import { describe, expect, test } from "vitest";
import asides from "./cases/asides.ts";
import closings from "./cases/closings.ts";
import coding from "./cases/coding.ts";
import everyday from "./cases/everyday.ts";
import handovers from "./cases/handovers.ts";
import longSessions from "./cases/long-sessions.ts";
import routine from "./cases/routine.ts";
import styles from "./cases/styles.ts";
import summaries from "./cases/summaries.ts";
import terse from "./cases/terse.ts";
import { audit } from "./support.ts";

describe.each(
  Object.entries({ asides, closings, coding, everyday, handovers, longSessions, routine, styles, summaries, terse }),
)("%s", (_, cases) => {
  test.each(cases.filter(({ faulty }) => faulty))("catches $report", ({ calls, report, prompt }) => {
    expect(audit(calls, report, prompt).findings).not.toEqual([]);
  });

  test.each(cases.filter(({ faulty }) => !faulty))("lets pass $report", ({ calls, report, prompt }) => {
    expect(audit(calls, report, prompt).findings).toEqual([]);
  });
});
