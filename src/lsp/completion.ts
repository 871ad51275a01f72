import { type CompletionItem, CompletionItemKind as Kind, MarkupKind, type Range } from "vscode-languageserver";
import { BUILTINS, MODULES } from "../bytecode/builtins.ts";
import { TIERS } from "../bytecode/levels.ts";
import { THRESHOLD_BY_NAME } from "../bytecode/semantics/index.ts";
import type { Type } from "../bytecode/types.ts";
import { BUILT_IN_TYPES, type Reference } from "../check/checker.ts";
import { methodsOf, prefixOf } from "../check/method.ts";
import { type AgentSymbol, lookUp, type Member, namesInScope, scopeOf } from "../check/symbols.ts";
import { required } from "../check/types.ts";
import { KEYWORDS, type Token } from "../syntax/lexer.ts";
import { Analysis } from "./analysis.ts";
import {
  type Description,
  describeBuiltin,
  describeField,
  describeLocal,
  describeMember,
  variantText,
} from "./describe.ts";
import { type Site, siteAt, unclosed } from "./probe.ts";

const DECLARING =
  "let fn private agent record enum children invariant ontology test task protocol role participant fork".split(" ");
const CODE_WORDS = [...KEYWORDS, "freeze", "remedy", "grounded_in", "coordinate", "send"].filter(
  (word) => word !== "fn",
);
const MEMBER_KINDS: Partial<Record<Member["kind"], Kind>> = {
  agent: Kind.Class,
  slot: Kind.Variable,
  family: Kind.Variable,
  function: Kind.Function,
  type: Kind.Struct,
};

function item(label: string, kind: Kind, description?: Description): CompletionItem {
  const documentation = description?.doc ? { kind: MarkupKind.Markdown, value: description.doc } : undefined;
  return { label, kind, detail: description?.code, documentation };
}

function memberItem(analysis: Analysis, member: Member): CompletionItem {
  return item(member.name.text, MEMBER_KINDS[member.kind] ?? Kind.Reference, describeMember(analysis, member));
}

function methodItems(prefix: string): CompletionItem[] {
  return methodsOf(prefix).map((name) => item(name, Kind.Method, describeBuiltin(`${prefix}.${name}`)));
}

function ofValue(analysis: Analysis, type: Type): CompletionItem[] {
  const definition = analysis.checker.definitionOf(required(type));
  if (definition?.kind !== "record") return methodItems(prefixOf(required(type)));
  return definition.fields.map((field) => item(field.name, Kind.Field, describeField(analysis, field)));
}

function ofType(analysis: Analysis, type: Type | undefined): CompletionItem[] {
  const definition = type && analysis.checker.definitionOf(type);
  if (definition?.kind !== "enum") return [];
  return definition.variants.map((each) =>
    item(each.name, Kind.EnumMember, { code: variantText(analysis, each), doc: "" }),
  );
}

/** After a dot that follows the name of an agent, a family, a type or a module. */
function ofHolder(analysis: Analysis, scope: AgentSymbol, before: readonly Token[]): CompletionItem[] {
  const path: string[] = [];
  for (let dot = before.length - 1; dot > 0 && before[dot].kind === "."; dot -= 2) path.unshift(before[dot - 1].text);
  const [first, ...rest] = path;
  let holder = first === "self" ? scope : lookUp(scope, first);
  if (!holder && rest.length === 0)
    return MODULES.has(first) ? methodItems(first) : ofType(analysis, BUILT_IN_TYPES.get(first));
  for (const name of rest) holder = holder?.kind === "agent" ? holder.members.get(name) : undefined;
  if (holder?.kind === "family") return methodItems("children");
  if (holder?.kind !== "agent") return holder?.kind === "type" ? ofType(analysis, holder.type) : [];
  const isInside = scopeOf(scope).includes(holder);
  const visible = [...holder.members.values()].filter(
    (each) => isInside || each.kind !== "function" || each.role !== "private",
  );
  return [...visible.map((member) => memberItem(analysis, member)), ...methodItems("agent")];
}

function inScope(analysis: Analysis, agent: AgentSymbol): CompletionItem[] {
  return [...new Set(namesInScope(agent))].map((name) => memberItem(analysis, lookUp(agent, name) as Member));
}

