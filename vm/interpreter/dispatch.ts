import { OP_NAMES, OPCODES, type OperandKind } from "../../src/bytecode/opcodes.ts";
import type { Machine } from "./machine.ts";
import { expand, generate, spending } from "./support.ts";
import type { Thread } from "./thread.ts";
import type { Value } from "./values.ts";

/** Runs until the thread's first function returns, or until a built-in gives a promise, which is then the result. */
type Dispatch = (vm: Machine, thread: Thread) => Value | Promise<Value>;

const SAVE = "thread.routine = routine; thread.pc = pc; thread.base = base;";

function valueAt(word: string): string {
  return `((t = code[${word}]) < 0 ? constants[~t] : registers[base + t])`;
}

const SPECIAL = {
  CALL: `
    const callee = routines[code[pc + 2]];
    const count = code[pc + 3];
    const depth = thread.depth + frames.length / 3 + 1;
    ${spending("callee.code.length")}
    if (depth <= thread.nativeDepth && (callee.native !== undefined || (--callee.untilHot === 0 && image.translate(callee)))) {
      registers[base + code[pc + 1]] = callee.native(vm, depth, ...gather(code, pc + 3, constants, registers, base));
      pc += 4 + count;
      continue;
    }
    const top = base + routine.registers;
    if (depth > vm.maxDepth || top + callee.registers > registers.length) thread.makeRoom(depth, top + callee.registers);
    for (let index = 0; index < count; index++) registers[top + index] = ${valueAt("pc + 4 + index")};
    frames.push(routine.index, pc, base);
    routine = callee; code = callee.code; pc = 0; base = top;
    continue;`,
  RETURN: `
    if (frames.length === 0) return value0;
    base = frames.pop(); pc = frames.pop(); routine = routines[frames.pop()]; code = routine.code;
    registers[base + code[pc + 1]] = value0;
    pc += 4 + code[pc + 3];
    continue;`,
  WAIT: `if (t instanceof Promise) { ${SAVE} return t; }`,
};

function caseFor(name: (typeof OP_NAMES)[number], number: number): string {
  const { operands: kinds, code } = OPCODES[name];
  const reads: string[] = [];
  const operands = kinds.map((kind, index) => {
    const word = `code[pc + ${index + 1}]`;
    if (kind === "value") reads.push(`const value${index} = ${valueAt(`pc + ${index + 1}`)};`);
    const forms: Record<OperandKind, string> = {
      result: `registers[base + ${word}]`,
      register: `registers[base + ${word}]`,
      value: `value${index}`,
      values: `...gather(code, pc + ${index + 1}, constants, registers, base)`,
      slot: word,
      function: word,
      builtin: `builtins[${word}]`,
      ahead: `{ pc = ${word}; continue; }`,
      back: `{ ${spending(`pc - ${word}`)} pc = ${word}; continue; }`,
    };
    return forms[kind];
  });
  const size = `${kinds.length + 1}${kinds.at(-1) === "values" ? ` + code[pc + ${kinds.length}]` : ""}`;
  const meaning = expand(code, operands, `paged[${operands[1]}] === 1`, SPECIAL);
  return `case ${number}: { ${reads.join(" ")} ${meaning} pc += ${size}; continue; }`;
}

/** The values of a `values` operand, whose count is at `word`. */
function gather(
  code: Int32Array,
  word: number,
  constants: readonly Value[],
  registers: readonly Value[],
  base: number,
): Value[] {
  const values: Value[] = [];
  for (let next = word + 1; next <= word + code[word]; next++)
    values.push(code[next] < 0 ? constants[~code[next]] : registers[base + code[next]]);
  return values;
}

let generated: Dispatch | undefined;

/** The interpreter's loop: one `switch`, made from the opcode table. */
export function dispatcher(): Dispatch {
  generated ??= generate<Dispatch>(
    `return function dispatch(vm, thread) {
      const { image } = vm;
      const { constants, routines, builtins, numbers, paged } = image;
      const { registers, frames } = thread;
      let { routine, pc, base } = thread;
      let { code } = routine;
      let t;
      try {
        for (;;) switch (code[pc]) {
          ${OP_NAMES.map(caseFor).join("\n")}
          default: throw new TypeError("there is no such opcode");
        }
      } catch (thrown) {
        ${SAVE}
        throw thrown;
      }
    };`,
    { gather },
  );
  return generated;
}
