import type { BuiltinName } from "../../src/bytecode/builtins.ts";
import type { Machine } from "../interpreter/machine.ts";
import type { Value } from "../interpreter/values.ts";
import { CHILDREN } from "./children.ts";
import { COLLECTIONS } from "./collections.ts";
import { EFFECTS } from "./effects.ts";
import { JSON_BUILTINS } from "./json.ts";
import { NUMBERS } from "./numbers.ts";
import { REQUEST } from "./request.ts";
import { TEXT } from "./text.ts";

export type Implementation = (vm: Machine, ...args: never[]) => Value | Promise<Value>;

type Inline = `list.${"len" | "push" | "map" | "filter" | "find" | "any" | "all" | "count" | "fold" | "sorted_by"}`;

/** One implementation for each built-in of the table that is not compiled inline. */
export const STDLIB: Readonly<Record<Exclude<BuiltinName, Inline>, Implementation>> = {
  ...TEXT,
  ...NUMBERS,
  ...COLLECTIONS,
  ...JSON_BUILTINS,
  ...CHILDREN,
  ...EFFECTS,
  ...REQUEST,
};
