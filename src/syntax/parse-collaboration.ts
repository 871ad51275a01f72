import { DUTY_KINDS, type Duty } from "../bytecode/task.ts";
import type { Handler, Step } from "./ast.ts";
import type { Cursor } from "./cursor.ts";
import { parseField } from "./parse-item.ts";
import { parseNumber, parsePlainString } from "./parse-literal.ts";
import { parseBlock } from "./parse-statement.ts";
import { parseType } from "./parse-type.ts";

export function parseDuty(cursor: Cursor): Duty {
  const kind = DUTY_KINDS.find((word) => cursor.takeWord(word)) ?? cursor.unexpected(`one of ${DUTY_KINDS.join(", ")}`);
  const target = parsePlainString(cursor).text;
  if (kind !== "read" || !cursor.takeWord("at_least")) return { kind, target };
  const share = parseNumber(cursor);
  if (share.value <= 0 || share.value > 1) {
    cursor.report("E306", share, "`at_least` is a share of the lines", { hint: "give a number above 0 and at most 1" });
  }
  return { kind, target, atLeast: share.value };
}

export function parseStep(cursor: Cursor): Step {
  const { start } = cursor.token;
  const parseSteps = (): Step[] => cursor.lines(cursor.expect("{"), () => parseStep(cursor));
  if (cursor.take("continue")) return { kind: "continue", name: cursor.name("a loop"), start, end: cursor.lastEnd };
  const isKeyword = cursor.peek().kind !== "->";
  if (isKeyword && cursor.takeWord("loop")) {
    return { kind: "loop", name: cursor.name("the loop's name"), steps: parseSteps(), start, end: cursor.lastEnd };
  }
  if (isKeyword && cursor.takeWord("choice")) {
    cursor.expectWord("at");
    const at = cursor.name("a role");
    const branches = [parseSteps()];
    while (cursor.peek().kind === "{" && cursor.takeWord("or")) branches.push(parseSteps());
    return { kind: "choice", at, branches, start, end: cursor.lastEnd };
  }
  const hint = "a message is written `sender -> receiver: label(type)`";
  const from = cursor.name("a role");
  cursor.expect("->", hint);
  const to = cursor.name("a role");
  cursor.expect(":", hint);
  const label = cursor.name("a label");
  cursor.expect("(", hint);
  const payload = cursor.is(")") ? undefined : parseType(cursor);
  return { kind: "message", from, to, label, payload, start, end: cursor.expect(")", hint).end };
}

export function parseHandler(cursor: Cursor): Handler {
  cursor.expectWord("on");
  const label = cursor.name("a label");
  if (label.text === "start" && cursor.is("{")) return { label, params: [], body: parseBlock(cursor) };
  const params = cursor.list("(", ")", () => parseField(cursor));
  cursor.expectWord("from");
  return { label, params, from: cursor.name("a role"), body: parseBlock(cursor) };
}
