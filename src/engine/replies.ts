import type { Outcome } from "../../vm/runtime/contract.ts";
import type { JsonObject, Reply } from "./contract.ts";

interface ErrorSummary {
  readonly agent: string;
  readonly message: string;
  readonly at?: string;
  readonly remedy: string;
}

interface Version {
  readonly time: string;
  readonly event: string;
  readonly actor: string;
  readonly value?: unknown;
  readonly provenance?: { call?: string; inputs?: object; at?: string };
}

export function valueText(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

function errorText({ agent, message, at, remedy }: ErrorSummary): string {
  return `${message}${at ? ` (at ${at})` : ""}\n${remedy} For more, ask why ${agent}.`;
}

function matchesText(results: readonly { name: string; value: unknown; score: number }[], notes: unknown): string {
  const lines = results.map(({ name, value, score }) => `${name} (${score.toFixed(2)}): ${valueText(value)}`);
  return [...(lines.length > 0 ? lines : ["Nothing matches."]), ...((notes as string[] | undefined) ?? [])].join("\n");
}

export function readingText({ value, type, tier, strength, results, notes }: JsonObject): string {
  if (Array.isArray(results)) return matchesText(results, notes);
  const remarks = ((notes as string[] | undefined) ?? []).map((note) => `\n${note}`).join("");
  if (type === "nothing") return `Done.${remarks}`;
  const fact = type === "Fact" ? (value as { statement: string; reason: string }) : undefined;
  return `${fact ? `${fact.statement}\n${fact.reason}` : valueText(value)}\n(${type}, ${tier}, ${strength})${remarks}`;
}

function versionText({ time, event, actor, value, provenance }: Version): string {
  const cause = provenance?.call
    ? ` through ${provenance.call}(${provenance.inputs ? JSON.stringify(provenance.inputs) : ""})`
    : provenance?.at
      ? ` at ${provenance.at}`
      : "";
  return `${time} ${event} by ${actor}${cause}${value === undefined ? "" : `: ${JSON.stringify(value)}`}`;
}

export function whyText(data: JsonObject): string {
  if (data.agent) {
    const { agent, message, at, call, inputs, by, remedy } = data;
    return [
      `${agent}: ${message}`,
      at && `Where: ${at}`,
      call && `Call: ${call}(${JSON.stringify(inputs)}) by ${by}`,
      remedy && `Remedy: ${remedy}`,
    ]
      .filter(Boolean)
      .join("\n");
  }
  const proofs = (data.proofs as { claim: string; reason: string; evidence: { text: string }[] }[] | undefined) ?? [];
  const standing =
    data.kind === "function"
      ? `a function, at ${data.at}`
      : `${data.state}${data.cause ? `: ${data.cause}` : ""}${data.question ? `. It asks: ${data.question}` : ""}`;
  return [
    "value" in data ? `${data.name} = ${readingText(data)}` : `${data.name} is ${standing}`,
    ...proofs.flatMap(({ claim, reason, evidence }) => [
      `Proof of "${claim}": ${reason}`,
      ...evidence.map(({ text }) => `  ${text}`),
    ]),
    ...(data.history as Version[]).map(versionText),
  ].join("\n");
}

export function replyOf({ ok, data }: Outcome, describe: (data: JsonObject) => string = readingText): Reply {
  return { ok, data, text: ok ? describe(data) : errorText(data.error as ErrorSummary) };
}
