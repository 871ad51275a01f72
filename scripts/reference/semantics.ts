import { THRESHOLDS } from "../../src/bytecode/semantics/index.ts";
import type { Threshold } from "../../src/bytecode/semantics/keys.ts";
import { code, fenced, page, table } from "./markdown.ts";

export function semanticsPage(): string {
  const groups = Object.entries(THRESHOLDS).flatMap(([group, keys]) => [
    `## ${group}`,
    table(
      ["Key", "Default", "Takes", "Meaning"],
      Object.entries<Threshold>(keys).map(([key, each]) => [
        code(`${group}.${key}`),
        code(String(each.default)),
        each.range,
        each.meaning,
      ]),
    ),
  ]);
  return page("Thresholds", "src/bytecode/semantics/", [
    "`@semantics` sets these for an agent and all below it. The flag `--semantics key=value` stands over the program, and a forked module runs under its forker's thresholds.",
    fenced("tardy", "agent Careful @semantics(truth.min_confidence: 0.95, limits.max_request_ms: 5000) {}"),
    ...groups,
  ]);
}
