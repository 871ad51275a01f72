import type { BuiltinName } from "../bytecode/builtins.ts";
import type { Constant } from "../bytecode/program.ts";

function intern<T>(indexes: Map<T, number>, item: T): number {
  const known = indexes.get(item);
  if (known !== undefined) return known;
  indexes.set(item, indexes.size);
  return indexes.size - 1;
}

/** The constants and built-ins that a program's instructions refer to by index. */
export class Pool {
  readonly constants = new Map<Constant, number>();
  readonly builtins = new Map<BuiltinName, number>();

  constant(value: Constant): number {
    return intern(this.constants, value);
  }

  builtin(name: BuiltinName): number {
    return intern(this.builtins, name);
  }
}
