import { OP_NUMBERS, OPCODES, type OpName } from "../bytecode/opcodes.ts";
import type { Constant, FunctionInfo } from "../bytecode/program.ts";
import { NEVER } from "../bytecode/types.ts";
import { type Comparison, childrenOf, type Ir, type Local } from "../check/ir.ts";
import type { Span } from "../syntax/source.ts";
import type { Pool } from "./pool.ts";

export type Code = Pick<FunctionInfo, "registers" | "code" | "catches" | "positions">;

/** The places in the code that jump to one spot which is not yet reached. */
type Label = number[];

const NO_RESULT = -1;
const OPPOSITE: Readonly<Record<Comparison, Comparison>> = {
  "==": "!=",
  "!=": "==",
  "<": ">=",
  "<=": ">",
  ">": "<=",
  ">=": "<",
};
const JUMPS: Readonly<Record<Comparison, OpName>> = {
  "==": "jump_eq",
  "!=": "jump_ne",
  "<": "jump_lt",
  "<=": "jump_le",
  ">": "jump_lt",
  ">=": "jump_le",
};

function assigns(ir: Ir, local: Local): boolean {
  return (
    ((ir.kind === "assign" || ir.kind === "own") && ir.local === local) ||
    childrenOf(ir).some((part) => assigns(part, local))
  );
}

/** Turns one function into instructions. Registers are handed out like a stack. */
class Emitter {
  readonly code: number[] = [];
  readonly positions: number[] = [];
  readonly catches: FunctionInfo["catches"][number][] = [];
  registers = 0;
  private free = 0;
  private loop: { exit: Label; next: Label } = { exit: [], next: [] };
  private readonly pool: Pool;

  constructor(pool: Pool) {
    this.pool = pool;
  }

  allocate(): number {
    this.registers = Math.max(this.registers, this.free + 1);
    return this.free++;
  }

  write(name: OpName, at: Span, operands: readonly number[]): void {
    if (this.positions.at(-1) !== at.start) this.positions.push(this.code.length, at.start);
    this.code.push(OP_NUMBERS[name]);
    for (const operand of operands) this.code.push(operand);
  }

  literal(value: Constant): number {
    return ~this.pool.constant(value);
  }

  /** Works out `ir` into the register, which it writes only once it has read all that it needs. */
  into(ir: Ir, result: number): void {
    if (ir.kind === "declare") {
      ir.local.register = this.allocate();
      this.into(ir.value, ir.local.register);
      return;
    }
    const mark = this.free;
    this.step(ir, result);
    this.free = mark;
  }

  private step(ir: Ir, result: number): void {
    const { at } = ir;
    switch (ir.kind) {
      case "const":
      case "local":
      case "own":
      case "share": {
        const value = this.value(ir);
        if (result !== NO_RESULT && result !== value) this.write("move", at, [result, value]);
        return;
      }
      case "assign":
        this.into(ir.value, ir.local.register);
        return;
      case "op": {
        const kinds = OPCODES[ir.op].operands;
        const first = kinds[0] === "result" ? 1 : 0;
        const operands = this.values(ir.args, kinds[first] === "slot");
        if (kinds[first] === "values") operands.unshift(operands.length);
        if (first > 0) operands.unshift(this.target(result));
        this.write(ir.op, at, operands);
        return;
      }
      case "call":
      case "builtin": {
        const args = this.values(ir.args, false);
        const callee = ir.kind === "call" ? ir.callee : this.pool.builtin(ir.name);
        this.write(ir.kind, at, [this.target(result), callee, args.length, ...args]);
        return;
      }
      case "compare": {
        const [yes, no] = [true, false].map((value): Ir => ({ kind: "const", type: ir.type, at, value }));
        this.step({ kind: "if", type: ir.type, at, branches: [{ condition: ir, body: yes }], otherwise: no }, result);
        return;
      }
      case "if":
        this.choice(ir, result);
        return;
      case "block":
        for (let index = 0; index < ir.steps.length; index++)
          this.into(ir.steps[index], index === ir.steps.length - 1 ? result : NO_RESULT);
        return;
      case "loop":
        this.repeat(ir);
        return;
      case "try":
        this.attempt(ir, result);
        return;
      case "return":
        this.leave(ir.value, at);
        return;
      case "break":
      case "continue":
        this.jump("jump", at, [], ir.kind === "break" ? this.loop.exit : this.loop.next);
    }
  }

  /** Each branch of a result returns by itself, with no move or jump. */
  private leave(result: Ir, at: Span): void {
    const returned = (value: Ir): Ir => ({ kind: "return", type: NEVER, at, value });
    if (result.kind === "if") {
      const branches = result.branches.map(({ condition, body }) => ({ condition, body: returned(body) }));
      this.choice({ ...result, branches, otherwise: returned(result.otherwise) }, NO_RESULT);
    } else if (result.kind === "block" && result.steps.length > 0) {
      this.step(
        { ...result, steps: result.steps.with(-1, returned(result.steps[result.steps.length - 1])) },
        NO_RESULT,
      );
    } else if (result.kind === "return") this.leave(result.value, result.at);
    else this.write("return", at, [this.value(result)]);
  }

