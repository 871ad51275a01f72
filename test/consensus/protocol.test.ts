import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { describeState } from "../../src/bytecode/protocol.ts";
import { MAX_ROLES, MAX_STEPS } from "../../src/check/protocol/protocol.ts";
import { checkRole } from "../../src/check/protocol/role.ts";
import { Monitor } from "../../vm/consensus/session/monitor.ts";
import { again, choice, loop, message, name, protocol, REVIEW } from "./support.ts";

const messages = (problems) => problems.map((problem) => problem.message);

describe("projection", () => {
  test("gives each role only what it sees", () => {
    const [author, , checker] = REVIEW.machines.map((machine) => machine.states.map(describeState));
    expect(author).toEqual([
      "send draft(str) to reviewer",
      "receive revise(str) from reviewer or receive accept() from reviewer",
      "send draft(str) to reviewer",
      "do nothing more",
    ]);
    expect(checker[0]).toBe("receive wait() from reviewer or receive check(Fact) from reviewer");
  });

  test.each([
    ["a bystander that acts alike in both branches", "a b c", [choice("a", ["a>b:x", "c>b:z"], ["a>b:y", "c>b:z"])]],
    ["a bystander told after a loop", "a b c", [loop("L", choice("a", ["a>b:x", again("L")], ["a>b:y"])), "b>c:z"]],
    ["a choice passed on by another", "a b c", [choice("a", ["a>b:x", "b>c:x"], ["a>b:y", "b>c:y"])]],
    ["a service that never ends", "a b", [loop("L", "a>b:x", "b>a:y", again("L"))]],
    ["a choice within a choice", "a b", [choice("a", [choice("a", ["a>b:x"], ["a>b:y"])], ["a>b:z"])]],
  ])("accepts %s", (_, roles, body) => expect(protocol(roles, ...body).problems).toEqual([]));

  test.each([
    ["a a b", ["a>b:x"], "the role a is declared twice"],
    ["a b", ["a>c:x"], "P has no role c"],
    ["a b", ["a>a:x"], "a cannot send to itself"],
    ["a b c", ["a>b:x"], "c neither sends nor receives"],
    ["a b", [], "P has no messages"],
    ["a b", ["a>b:x:int", "a>b:x:str"], "x from a to b carries str here and int earlier"],
    ["a b", ["a>b:x", again("L")], "no loop around this is named L"],
    ["a b", [loop("L", loop("L", "a>b:x"))], "a loop around this one is also named L"],
    ["a b", [loop("L", "a>b:x", again("L")), "a>b:y"], "this step is never reached"],
    ["a b", ["a>b:x", loop("L", again("L"))], "this can repeat with no message sent"],
    ["a b", [loop("L", choice("a", ["a>b:x"], [again("L")]))], "this can repeat with no message sent"],
    [
      "a b",
      [choice("a", ["a>b:x"], ["b>a:y"])],
      "a makes this choice, so each branch must start with a message from a",
    ],
    ["a b", [choice("a", ["a>b:x"], [])], "a makes this choice, so each branch must start with a message from a"],
    ["a b", [choice("a", ["a>b:x"], ["a>b:x", "b>a:y"])], "two branches start with x to b"],
    ["a b c", [choice("a", ["a>b:x", "b>c:z"], ["a>b:y"])], "c cannot tell whether to receive z() from b or to stop"],
    [
      "a b c",
      [choice("a", ["a>b:x", "c>b:p"], ["a>b:y", "c>b:q"])],
      /^c cannot tell whether to send . ?\(\) to b or to send/,
    ],
    ["a b c", [choice("a", ["a>b:x", "a>c:p"], ["a>b:y", "b>c:q"])], /^c cannot tell whether to receive/],
    ["a b c", [choice("a", ["a>b:x", "c>b:p"], ["a>b:y", loop("L", "a>b:z", again("L"))])], /to keep silent$/],
  ])("refuses, with one problem, case %#", (roles, body, expected) => {
    const checked = protocol(roles, ...body);
    expect(messages(checked.problems)).toEqual([
      typeof expected === "string" ? expected : expect.stringMatching(expected),
    ]);
    expect(checked.protocol).toBeUndefined();
  });

  test("holds its limits at the edge", () => {
    const steps = (count) => protocol("a b", ...Array(count).fill("a>b:x"));
    expect(steps(MAX_STEPS).problems).toEqual([]);
    expect(messages(steps(MAX_STEPS + 1).problems)).toEqual([`a protocol may have at most ${MAX_STEPS} steps`]);
    const star = (count) => {
      const roles = Array.from({ length: count }, (_, index) => `r${index}`);
      return protocol(roles.join(" "), ...roles.slice(1).map((role) => `r0>${role}:x`));
    };
    expect(star(MAX_ROLES).problems).toEqual([]);
    expect(messages(star(MAX_ROLES + 1).problems)).toEqual([`a protocol may have at most ${MAX_ROLES} roles`]);
  });

  test("refuses a role that would have to remember too much", () => {
    const tell = (label) => [`a>b:${label}`, `b>c:${label}`];
    const either = choice("a", tell("x"), tell("y"));
    const body = [
      loop("L", choice("a", [...tell("x"), again("L")], [...tell("y"), again("L")], ["a>b:z", "b>c:x"])),
      ...Array(11).fill(either),
      ...tell("end"),
    ];
    expect(messages(protocol("a b c", ...body).problems)).toEqual(["c would need more than 1024 states"]);
  });
});

