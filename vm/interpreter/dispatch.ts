import { OPCODES, type OperandKind } from "../../src/bytecode/opcodes.ts";
import { FORMS, type Form, type Source } from "./forms.ts";
import type { Image } from "./image.ts";
import type { Machine } from "./machine.ts";
import { expand, generate, spending } from "./support.ts";
import type { Thread } from "./thread.ts";
import type { Value } from "./values.ts";

/** Runs until the thread's first function returns, or until a built-in gives a promise, which is then the result. Undefined is a pause. */
export type Dispatch = (vm: Machine, thread: Thread) => Value | Promise<Value> | undefined;

const SAVE = "thread.pc = pc; thread.base = base; thread.size = size; thread.top = top;";

/** V8 swaps in its best code only when a function is entered, so a long run leaves the loop now and then. */
const PAUSE = `${SAVE} return undefined;`;

/** `| 0` spares V8 a check for overflow. */
function word(offset: number | string): string {
  return `code[pc + ${offset} | 0]`;
}

function register(index: string): string {
  return `registers[base + ${index} | 0]`;
}

function valueAt(offset: number | string, source: Source): string {
  if (source === "any") return `((place = ${word(offset)}) < 0 ? constants[~place] : ${register("place")})`;
  return source === "register" ? register(word(offset)) : word(offset);
}

const SPECIAL = {
  CALL: `
    const callee = routines[${word(2)}];
    const count = ${word(3)};
    let refuelled = false;
    ${spending("callee.size", "refuelled = true;")}
    if (top < nativeTop && (callee.native !== undefined || (--callee.untilHot === 0 && image.translate(callee)))) {
      ${register(word(1))} = callee.native(vm, thread.depth + (top >> 1) + 1, ...gather(code, pc + 3, constants, registers, base));
      pc = pc + 4 + count | 0;
      continue;
    }
    const next = base + size | 0;
    if (top >= frames.length || (next + callee.registers | 0) > registers.length) {
      thread.makeRoom(thread.depth + (top >> 1) + 1, next + callee.registers);
    }
    if (count > 0) registers[next] = ${valueAt(4, "any")};
    for (let index = 1; index < count; index++) registers[next + index | 0] = ${valueAt("4 + index", "any")};
    frames[top] = pc; frames[top + 1 | 0] = base; top = top + 2 | 0;
    pc = callee.entry | 0; size = callee.registers | 0; base = next;
    if (refuelled) { ${PAUSE} }
    continue;`,
  RETURN: `
    if (top === 0) return value0;
    top = top - 2 | 0; pc = frames[top] | 0; size = base - frames[top + 1 | 0] | 0; base = base - size | 0;
    ${register(word(1))} = value0;
    pc = pc + 4 + ${word(3)} | 0;
    continue;`,
  WAIT: `if (t instanceof Promise) { ${SAVE} return t; }`,
};

function caseFor({ name, sources }: Form, number: number): string {
  const { operands: kinds, code } = OPCODES[name];
  const reads: string[] = [];
  const operands = kinds.map((kind, index) => {
    const own = word(index + 1);
    if (kind === "value") reads.push(`const value${index} = ${valueAt(index + 1, sources[reads.length])};`);
    const forms: Record<OperandKind, string> = {
      result: register(own),
      register: register(own),
      value: `value${index}`,
      values: `...gather(code, pc + ${index + 1}, constants, registers, base)`,
      slot: own,
      function: own,
      builtin: `builtins[${own}]`,
      ahead: `{ pc = ${own}; continue; }`,
      back: `{ place = ${own}; ${spending("pc - place", `pc = place; ${PAUSE}`)} pc = place; continue; }`,
    };
    return forms[kind];
  });
  const size = `${kinds.length + 1}${kinds.at(-1) === "values" ? ` + ${word(kinds.length)}` : ""}`;
  const meaning = expand(code, operands, `paged[${operands[1]}] === 1`, SPECIAL);
  return `case ${number}: { ${reads.join(" ")} ${meaning} pc = pc + ${size} | 0; continue; }`;
}

/** The values of a `values` operand, whose count is at `at`. */
function gather(
  code: Int32Array,
  at: number,
  constants: readonly Value[],
  registers: readonly Value[],
  base: number,
): Value[] {
  const values: Value[] = [];
  for (let next = at + 1; next <= at + code[at]; next++)
    values.push(code[next] < 0 ? constants[~code[next]] : registers[base + code[next]]);
  return values;
}

let bind: ((image: Image) => Dispatch) | undefined;

/** The interpreter's loop: one `switch`, made from the opcode table. Bound to one image, its arrays are constants to V8. */
export function dispatcherFor(image: Image): Dispatch {
  bind ??= generate<NonNullable<typeof bind>>(
    `return (image) => {
      const { code, constants, routines, builtins, numbers, paged } = image;
      return function dispatch(vm, thread) {
        const { registers, frames } = thread;
        const nativeTop = (vm.nativeDepth - thread.depth) * 2 | 0;
        let pc = thread.pc | 0, base = thread.base | 0, size = thread.size | 0, top = thread.top | 0, t, place;
        try {
          for (;;) switch (code[pc]) {
            ${FORMS.map(caseFor).join("\n")}
            default: throw new TypeError("there is no such opcode");
          }
        } catch (thrown) {
          ${SAVE}
          throw thrown;
        }
      };
    };`,
    { gather },
  );
  return bind(image);
}
