import type { WorkEvent } from "../contract.ts";
import { type Delegation, type Session, SessionBuilder, withDelegates } from "../session.ts";
import { decoded, type Json, listOf, objectOf, stringOf, textOf } from "../tools.ts";
import { readMessage } from "./messages.ts";

export interface Span {
  readonly trace: string;
  readonly id: string;
  readonly parent: string;
  readonly name: string;
  readonly start: number;
  readonly failed: boolean;
  readonly attributes: Json;
  readonly events: readonly { readonly name: string; readonly attributes: Json }[];
}

const MAX_NESTING = 32;

/** OTLP wraps each value in an object that names its type. */
function unwrapped(value: unknown, depth: number): unknown {
  const { stringValue, intValue, doubleValue, boolValue, arrayValue, kvlistValue } = objectOf(value);
  if (depth > MAX_NESTING) return undefined;
  if (arrayValue) return listOf(objectOf(arrayValue).values).map((item) => unwrapped(item, depth + 1));
  if (kvlistValue) return attributesOf(objectOf(kvlistValue).values, depth + 1);
  return stringValue ?? (intValue === undefined ? undefined : Number(intValue)) ?? doubleValue ?? boolValue;
}

function attributesOf(attributes: unknown, depth = 0): Json {
  if (!Array.isArray(attributes)) return objectOf(attributes);
  return Object.fromEntries(attributes.map(objectOf).map(({ key, value }) => [key, unwrapped(value, depth)]));
}

function startOf(span: Json): number {
  const time = span.startTime ?? span.start_time;
  if (Array.isArray(time)) return time[0] * 1e3 + time[1] / 1e6;
  if (typeof time === "string") return Date.parse(time) || 0;
  return (
    Number(span.startTimeUnixNano ?? span.start_time_unix_nano ?? time ?? 0) / 1e6 || Number(span.timestamp) / 1e3 || 0
  );
}

function spanOf(span: Json): Span {
  const context = objectOf(span.context ?? span.spanContext);
  const attributes = attributesOf(span.attributes);
  const status = objectOf(span.status);
  return {
    trace: String(span.traceId ?? span.trace_id ?? context.trace_id ?? context.traceId ?? ""),
    id: String(span.spanId ?? span.span_id ?? span.id ?? context.span_id ?? context.spanId ?? ""),
    parent: String(
      span.parentSpanId ??
        span.parent_span_id ??
        span.parent_id ??
        span.parentId ??
        objectOf(span.parentSpanContext).spanId,
    ),
    name: String(span.name),
    start: startOf(span),
    failed: /^2$|ERROR/i.test(String(status.code ?? status.status_code)) || attributes["error.type"] !== undefined,
    attributes,
    events: listOf(span.events)
      .map(objectOf)
      .map((event) => ({ name: String(event.name), attributes: attributesOf(event.attributes) })),
  };
}

/** The spans in an OTLP export, or the one span that an SDK's exporter printed. */
export function spansIn(record: Json): Span[] {
  const below = (parents: unknown, ...keys: string[]): unknown[] =>
    listOf(parents).flatMap((parent) => keys.flatMap((key) => listOf(objectOf(parent)[key])));
  const scopes = below(record.resourceSpans ?? record.resource_spans, "scopeSpans", "scope_spans");
  const spans = "attributes" in record && "name" in record ? [record] : below([record, ...scopes], "spans");
  return spans.map((span) => spanOf(objectOf(span)));
}

export function isGenAiSpan({ attributes }: Span): boolean {
  return Object.keys(attributes).some((key) => key.startsWith("gen_ai."));
}

function operationName(span: Span): string {
  return stringOf(span.attributes["gen_ai.operation.name"]) ?? span.name.split(" ")[0];
}

/** Messages are attributes in the current conventions, and events or numbered attributes in the earlier ones. */
function messagesOf(span: Span, side: "input" | "output"): Json[] {
  const holders = [span.attributes, ...span.events.map(({ attributes }) => attributes)];
  const current = holders.flatMap((attributes) => listOf(decoded(attributes[`gen_ai.${side}.messages`]))).map(objectOf);
  if (current.length > 0) return current;
  const messages: Json[] = [];
  const prefix = side === "input" ? "gen_ai.prompt" : "gen_ai.completion";
  for (let index = 0; `${prefix}.${index}.content` in span.attributes; index++) {
    const field = (name: string): unknown => span.attributes[`${prefix}.${index}.${name}`];
    messages.push({ role: field("role") ?? "assistant", content: field("content") });
  }
  const whole = holders.map((attributes) => decoded(attributes[prefix])).find(Boolean);
  if (whole)
    messages.push(
      ...(Array.isArray(whole)
        ? whole.map(objectOf)
        : [{ role: side === "input" ? "user" : "assistant", content: whole }]),
    );
  for (const { name, attributes } of span.events) {
    const role =
      side === "input" ? /^gen_ai\.(\w+)\.message$/.exec(name)?.[1] : name === "gen_ai.choice" && "assistant";
    const body = decoded(attributes.message ?? attributes["gen_ai.event.content"] ?? attributes);
    if (role)
      messages.push({
        role,
        ...(typeof body === "string" ? { content: body } : objectOf(objectOf(body).message ?? body)),
      });
  }
  return messages;
}

