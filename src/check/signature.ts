import { BUILTINS, type BuiltinName } from "../bytecode/builtins.ts";
import { type FieldInfo, listOf, optionalOf, type Type, UNIT } from "../bytecode/types.ts";
import type { Field, TypeNode } from "../syntax/ast.ts";
import { Cursor } from "../syntax/cursor.ts";
import { parseSignature } from "../syntax/parse-item.ts";
import { BUILT_IN_TYPES } from "./checker.ts";

export type TypeArguments = Readonly<Partial<Record<string, Type>>>;

const parsed = new Map<BuiltinName, ReturnType<typeof parseSignature>>();

function instantiate(node: TypeNode, args: TypeArguments): Type {
  if (node.kind === "name") return (args[node.path[0].text] ?? BUILT_IN_TYPES.get(node.path[0].text)) as Type;
  const of = instantiate(node.of, args);
  if (node.kind === "map") return { kind: "map", key: instantiate(node.key, args), of };
  return node.kind === "list" ? listOf(of) : optionalOf(of);
}

function fallbackJson({ fallback }: Field): unknown {
  if (fallback?.kind === "map") return {};
  return fallback && "value" in fallback ? fallback.value : undefined;
}

/** A built-in's parameters and result, read from the table by the language's own parser. */
export function signatureOf(name: BuiltinName, args: TypeArguments): { params: FieldInfo[]; result: Type } {
  let syntax = parsed.get(name);
  if (!syntax) {
    syntax = parseSignature(new Cursor({ name, text: BUILTINS[name].signature, base: 0 }));
    parsed.set(name, syntax);
  }
  return {
    params: syntax.params.map((param) => ({
      name: param.name.text,
      type: instantiate(param.type, args),
      fallback: fallbackJson(param),
    })),
    result: syntax.result ? instantiate(syntax.result, args) : UNIT,
  };
}
