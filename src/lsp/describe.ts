import { BUILTINS, type BuiltinName } from "../bytecode/builtins.ts";
import { type Definition, type FieldInfo, type Type, UNKNOWN, type Variant } from "../bytecode/types.ts";
import type { Member } from "../check/symbols.ts";
import type { Analysis } from "./analysis.ts";
import { strengthText } from "./strength.ts";

/** A thing as hover and completion show it: how it is declared, and Markdown about it. */
export interface Description {
  readonly code: string;
  readonly doc: string;
}

export function describeField(analysis: Analysis, { name, type, fallback, doc = "" }: FieldInfo): Description {
  return {
    code: `${name}: ${analysis.typeName(type)}${fallback === undefined ? "" : ` = ${JSON.stringify(fallback)}`}`,
    doc,
  };
}

export function variantText(analysis: Analysis, { name, fields }: Variant): string {
  return fields.length > 0 ? `${name}(${fields.map((field) => analysis.typeName(field)).join(", ")})` : name;
}

export function describeDefinition(analysis: Analysis, definition: Definition): Description {
  const parts =
    definition.kind === "record"
      ? definition.fields.map((field) => describeField(analysis, field).code)
      : definition.variants.map((variant) => variantText(analysis, variant));
  return { code: `${definition.kind} ${definition.name} { ${parts.join(", ")} }`, doc: definition.doc ?? "" };
}

export function describeBuiltin(name: string): Description {
  const { signature, doc } = BUILTINS[name as BuiltinName];
  return { code: `fn ${name}${signature}`, doc };
}

export function describeLocal(analysis: Analysis, name: string, type: Type, mutable: boolean): Description {
  return {
    code: `${mutable ? "" : "let "}${name}: ${analysis.typeName(type)}`,
    doc: `A ${mutable ? "mutable " : ""}local.`,
  };
}

export function describeMember(analysis: Analysis, member: Member): Description {
  const { doc, name } = member;
  switch (member.kind) {
    case "slot":
      return { code: describeLocal(analysis, name.text, member.type ?? UNKNOWN, member.tier === "mutable").code, doc };
    case "family":
      return { code: `children ${name.text}: ${analysis.typeName(member.type)}`, doc };
    case "function": {
      const params = member.params.map((param) => describeField(analysis, param).code).join(", ");
      const result = member.result.kind === "unit" ? "" : ` -> ${analysis.typeName(member.result)}`;
      return { code: `${member.role === "private" ? "private " : ""}fn ${name.text}(${params})${result}`, doc };
    }
    case "type":
      return describeDefinition(analysis, analysis.checker.definitions[member.type.id]);
    default:
      return { code: `${member.kind} ${name.text}`, doc };
  }
}

/** How the member is protected and how well it is backed, as lines of Markdown. */
export function standingOf({ checker }: Analysis, member: Member): string[] {
  const tier = "tier" in member && member.tier ? [`- tier: ${member.tier}`] : [];
  const hasValue = member.kind === "slot" || (member.kind === "function" && member.result.kind !== "unit");
  return hasValue ? [...tier, `- strength: ${strengthText(checker, member)}`] : tier;
}