  private target(result: number): number {
    return result === NO_RESULT ? this.allocate() : result;
  }

  /** An operand that holds the value: a constant, the local's own register, or a new one. */
  private value(ir: Ir): number {
    if (ir.kind === "const") return this.literal(ir.value);
    if (ir.kind === "local") return ir.local.register;
    if (ir.kind === "own" || ir.kind === "share") {
      const operand = ir.kind === "own" ? ir.local.register : this.value((ir as Ir & { value: Ir }).value);
      this.write(ir.kind, ir.at, [operand]);
      return operand;
    }
    const register = this.allocate();
    this.into(ir, register);
    return register;
  }

  private values(args: readonly Ir[], startsWithSlot: boolean): number[] {
    return args.map((arg, index) => {
      if (index === 0 && startsWithSlot && arg.kind === "const") return arg.value as number;
      const inner = arg.kind === "share" ? arg.value : arg;
      const isAtRisk =
        inner.kind === "local" &&
        inner.local.mutable &&
        args.some((later, place) => place > index && assigns(later, inner.local));
      if (!isAtRisk) return this.value(arg);
      // A later argument changes this local, so its value is put aside first.
      const register = this.allocate();
      this.into(arg, register);
      this.write("share", arg.at, [register]);
      return register;
    });
  }

  private jump(name: OpName, at: Span, operands: readonly number[], label: Label): void {
    this.write(name, at, [...operands, 0]);
    label.push(this.code.length - 1);
  }

  private land(label: Label): void {
    for (const place of label) this.code[place] = this.code.length;
  }

  /** Jumps to the label if the condition comes out as `when`, and otherwise goes on. */
  private branch(condition: Ir, when: boolean, label: Label): void {
    const mark = this.free;
    const { at } = condition;
    if (condition.kind === "const") {
      if (condition.value === when) this.jump("jump", at, [], label);
    } else if (condition.kind === "compare") {
      const operator = when ? condition.operator : OPPOSITE[condition.operator];
      const operands = this.values(condition.args, false);
      this.jump(JUMPS[operator], at, operator.startsWith(">") ? operands.reverse() : operands, label);
    } else if (condition.kind === "if") this.branchOnChoice(condition, when, label);
    else this.jump("jump_eq", at, [this.value(condition), this.literal(when)], label);
    this.free = mark;
  }

  /** `&&`, `||` and `!` are choices with constant arms, which need no register. */
  private branchOnChoice({ branches, otherwise, at }: Ir & { kind: "if" }, when: boolean, label: Label): void {
    const onward: Label = [];
    const destination = (arm: Ir & { kind: "const" }): Label => (arm.value === when ? label : onward);
    const [only] = branches;
    if (
      branches.length === 1 &&
      otherwise.kind === "const" &&
      !(only.body.kind === "const" && only.body.value === when)
    ) {
      this.branch(only.condition, false, destination(otherwise));
      this.branch(only.body, when, label);
    } else {
      for (const { condition, body } of branches) {
        if (body.kind === "const") this.branch(condition, true, destination(body));
        else {
          const next: Label = [];
          this.branch(condition, false, next);
          this.branch(body, when, label);
          this.jump("jump", at, [], onward);
          this.land(next);
        }
      }
      this.branch(otherwise, when, label);
    }
    this.land(onward);
  }

  private choice({ branches, otherwise, at }: Ir & { kind: "if" }, result: number): void {
    const end: Label = [];
    const hasOtherwise = result !== NO_RESULT || otherwise.kind !== "const";
    for (const [index, { condition, body }] of branches.entries()) {
      const next: Label = [];
      this.branch(condition, false, next);
      this.into(body, result);
      if (body.type.kind !== "never" && (hasOtherwise || index < branches.length - 1)) this.jump("jump", at, [], end);
      this.land(next);
    }
    this.into(otherwise, result);
    this.land(end);
  }

  private repeat({ condition, counter, body, at }: Ir & { kind: "loop" }): void {
    const outer = this.loop;
    const loop = { exit: [], next: [] };
    const top = this.code.length;
    this.branch(condition, false, loop.exit);
    const start = counter ? this.code.length : top;
    this.loop = loop;
    this.into(body, NO_RESULT);
    this.loop = outer;
    this.land(loop.next);
    if (counter) this.write("loop_next", at, [counter.local.register, this.value(counter.end), start]);
    else this.write("loop", at, [start]);
    this.land(loop.exit);
  }

  private attempt({ body, failure, handler, at }: Ir & { kind: "try" }, result: number): void {
    const done: Label = [];
    failure.register = this.allocate();
    const start = this.code.length;
    this.into(body, result);
    this.jump("jump", at, [], done);
    this.catches.push({ start, end: this.code.length, register: failure.register });
    this.into(handler, result);
    this.land(done);
  }
}

export function emitFunction(body: Ir, params: readonly Local[], pool: Pool): Code {
  const emitter = new Emitter(pool);
  for (const param of params) param.register = emitter.allocate();
  emitter.into(body, NO_RESULT);
  const { registers, code, catches, positions } = emitter;
  return { registers, code, catches, positions };
}
