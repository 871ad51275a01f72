import type { Statement } from "../knowledge/contract.ts";
import { isBlank, literal, literalOf, RDF_TYPE, type Term, XSD } from "../knowledge/terms.ts";
import type { ClaimTriple } from "./contract.ts";
import type { Assertion } from "./decompose/assertion.ts";
import type { Scene } from "./decompose/scene.ts";
import type { Settled } from "./layer.ts";

export function nTriples(term: Term): string {
  const parts = literalOf(term);
  if (!parts) return isBlank(term) ? term : `<${term}>`;
  const suffix = parts.language
    ? `@${parts.language}`
    : parts.datatype === `${XSD}string`
      ? ""
      : `^^<${parts.datatype}>`;
  return JSON.stringify(parts.text) + suffix;
}

function termOf(written: string): Term {
  if (written[0] !== '"') return written.replace(/^<(.*)>$/s, "$1");
  const close = written.lastIndexOf('"');
  const [text, suffix] = [JSON.parse(written.slice(0, close + 1)) as string, written.slice(close + 1)];
  return suffix[0] === "@" ? `"${text}"${suffix}` : literal(text, suffix.slice(3, -1) || undefined);
}

export function statementOf({ subject, predicate, object, negated }: ClaimTriple): Statement {
  return { triple: [termOf(subject), termOf(predicate), termOf(object)], negated };
}

export function inWords({ triple, objectText }: Assertion, negated: boolean, scene: Scene): string {
  const relation = triple[1] === RDF_TYPE ? "is a" : scene.glossary.label(triple[1]);
  return `${scene.label(triple[0])} · ${negated ? "not " : ""}${relation} · ${objectText ?? scene.label(triple[2])}`;
}

export function claimTripleOf({ point, truth }: Settled, scene: Scene): ClaimTriple {
  const [subject, predicate, object] = point.assertion.triple.map(nTriples);
  const negated = point.denial !== undefined;
  const { kind, objectText, expected } = point.assertion;
  const isBound =
    objectText !== undefined &&
    !expected &&
    !/^[-\d$€£]/.test(objectText) &&
    kind === "value" &&
    !/\d{4}$/.test(objectText);
  const derived = kind === "comparison" || kind === "count" || isBound;
  const status =
    truth === undefined || (truth === negated && !point.sure) ? "open" : truth === negated ? "disproved" : "proved";
  return {
    subject,
    predicate,
    object,
    ...(negated && { negated }),
    ...(derived && { derived }),
    text: inWords(point.assertion, negated, scene),
    status,
  };
}
