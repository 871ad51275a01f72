import { expect, onTestFinished, test } from "vitest";
import { NEEDLES, notes } from "../../bench/store/notes.ts";
import { isolatedEnv } from "../support/cli.ts";
import { connect } from "./clients.ts";
import { survivesKills } from "./kills.ts";

test("200 kills during writes from 4 processes lose no acknowledged write", { timeout: 400_000 }, async () => {
  const { acknowledged, interrupted } = await survivesKills(200);
  expect(acknowledged).toBeGreaterThan(600);
  expect(interrupted).toBeGreaterThan(100);
});

test("a question finds its note among 10,000 others", { timeout: 200_000 }, async () => {
  const server = await connect(isolatedEnv());
  onTestFinished(() => server.close());
  const values = [...NEEDLES.map(({ note }) => note), ...notes(10_000)];
  const waiting = values.entries();
  const writer = async () => {
    for (const [at, value] of waiting) await server.call("remember", { name: `note-${at}`, value });
  };
  await Promise.all([writer(), writer(), writer(), writer()]);
  for (const { note, question } of NEEDLES) {
    expect((await server.call("search", { text: question })).structuredContent.results[0].value).toBe(note);
  }
});
