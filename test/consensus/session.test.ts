import { expect, test } from "vitest";
import { sessionTools } from "../../src/engine/tools/session.ts";
import { SESSION_LIMITS } from "../../vm/consensus/session/session.ts";
import { again, choice, loop, protocol, REVIEW } from "./support.ts";

/** The tools over a store of plain JSON. Every payload type is taken to be text. */
function host(compiled, handlers = {}, saved = new Map()) {
  const log = [];
  const transact = () => async (work) => {
    const [writes, entries] = [new Map(), []];
    const result = await work({
      load: async (key) => JSON.parse(writes.get(key) ?? saved.get(key) ?? "null") ?? undefined,
      save: (key, state) => writes.set(key, JSON.stringify(state)),
      log: (entry) => entries.push(entry),
      runHandler: async (_, role, delivery) => handlers[role](delivery),
      admit: async (_, __, payload) => (typeof payload === "string" ? { payload } : { objection: "not text" }),
    });
    for (const [key, value] of writes) saved.set(key, value);
    log.push(...entries);
    return result;
  };
  const tools = sessionTools({ protocols: [{ protocol: compiled, played: Object.keys(handlers) }], transact });
  const [open, send, read] = tools.map(
    (tool) =>
      (args = {}) =>
        tool.run(args, { name: "test", via: "test" }),
  );
  return { open, send, read, log, saved };
}

test("a message out of turn or of the wrong type is refused with what was expected, and changes nothing", async () => {
  const { open, send, log, saved } = host(REVIEW);
  const { author, reviewer } = (await open()).data.handles;
  const before = new Map(saved);
  const refusals = [
    [{ handle: reviewer, label: "accept" }, "reviewer cannot send accept now: it must receive draft(str) from author"],
    [
      { handle: author, label: "draft", to: "checker", payload: "x" },
      "author cannot send draft to checker now: it must send draft(str) to reviewer",
    ],
    [{ handle: author, label: "draft", payload: 3 }, "draft must carry str: not text"],
    [{ handle: author, label: "draft" }, "draft must carry str: not text"],
  ];
  for (const [args, message] of refusals) {
    expect(await send(args)).toMatchObject({
      ok: false,
      data: { error: { message }, failed_layer: "protocol", expected: [{ label: "draft" }] },
    });
  }
  expect([saved, log.map(({ kind }) => kind)]).toEqual([before, Array(4).fill("violation")]);
  await send({ handle: author, label: "draft", payload: "x" });
  expect((await send({ handle: reviewer, label: "accept", payload: "extra" })).text).toContain(
    "accept carries nothing",
  );
});

test("a handle is needed, is not stored, and dies with a change of protocol", async () => {
  const { open, read, saved } = host(REVIEW);
  const { session, handles } = (await open()).data;
  for (const handle of [session, `${session}.guess`, "", "../x.y"])
    await expect(read({ handle })).rejects.toThrow(/no role has this handle/);
  expect([...saved.values()].join()).not.toContain(handles.author);
  expect((await host(REVIEW, {}, saved).read({ handle: handles.author })).data.status).toBe("your-turn");
  await expect(
    host(protocol("author b", "author>b:x").protocol, {}, saved).read({ handle: handles.author }),
  ).rejects.toThrow(/has changed/);
});

test("a message waits until its receiver gets that far, up to a limit", async () => {
  const { open, send, read } = host(protocol("a b c", "c>b:go", loop("L", "a>b:x:str", again("L"))).protocol);
  const { a, b, c } = (await open()).data.handles;
  for (let index = 0; index < SESSION_LIMITS.inFlight; index++)
    await send({ handle: a, label: "x", payload: `${index}` });
  await expect(send({ handle: a, label: "x", payload: "" })).rejects.toThrow(/already wait for b/);
  expect((await read({ handle: b })).data.messages).toEqual([]);
  expect((await send({ handle: c, label: "go" })).data.status).toBe("done");
  const { messages, cursor, more } = (await read({ handle: b })).data;
  expect([messages.slice(0, 3).map(({ label, payload }) => payload ?? label), cursor, more]).toEqual([
    ["go", "0", "1"],
    50,
    true,
  ]);
  expect((await read({ handle: b, after: 256 })).data).toMatchObject({ messages: [{ payload: "255" }], more: false });
  const text = (size) => ({ handle: a, label: "x", payload: "x".repeat(size - 2) });
  expect((await send(text(SESSION_LIMITS.payloadCharacters))).ok).toBe(true);
  await expect(send(text(SESSION_LIMITS.payloadCharacters + 1))).rejects.toThrow(/at most/);
});

test("the program's own roles are monitored too, and cannot talk for ever", async () => {
  const rally = protocol(
    "a b",
    loop("L", choice("a", ["a>b:ping", "b>a:pong", again("L")], ["a>b:x", "a>b:stop"])),
  ).protocol;
  const players = (rounds) => {
    let left = rounds;
    return {
      a: () => (left-- > 0 ? ["ping"] : ["x", "stop"]).map((label) => ({ to: "b", label })),
      b: ({ label }) => (label === "ping" ? [{ to: "a", label: "pong" }] : []),
    };
  };
  const most = SESSION_LIMITS.messagesInOneCall / 2 - 1;
  const played = host(rally, players(most));
  expect([(await played.open()).data.finished, played.log.length, played.log.at(-1).body.last]).toEqual([
    true,
    SESSION_LIMITS.messagesInOneCall,
    true,
  ]);
  await expect(host(rally, players(most + 1)).open()).rejects.toThrow(/more than 10000 messages/);
  await expect(host(rally, { a: () => [{ to: "b", label: "pong" }] }).open()).rejects.toThrow(/a cannot send pong/);
});
