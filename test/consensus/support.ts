import { checkProtocol } from "../../src/check/protocol/protocol.ts";

const span = { start: 0, end: 0 };
export const name = (text) => ({ text, span });

/** As in "a>b:label" or "a>b:label:type". */
export function message(text) {
  const [from, to, label, payload = null] = text.split(/[>:]/);
  return { kind: "message", from: name(from), to: name(to), label: name(label), payload, span };
}
const block = (steps) => steps.map((step) => (typeof step === "string" ? message(step) : step));
export const choice = (at, ...branches) => ({ kind: "choice", at: name(at), branches: branches.map(block), span });
export const loop = (label, ...body) => ({ kind: "loop", name: name(label), body: block(body), span });
export const again = (label) => ({ kind: "continue", name: name(label), span });

export function protocol(roles, ...body) {
  return checkProtocol({ name: name("P"), roles: roles.split(" ").map(name), body: block(body) });
}

export const REVIEW = protocol(
  "author reviewer checker",
  loop(
    "Round",
    "author>reviewer:draft:str",
    choice(
      "reviewer",
      ["reviewer>author:revise:str", "reviewer>checker:wait", again("Round")],
      ["reviewer>author:accept", "reviewer>checker:check:Fact"],
    ),
  ),
).protocol;
