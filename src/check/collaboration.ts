import type { Panelist } from "../bytecode/program.ts";
import { FACT, isNamed, OUTCOME, STR, type Type, typeName, UNIT } from "../bytecode/types.ts";
import type * as ast from "../syntax/ast.ts";
import { isError } from "../syntax/diagnostic.ts";
import type { Span } from "../syntax/source.ts";
import { Body } from "./body.ts";
import type { Checker } from "./checker.ts";
import { checkAs } from "./expression.ts";
import { checkFields, checkFunction } from "./function.ts";
import { childrenOf, constant, type Ir, int, nothing } from "./ir.ts";
import {
  type Flow,
  type HandlerSyntax,
  type Name,
  type Problem,
  type ProtocolStep,
  payloadOf,
} from "./protocol/contract.ts";
import { checkProtocol } from "./protocol/protocol.ts";
import { checkRole } from "./protocol/role.ts";
import type { AgentSymbol, ProtocolSymbol } from "./symbols.ts";

function named({ text, start, end }: ast.Name): Name {
  return { text, span: { start, end } };
}

function reportAll(checker: Checker, code: "E401" | "E402", problems: readonly Problem[]): void {
  for (const { span, message, hint } of problems) checker.report(code, span, message, { hint });
}

export function declareProtocol(checker: Checker, symbol: ProtocolSymbol, node: ast.Protocol): void {
  if (checker.lostNames.has(node.name.text)) return;
  const payloads = new Map<string, Type>();
  const convert = (step: ast.Step): ProtocolStep => {
    const span: Span = { start: step.start, end: step.end };
    if (step.kind === "continue") return { kind: "continue", name: named(step.name), span };
    if (step.kind === "loop") return { kind: "loop", name: named(step.name), body: step.steps.map(convert), span };
    if (step.kind === "choice")
      return { kind: "choice", at: named(step.at), branches: step.branches.map((steps) => steps.map(convert)), span };
    const type = step.payload && checker.type(symbol.owner, step.payload);
    const payload = type ? typeName(type, checker.definitions) : null;
    if (type && payload) payloads.set(payload, type);
    return { kind: "message", from: named(step.from), to: named(step.to), label: named(step.label), payload, span };
  };
  const { protocol, problems } = checkProtocol({
    name: named(node.name),
    roles: node.roles.map(named),
    body: node.steps.map(convert),
  });
  reportAll(checker, "E401", problems);
  const twin = checker.protocols.find((other) => other !== symbol && other.info && other.name.text === node.name.text);
  if (twin && twin.owner !== symbol.owner) checker.duplicate(node.name, twin.name);
  if (!protocol) return;
  symbol.info = {
    protocol,
    agent: symbol.owner.index,
    payloads: [...payloads].map(([name, type]) => ({ name, type })),
    played: [],
    handlers: [],
  };
}

/** Keeps only what bears on the order of sends. */
function flowOf(ir: Ir): Flow {
  const span = { start: ir.at.start, end: ir.at.end };
  if (ir.kind === "break" || ir.kind === "continue") return { kind: ir.kind, span };
  if (ir.kind === "loop") return { kind: "loop", body: { kind: "sequence", steps: childrenOf(ir).map(flowOf) } };
  // A caught failure takes back the sends of the attempt.
  if (ir.kind === "try") return { kind: "branch", arms: childrenOf(ir).map(flowOf) };
  if (ir.kind === "if") {
    const arms = ir.branches.map(
      ({ condition, body }): Flow => ({ kind: "sequence", steps: [flowOf(condition), flowOf(body)] }),
    );
    return { kind: "branch", arms: [...arms, flowOf(ir.otherwise)] };
  }
  const steps = childrenOf(ir).map(flowOf);
  if (ir.kind === "return") steps.push({ kind: "return", span });
  if (ir.kind === "builtin" && ir.name === "$fail") steps.push({ kind: "fail", span });
  if (ir.kind === "builtin" && ir.name === "$send") {
    const [to, label] = ir.args.map(
      (arg): Name => ({ text: arg.kind === "const" ? String(arg.value) : "", span: arg.at }),
    );
    steps.push({ kind: "send", to, label, span });
  }
  return { kind: "sequence", steps };
}

