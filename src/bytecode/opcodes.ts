/**
 * An instruction is a run of 32-bit words:
 *
 *     | opcode | operand | operand | … |            fixed operands, as the table lists them
 *     | opcode | operand | … | n | value × n |      when the last operand is `values`
 *
 *     result    a register that is written          slot      an agent, by its index in the program
 *     register  a register that is read and written function  by its index in the program
 *     value     a register, or constant k as -k-1   builtin   by its index in the program's list of those it uses
 *     ahead     a later instruction's offset        back      this or an earlier instruction's offset
 *
 * `code` is the instruction's meaning, in JavaScript. The interpreter and the translator are both made from it:
 *
 *     $n      operand n; for a jump target, the statement that goes there; for `values`, the list of them
 *     #n      true if slot operand n is a number that is read straight from its protected page
 *     t       a scratch variable, so that a failing instruction leaves its result register alone
 *
 * Other names come from vm/interpreter/support.ts. Each side does `CALL`, `RETURN` and `WAIT` its own way.
 */
export type OperandKind =
  "result" | "register" | "value" | "values" | "slot" | "function" | "builtin" | "ahead" | "back";

export interface Opcode {
  readonly operands: readonly OperandKind[];
  readonly meaning: string;
  readonly code: string;
}

function op(operands: string, meaning: string, code: string): Opcode {
  return { operands: operands.split(" ") as OperandKind[], meaning, code };
}

const BINARY = "result value value";
const BRANCH = "value value ahead";
const IN_INT_RANGE = "if (t > 9007199254740991 || t < -9007199254740991) intOverflow(); $0 = t;";
const FINITE = "if (t - t !== 0) floatOverflow(); $0 = t;";
const DIVISOR = "if ($2 === 0) divisionByZero();";

function inBounds(list: string, index: string): string {
  return `t = ${list}.items; if (!(${index} >= 0 && ${index} < t.length)) outOfBounds(${index}, t.length);`;
}

export const OPCODES = {
  move: op("result value", "copy a value", "$0 = $1;"),
  ctx_load: op("result slot", "read an agent", "$0 = #1 ? numbers[$1] : (vm.held[$1] ?? vm.context.load($1));"),
  ctx_store: op("slot value", "change a mutable agent", "vm.context.store($0, $1);"),
  ctx_edit: op("result slot", "get a mutable agent's collection, to change in place", "$0 = vm.context.edit($1, vm);"),

  add_int: op(BINARY, "add, exactly", `t = $1 + $2; ${IN_INT_RANGE}`),
  sub_int: op(BINARY, "subtract, exactly", `t = $1 - $2; ${IN_INT_RANGE}`),
  mul_int: op(BINARY, "multiply, exactly", `t = $1 * $2 + 0; ${IN_INT_RANGE}`),
  div_int: op(BINARY, "divide, truncating toward zero", `${DIVISOR} $0 = Math.trunc($1 / $2) + 0;`),
  rem_int: op(
    BINARY,
    "the remainder, with the dividend's sign",
    `${DIVISOR} $0 = ($1 | 0) === $1 && ($2 | 0) === $2 ? ($1 | 0) % ($2 | 0) | 0 : $1 - Math.trunc($1 / $2) * $2;`,
  ),
  add_float: op(BINARY, "add", `t = $1 + $2; ${FINITE}`),
  sub_float: op(BINARY, "subtract", `t = $1 - $2; ${FINITE}`),
  mul_float: op(BINARY, "multiply", `t = $1 * $2; ${FINITE}`),
  div_float: op(BINARY, "divide", `${DIVISOR} t = $1 / $2; ${FINITE}`),
  rem_float: op(BINARY, "the remainder, with the dividend's sign", `${DIVISOR} $0 = $1 % $2;`),
  concat: op(BINARY, "join two strings", "$0 = concat(vm, $1, $2);"),

  jump: op("ahead", "go forward", "$0"),
  jump_eq: op(BRANCH, "go forward if two scalars are equal", "if ($0 === $1) $2"),
  jump_ne: op(BRANCH, "go forward if two scalars differ", "if ($0 !== $1) $2"),
  jump_lt: op(BRANCH, "go forward if the first is less", "if ($0 < $1) $2"),
  jump_le: op(BRANCH, "go forward if the first is not greater", "if ($0 <= $1) $2"),
  loop: op("back", "spend steps and go back", "$0"),
  loop_next: op("register value back", "count up; below the end, spend steps and go back", "if (++$0 < $1) $2"),

  call: op("result function values", "spend steps and call a function", "CALL"),
  builtin: op("result builtin values", "call a built-in, which may wait", "t = $1(vm, $2); WAIT $0 = t;"),
  return: op("value", "leave the function", "RETURN"),

  make: op(
    "result values",
    "make a list, record or variant",
    "t = new Items([$1]); vm.allocate(64 + 8 * t.items.length); $0 = t;",
  ),
  length: op("result value", "count a list's items", "$0 = $1.items.length;"),
  field: op(BINARY, "read a field, or an item that is known to be there", "$0 = $1.items[$2];"),
  item: op(BINARY, "read a list's item", `${inBounds("$1", "$2")} $0 = t[$2];`),
  set_item: op("value value value", "change an item or field in place", `${inBounds("$0", "$1")} t[$1] = $2;`),
  push: op(
    "value value",
    "add an item in place",
    "vm.allocate(16); if ($0.items.push($1) > MAX_ITEMS) tooManyItems();",
  ),
  share: op("value", "mark a collection as held twice, so that a change copies it first", "share($0);"),
  own: op("register", "copy a collection if it is shared", "if ($0.shared) $0 = $0.copy(vm);"),
  own_item: op(
    BINARY,
    "the same for an item or field",
    `${inBounds("$1", "$2")} $0 = t[$2].shared ? (t[$2] = t[$2].copy(vm)) : t[$2];`,
  ),
} as const satisfies Record<string, Opcode>;

export type OpName = keyof typeof OPCODES;

/** An opcode's number is its place in the table. */
export const OP_NAMES = Object.keys(OPCODES) as OpName[];
export const OP_NUMBERS = Object.fromEntries(OP_NAMES.map((name, index) => [name, index])) as Record<OpName, number>;

export interface Instruction {
  readonly offset: number;
  readonly next: number;
  readonly name: OpName;
  readonly kinds: readonly OperandKind[];
  /** One for each kind. That of `values` is their count. */
  readonly operands: readonly number[];
  readonly values: readonly number[];
}

/** Decodes a function's code. Throws a RangeError if it is not a whole number of instructions. */
export function instructionsOf(code: ArrayLike<number>): Instruction[] {
  const instructions: Instruction[] = [];
  for (let offset = 0; offset < code.length; ) {
    const name = OP_NAMES[code[offset]];
    if (!name) throw new RangeError(`there is no opcode ${code[offset]}`);
    const kinds = OPCODES[name].operands;
    const operands = kinds.map((_, index) => code[offset + 1 + index]);
    const first = offset + 1 + kinds.length;
    const count = kinds.at(-1) === "values" ? operands[kinds.length - 1] : 0;
    if (!(count >= 0 && first + count <= code.length)) throw new RangeError("the last instruction is cut short");
    const values = Array.from({ length: count }, (_, index) => code[first + index]);
    instructions.push({ offset, next: first + count, name, kinds, operands, values });
    offset = first + count;
  }
  return instructions;
}
