import { expect, test } from "vitest";
import { callLine, capped, serve } from "./support.ts";

test("requests that fit one by one, but not together, do not end the server", () => {
  const { run } = capped({ "p.tardy": `fn long(n: int) -> str { ("x".repeat(60000000) + "{n}").to_upper() }` });
  const lines = Array.from({ length: 100 }, (_, n) => callLine(n, "long", { n }));
  const outcomes = serve(run, lines, ["p.tardy"]).map(({ result }) => result.structuredContent.error?.kind ?? "served");
  expect([outcomes.length, new Set(outcomes)]).toEqual([100, new Set(["served", "budget"])]);
});