describe("every protocol that is accepted", () => {
  const role = fc.constantFrom("a", "b", "c");
  const other = (from, step) => "abc"[("abc".indexOf(from) + step) % 3];
  const sent = fc
    .tuple(role, fc.integer({ min: 1, max: 2 }), fc.constantFrom("x", "y"))
    .map(([from, step, label]) => message(`${from}>${other(from, step)}:${label}`));
  const branch = (tail) => fc.tuple(fc.integer({ min: 1, max: 2 }), fc.array(sent, { maxLength: 2 }), tail);
  const chosen = (tail) =>
    fc
      .tuple(role, branch(tail), branch(fc.constant([])))
      .map(([at, ...branches]) =>
        choice(
          at,
          ...branches.map(([step, rest, end], index) => [`${at}>${other(at, step)}:${"xy"[index]}`, ...rest, ...end]),
        ),
      );
  const looping = chosen(fc.constant([again("L")])).map((step) => loop("L", step));
  const bodies = (...kinds) => fc.array(fc.oneof(sent, ...kinds), { minLength: 1, maxLength: 3 });

  /** Visits each way that the roles' sends can interleave, up to a number of sends. */
  function explore(compiled, visit, standing = undefined, sends = [], seen = new Set()) {
    const monitor = new Monitor(compiled, standing);
    while (monitor.deliver());
    const moves = compiled.machines.flatMap(({ role }) =>
      monitor
        .options(role)
        .filter((step) => step.action === "send")
        .map((step) => [role, step]),
    );
    if (moves.length === 0) visit(monitor, sends);
    if (sends.length >= 10 || seen.has(byRole(sends))) return;
    seen.add(byRole(sends));
    for (const [role, step] of moves) {
      const next = new Monitor(compiled, monitor.standing);
      next.send(role, step, undefined);
      explore(compiled, visit, next.standing, [...sends, `${role}>${step.peer}:${step.label}`], seen);
    }
  }
  const byRole = (sends) => sends.toSorted((a, b) => a[0].localeCompare(b[0])).join();
  const pathsOf = (block) =>
    block.reduce(
      (paths, step) => {
        const tails =
          step.kind === "choice"
            ? step.branches.flatMap(pathsOf)
            : [[`${step.from.text}>${step.to.text}:${step.label.text}`]];
        return paths.flatMap((path) => tails.map((tail) => [...path, ...tail]));
      },
      [[]],
    );

  async function accepted(arbitrary) {
    const cases = (await fc.sample(arbitrary, { seed: 8, numRuns: 2500 })).map((body) => ({
      body,
      compiled: protocol("a b c", ...body).protocol,
    }));
    const kept = cases.filter(({ body, compiled }) => compiled && body.some((step) => step.kind !== "message"));
    expect(kept.length).toBeGreaterThan(50);
    return kept;
  }

  test("never deadlocks, strands a message or delivers an unexpected one", async () => {
    for (const { compiled } of await accepted(bodies(chosen(fc.constant([])), looping))) {
      explore(compiled, (monitor) => expect([monitor.finished, monitor.standing.inFlight]).toEqual([true, []]));
    }
  });

  test("allows just the conversations that it spells out", async () => {
    for (const { body, compiled } of await accepted(bodies(chosen(fc.constant([]))))) {
      const ran = new Set();
      explore(compiled, (_, sends) => ran.add(byRole(sends)));
      expect(ran).toEqual(
        new Set(
          pathsOf(body)
            .filter((path) => path.length <= 10)
            .map(byRole),
        ),
      );
    }
  });
});

