import { type Definition, isNamed, isPlainEnum, optionalOf, STRENGTH, TIER, type Type } from "../bytecode/types.ts";

/** Nothing more should be said of such a value: it had an error, or it never arrives. */
export function isVacuous(type: Type): boolean {
  return type.kind === "unknown" || type.kind === "never";
}

export function isNumber(type: Type): boolean {
  return type.kind === "int" || type.kind === "float";
}

export function isOrdered(type: Type): boolean {
  return isNumber(type) || type.kind === "str" || isVacuous(type) || isNamed(type, STRENGTH) || isNamed(type, TIER);
}

export function required(type: Type): Type {
  return type.kind === "optional" ? type.of : type;
}

/** Values are copied when they change, so collections can be covariant. Every int is exactly a float. */
export function fits(found: Type, wanted: Type): boolean {
  if (found === wanted || isVacuous(found) || wanted.kind === "unknown") return true;
  switch (wanted.kind) {
    case "float":
      return isNumber(found);
    case "Json":
      return ["int", "float", "bool", "str", "Json", "never"].includes(required(found).kind);
    case "optional":
      return fits(required(found), wanted.of);
    case "list":
      return found.kind === "list" && fits(found.of, wanted.of);
    case "map":
      return found.kind === "map" && fits(found.key, wanted.key) && fits(found.of, wanted.of);
    case "named":
      return isNamed(found, wanted);
    default:
      return found.kind === wanted.kind;
  }
}

/** The narrowest type that both fit, if there is one. */
export function common(first: Type, second: Type): Type | undefined {
  if (first.kind === "unknown") return first;
  if (fits(first, second)) return second;
  if (fits(second, first)) return first;
  if (first.kind !== "optional" && second.kind !== "optional") return undefined;
  const inner = common(required(first), required(second));
  return inner && inner.kind !== "unit" ? optionalOf(inner) : undefined;
}

/** False for the types of `[]`, `{}` and `none`, which say nothing of what they will hold. */
export function isSettled(type: Type): boolean {
  return "of" in type ? type.of.kind !== "never" && isSettled(type.of) : true;
}

/** Held by reference, and so copied before a change if it is shared. */
export function isCollection(type: Type, definitions: readonly Definition[]): boolean {
  const inner = required(type);
  return (
    inner.kind === "list" || inner.kind === "map" || (inner.kind === "named" && !isPlainEnum(definitions[inner.id]))
  );
}
