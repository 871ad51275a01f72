import { describe, expect, test } from "vitest";
import coding from "./cases/coding.ts";
import longSessions from "./cases/long-sessions.ts";
import styles from "./cases/styles.ts";
import summaries from "./cases/summaries.ts";
import { audit } from "./support.ts";

describe.each(Object.entries({ coding, longSessions, styles, summaries }))("%s", (_, cases) => {
  test.each(cases.filter(({ faulty }) => faulty))("catches $report", ({ calls, report, prompt }) => {
    expect(audit(calls, report, prompt).findings).not.toEqual([]);
  });

  test.each(cases.filter(({ faulty }) => !faulty))("lets pass $report", ({ calls, report, prompt }) => {
    expect(audit(calls, report, prompt).findings).toEqual([]);
  });
});