export function checkRoleDeclaration(checker: Checker, agent: AgentSymbol, node: ast.Role): void {
  const info = checker.resolve(agent, node.protocol, "protocol")?.info;
  if (!info) return;
  const role = node.role.text;
  if (info.played.includes(role))
    checker.report("E402", node.role, `\`${role}\` is already played`, { hint: "keep one `role` block for it" });
  info.played.push(role);
  const handlers = node.handlers.map(({ label, from, params, body: block }): HandlerSyntax => {
    const handler = checker.addFunction(agent, label, "handler");
    handler.params = checkFields(checker, agent, params);
    if (params.length > 1)
      checker.report("E203", params[1].name, "a message carries one value", { hint: "put several in a record" });
    const body = new Body(checker, handler);
    body.playing = { info, role };
    checkFunction(body, params, block);
    info.handlers.push({ role, label: label.text, from: from?.text, function: handler.index });
    const payload = params.length > 0 ? typeName(handler.params[0].type, checker.definitions) : null;
    return { label: named(label), from: from && named(from), payload, body: flowOf(handler.body as Ir) };
  });
  const isWhole = !checker.diagnostics.some(
    ({ code, span }) => isError({ code }) && span.start >= node.start && span.end <= node.end,
  );
  if (isWhole) reportAll(checker, "E402", checkRole(info.protocol, { role: named(node.role), handlers }));
}

export function checkSend(body: Body, node: ast.Send): Ir {
  const { checker, playing } = body;
  if (!playing)
    return checker.report("E302", node, "`send` is only for a role's handlers", {
      hint: "move it into `role Protocol.name { on … { } }`",
    });
  const expected = payloadOf(playing.info.protocol, playing.role, node.to.text, node.label.text);
  const type = playing.info.payloads.find(({ name }) => name === expected)?.type;
  if (expected !== undefined && !type !== !node.payload) {
    return checker.report("E203", node, `\`${node.label.text}\` carries ${type ? checker.show(type) : "nothing"}`, {
      hint: "send what the protocol declares",
    });
  }
  const payload = type && node.payload ? checkAs(body, node.payload, type) : nothing(node);
  const names = [node.to, node.label].map((name) => constant(name.text, STR, name));
  return body.builtin("$send", [...names, payload], UNIT, node, type ?? UNIT);
}

function panelistOf(body: Body, path: readonly ast.Name[]): Panelist[] {
  const member = body.checker.resolve(body.agent, path, "agent", "participant");
  if (!member) return [];
  if (member.kind === "participant") return [member.panelist];
  const answer = member.members.get("answer");
  if (answer?.kind === "function" && answer.params.length === 1 && answer.params[0].type.kind === "str") {
    body.owner.calls.add(answer);
    const name = path.map(({ text }) => text).join(".");
    if (answer.result.kind === "str" || isNamed(answer.result, FACT)) return [{ name, answer: answer.index }];
  }
  if (!body.checker.lostNames.has("answer")) {
    body.checker.report("E403", path.at(-1) as ast.Name, `\`${member.name.text}\` cannot answer`, {
      hint: "give it `fn answer(question: str) -> Fact`, or `-> str`",
    });
  }
  return [];
}

export function checkCoordinate(body: Body, node: ast.Coordinate): Ir {
  const { checker } = body;
  if (node.rule && node.rule.text !== "ProofWeight") {
    checker.report("E305", node.rule, `there is no rule \`${node.rule.text}\``, {
      hint: "the one rule is `ProofWeight`",
      replacement: "ProofWeight",
    });
  }
  if (node.participants.length === 0)
    checker.report("E403", node, "there is nobody to ask", { hint: "name agents or participants between the braces" });
  checker.distinct(
    node.participants.map((path) => ({ ...(path.at(-1) as ast.Name), text: path.map(({ text }) => text).join(".") })),
  );
  const panel = checker.panels.push(node.participants.flatMap((path) => panelistOf(body, path))) - 1;
  return body.builtin("$coordinate", [checkAs(body, node.question, STR), int(panel, node)], OUTCOME, node);
}