function partsOf(messages: readonly Json[]): Json[] {
  return messages.flatMap(({ parts }) => listOf(parts).map(objectOf));
}

function proseOf({ parts, content }: Json): string {
  return textOf(parts === undefined ? content : listOf(parts).filter((part) => objectOf(part).type === "text"));
}

/** The conversation before the last reply. Each request repeats it, unless the provider keeps it and is sent only what is new. */
function historyOf(requests: readonly Json[][], replies: readonly Json[][]): Json[] {
  const longest = requests.reduce((a, b) => (b.length >= a.length ? b : a), []);
  const hasCall = (messages: readonly Json[]): boolean => partsOf(messages).some(({ type }) => type === "tool_call");
  if (hasCall(longest) || !replies.some(hasCall)) return longest;
  return requests.flatMap((request, at) => [...request, ...(hasCall(replies[at]) ? replies[at] : [])]);
}

/** One agent's spans, in order of their start. `delegateOf` gives the session of a nested agent. */
function sessionOfSpans(
  name: string,
  own: Span | undefined,
  spans: readonly Span[],
  delegateOf: (span: Span) => Session,
): Session {
  const builder = new SessionBuilder(name);
  const chats = [
    ...spans.filter((span) => !/^(?:execute_tool|invoke_agent)$/.test(operationName(span))),
    ...(own ? [own] : []),
  ];
  const requests = chats.map((span) => messagesOf(span, "input"));
  const outputs = chats.map((span) => messagesOf(span, "output"));
  const inputs = historyOf(requests, outputs);
  const work = spans.filter((span) => !chats.includes(span));
  const parts = new Map(partsOf([...inputs, ...outputs.flat()]).map((part) => [`${part.type} ${part.id}`, part]));
  const delegations: Delegation[] = [];
  // With no spans for the tools, the history that the model was sent is the record.
  for (const message of inputs) {
    if (work.length === 0) readMessage(builder, message);
    else if (message.role !== "assistant")
      builder.told(message.role === "user" ? "prompt" : "context", proseOf(message));
  }
  for (const span of work) {
    const id = stringOf(span.attributes["gen_ai.tool.call.id"]) ?? span.id;
    if (operationName(span) === "invoke_agent") {
      const session = delegateOf(span);
      const report = session.steps.findLast((step) => step.kind === "report");
      builder.called(id, "agent", { name: session.name }, span.start);
      delegations.push({
        session,
        position: builder.answered(id, { output: report && "text" in report ? report.text : "" }),
      });
      continue;
    }
    const tool = stringOf(span.attributes["gen_ai.tool.name"]) ?? span.name.replace(/^execute_tool /, "");
    const input = span.attributes["gen_ai.tool.call.arguments"] ?? parts.get(`tool_call ${id}`)?.arguments;
    const answer = parts.get(`tool_call_response ${id}`);
    const result = span.attributes["gen_ai.tool.call.result"] ?? answer?.response ?? answer?.result;
    builder.called(id, tool, input, span.start);
    const position = builder.answered(id, { output: textOf(result), isError: span.failed || undefined });
    // Capturing arguments and results is opt-in.
    if (input === undefined || result === undefined) {
      const event = builder.steps[position] as WorkEvent;
      builder.steps[position] = { ...event, input: input === undefined ? undefined : event.input, clipped: true };
    }
  }
  const last = outputs.findLast((messages) => messages.length > 0) ?? [];
  if (!partsOf(last).some(({ type }) => type === "tool_call")) builder.said(proseOf(last[0] ?? {}));
  const isRemote = own !== undefined && spans.length === 0 && outputs[0].length === 0;
  return withDelegates(
    { ...builder.finish(), gap: isRemote ? "the agent's own spans are missing" : undefined },
    delegations,
  );
}

/** One session for each trace, with nested agents as its delegates. */
export function sessionsOfSpans(spans: readonly Span[]): Session[] {
  return Array.from(
    Map.groupBy(spans, ({ trace }) => trace),
    ([trace, all]) => {
      const byId = new Map(all.map((span) => [span.id, span]));
      const agentAbove = (span: Span): Span | undefined => {
        let above = byId.get(span.parent);
        for (let depth = 0; above && depth < MAX_NESTING; depth++, above = byId.get(above.parent)) {
          if (operationName(above) === "invoke_agent") return above;
        }
        return undefined;
      };
      const byAgent = Map.groupBy(
        all.filter(isGenAiSpan).sort((a, b) => a.start - b.start),
        agentAbove,
      );
      const sessionOf = (agent: Span): Session =>
        sessionOfSpans(
          stringOf(agent.attributes["gen_ai.agent.name"]) ?? agent.name,
          agent,
          byAgent.get(agent) ?? [],
          sessionOf,
        );
      const top = byAgent.get(undefined) ?? [];
      const isOneAgent = top.length === 1 && operationName(top[0]) === "invoke_agent";
      return isOneAgent ? sessionOf(top[0]) : sessionOfSpans(`trace ${trace}`, undefined, top, sessionOf);
    },
  ).filter(({ steps }) => steps.length > 0);
}