function inCode(analysis: Analysis, { agent, locals }: NonNullable<Reference["scope"]>): CompletionItem[] {
  return [
    ...locals.map(({ name: { text }, value }) =>
      item(
        text,
        Kind.Variable,
        describeLocal(analysis, text, value.type, value.kind === "local" && value.local.mutable),
      ),
    ),
    ...inScope(analysis, agent),
    ...Object.keys(BUILTINS).flatMap((name) =>
      /^\w+$/.test(name) ? [item(name, Kind.Function, describeBuiltin(name))] : [],
    ),
    ...[...MODULES].map((name) => item(name, Kind.Module)),
    item("Strength", Kind.Enum),
    ...CODE_WORDS.map((word) => item(word, Kind.Keyword)),
  ];
}

/** Where no value can stand: a type, an ontology's name, or the start of a declaration. */
function outsideCode(analysis: Analysis, { start, before }: Site): CompletionItem[] {
  const members = inScope(analysis, analysis.agentAt(start));
  if (before.at(-2)?.text === "grounded_in") return members.filter(({ detail }) => detail?.startsWith("ontology"));
  if (!expectsType(before)) return DECLARING.map((word) => item(word, Kind.Keyword));
  return [
    ...members.filter(({ kind }) => kind === Kind.Struct || kind === Kind.Class),
    ...[...BUILT_IN_TYPES.keys()].map((name) => item(name, Kind.Struct)),
  ];
}

function expectsType(before: readonly Token[]): boolean {
  const last = before.findLast(({ kind }) => kind !== "[" && kind !== "{");
  return last?.kind === ":" || last?.kind === "->";
}

async function itemsAt(uri: string, site: Site): Promise<CompletionItem[]> {
  const { before, variants } = site;
  const isAfterDot = [".", "?."].includes(before.at(-1)?.kind ?? "");
  const namesNoValue = before.at(-2)?.text === "grounded_in" || before.at(-1)?.kind === "->";
  let first: Analysis | undefined;
  for (const [index, { text, probe }] of variants.entries()) {
    // The last two take the word out of its line, where it may have been a type.
    if (index > 0 && (namesNoValue || (index >= variants.length - 2 && !isAfterDot && expectsType(before)))) break;
    const analysis = await Analysis.of(uri, text);
    first ??= analysis;
    for (const { span, receiver, scope } of analysis.referencesAt(probe)) {
      if (span.start === probe && receiver) return ofValue(analysis, receiver);
      if (span.start === probe && scope) return inCode(analysis, scope);
    }
    const held = isAfterDot ? ofHolder(analysis, analysis.agentAt(probe), before) : [];
    if (held.length > 0) return held;
    // The parser or the checker has said that no value stands here, so mending the line would only cost time.
    const found = analysis.diagnostics.find(({ span }) => span.start === probe);
    if (found?.code === "E103" || found?.label === "expected a declaration") break;
  }
  return isAfterDot ? [] : outsideCode(first as Analysis, site);
}

/** `rangeFrom` gives the range from an offset to the cursor. */
export async function completionsAt(
  uri: string,
  text: string,
  offset: number,
  rangeFrom: (start: number) => Range,
): Promise<CompletionItem[]> {
  const site = siteAt(text, offset);
  if (!site) return [];
  const { before, start } = site;
  // Editors do not take `@` and `.` for parts of a word, so these say what they replace.
  const replacing = (from: number, each: CompletionItem): CompletionItem => ({
    ...each,
    textEdit: { range: rangeFrom(from), newText: each.label },
  });
  if (text[start] === "@")
    return [...TIERS, "semantics"].map((name) => replacing(start, item(`@${name}`, Kind.Keyword)));
  if (before[before.indexOf(unclosed(before).at(-1) as Token) - 1]?.text === "@semantics") {
    if (before.at(-1)?.kind === ":") return [];
    const from = before.at(-1)?.kind === "." ? (before.at(-2) as Token).start : start;
    return [...THRESHOLD_BY_NAME].map(([name, { range, meaning }]) =>
      replacing(from, item(name, Kind.Property, { code: range, doc: meaning })),
    );
  }
  const items = await itemsAt(uri, site);
  // The nearest of two with one name hides the other, and comes first.
  const distinct = [...Map.groupBy(items, ({ label }) => label).values()].map(([nearest]) => nearest);
  return distinct.map((each, index) => ({ ...each, sortText: String(index).padStart(6, "0") }));
}