describe("a role's handlers", () => {
  const { span } = name("");
  const send = (label, to) => ({ kind: "send", label: name(label), to: name(to), span });
  const sequence = (...steps) => ({ kind: "sequence", steps });
  const branch = (...arms) => ({ kind: "branch", arms });
  const on = (label, from, payload, ...steps) => ({
    label: name(label),
    from: from && name(from),
    payload,
    body: sequence(...steps),
  });
  const revise = sequence(send("revise", "author"), send("wait", "checker"));
  const accept = sequence(send("accept", "author"), send("check", "checker"));
  const check = (role, ...handlers) => messages(checkRole(REVIEW, { role: name(role), handlers }));
  const reviewer = (...steps) => check("reviewer", on("draft", "author", "str", ...steps));
  const owing = expect.stringMatching(/^this handler can end while reviewer must still send/);

  test("pass if every path sends what is due, or fails", () => {
    expect(reviewer(branch(revise, accept))).toEqual([]);
    expect(reviewer(branch(sequence(revise, { kind: "return", span }), sequence()), accept)).toEqual([]);
    expect(reviewer(branch({ kind: "fail", span }, sequence()), accept)).toEqual([]);
    expect(
      reviewer(
        { kind: "loop", body: branch(sequence(revise, { kind: "return", span }), { kind: "break", span }) },
        accept,
      ),
    ).toEqual([]);
  });

  test("may not send too little, too much or out of order", () => {
    expect(reviewer(branch(revise, sequence()))).toEqual([owing]);
    expect(reviewer(send("accept", "author"), { kind: "return", span })).toEqual([owing]);
    expect(reviewer(send("revise", "author"), send("check", "checker"))).toEqual([
      "reviewer cannot send check to checker at this point",
    ]);
    expect(reviewer({ kind: "loop", body: revise })).toEqual(["reviewer cannot send revise to author at this point"]);
    expect(reviewer({ kind: "loop", body: sequence(revise, { kind: "break", span }) })).toEqual([owing]);
  });

  test("must match the messages that can come", () => {
    const wait = on("wait", "reviewer", null);
    expect(check("checker", wait)).toEqual(["checker has no handler for check from reviewer"]);
    expect(check("checker", wait, on("check", "reviewer", "str"))).toEqual(["check from reviewer carries Fact"]);
    expect(check("checker", wait, on("chek", "reviewer", "Fact"))).toEqual([
      "checker never receives chek from reviewer",
    ]);
    expect(check("checker", wait, wait, on("check", "reviewer", "Fact"))).toEqual([
      "wait from reviewer has two handlers",
    ]);
    expect(check("checker", on("start", undefined, null))).toEqual(["checker does not speak first"]);
    expect(check("author")).toContain("author has no handler for start");
    expect(check("editor")).toEqual(["P has no role editor"]);
  });
});
