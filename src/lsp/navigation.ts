import { type Hover, type Location, MarkupKind } from "vscode-languageserver";
import { THRESHOLD_BY_NAME } from "../bytecode/semantics/index.ts";
import type { Type } from "../bytecode/types.ts";
import { BUILT_IN_TYPES, type Reference } from "../check/checker.ts";
import type { Item } from "../syntax/ast.ts";
import { tokenize } from "../syntax/lexer.ts";
import type { Span } from "../syntax/source.ts";
import { type Analysis, holds } from "./analysis.ts";
import {
  type Description,
  describeBuiltin,
  describeDefinition,
  describeField,
  describeLocal,
  describeMember,
  standingOf,
} from "./describe.ts";

/** What the name at some place stands for. */
interface Meaning {
  readonly span: Span;
  readonly description: Description;
  readonly declared?: Span;
  readonly standing?: readonly string[];
}

function declarationOf(analysis: Analysis, type: Type): Item | undefined {
  const symbol = analysis.checker.references?.find(
    ({ member }) => member?.kind === "type" && type.kind === "named" && member.type.id === type.id,
  )?.member;
  return analysis.declarations.find((item) => "name" in item && item.name.start === symbol?.name.start);
}

function meaningOfField(analysis: Analysis, span: Span, receiver: Type): Meaning | undefined {
  const name = analysis.checker.quote(span);
  const definition = analysis.checker.definitionOf(receiver);
  const field = definition?.kind === "record" ? definition.fields.find((each) => each.name === name) : undefined;
  const item = declarationOf(analysis, receiver);
  const declared = item?.kind === "record" ? item.fields.find((each) => each.name.text === name)?.name : undefined;
  return field && { span, description: describeField(analysis, field), declared };
}

function meaningOfReference(
  analysis: Analysis,
  { span, member, local, builtin, receiver }: Reference,
): Meaning | undefined {
  if (member)
    return {
      span,
      description: describeMember(analysis, member),
      declared: member.name,
      standing: standingOf(analysis, member),
    };
  if (local)
    return {
      span,
      description: describeLocal(analysis, local.name.text, local.type, local.mutable),
      declared: local.name,
    };
  if (builtin) return { span, description: describeBuiltin(builtin) };
  return receiver && meaningOfField(analysis, span, receiver);
}

/** Thresholds, built-in types and variants, of which the checker keeps no record. */
function meaningOfWord(analysis: Analysis, offset: number): Meaning | undefined {
  const tokens = tokenize(analysis.checker.files[0]);
  const index = tokens.findIndex((token) => token.kind === "name" && holds(token, offset));
  if (index < 0) return undefined;
  const span = tokens[index];
  const qualifier = tokens[index - 1]?.kind === "." ? tokens[index - 2]?.text : undefined;
  const threshold = THRESHOLD_BY_NAME.get(`${qualifier}.${span.text}`);
  if (threshold) {
    const doc = `${threshold.meaning} It takes ${threshold.range}.`;
    return { span, description: { code: `${qualifier}.${span.text}: ${threshold.default}`, doc } };
  }
  const { definitions } = analysis.checker;
  const enums = [...definitions.keys()].filter((id) => {
    const each = definitions[id];
    return (
      each.kind === "enum" &&
      (qualifier ?? each.name) === each.name &&
      each.variants.some(({ name }) => name === span.text)
    );
  });
  const type: Type | undefined = enums.length === 1 ? { kind: "named", id: enums[0] } : BUILT_IN_TYPES.get(span.text);
  if (type?.kind !== "named") return undefined;
  const item = declarationOf(analysis, type);
  const declared = item?.kind === "enum" ? item.variants.find(({ name }) => name.text === span.text)?.name : undefined;
  return { span, description: describeDefinition(analysis, definitions[type.id]), declared };
}

function meaningAt(analysis: Analysis, offset: number): Meaning | undefined {
  const meanings = analysis.referencesAt(offset).flatMap((reference) => meaningOfReference(analysis, reference) ?? []);
  return meanings[0] ?? meaningOfWord(analysis, offset);
}

export function hoverAt(analysis: Analysis, offset: number): Hover | undefined {
  const meaning = meaningAt(analysis, offset);
  if (!meaning) return undefined;
  const { span, description, standing = [] } = meaning;
  const parts = [`\`\`\`tardygrada\n${description.code}\n\`\`\``, description.doc, standing.join("\n")];
  return {
    range: analysis.range(span),
    contents: { kind: MarkupKind.Markdown, value: parts.filter(Boolean).join("\n\n") },
  };
}

export function definitionAt(analysis: Analysis, offset: number): Location | undefined {
  const declared = meaningAt(analysis, offset)?.declared;
  return declared && analysis.location(declared);
}

/** The uses of a member or a local. */
export function usesAt(analysis: Analysis, offset: number, withDeclaration: boolean): Location[] {
  const declared = meaningAt(analysis, offset)?.declared;
  const uses = (analysis.checker.references ?? []).filter(
    ({ span, member, local }) =>
      declared &&
      (member ?? local)?.name.start === declared.start &&
      (withDeclaration || span.start !== declared.start),
  );
  return [...new Map(uses.map(({ span }) => [span.start, span])).values()]
    .sort((first, second) => first.start - second.start)
    .flatMap((span) => analysis.location(span) ?? []);
}
