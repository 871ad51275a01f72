import { asFailure, isCatchable, overBudget, traced } from "./failure.ts";
import type { Routine } from "./image.ts";
import type { Machine } from "./machine.ts";
import type { Value } from "./values.ts";

/** One run of the interpreter. Its calls are frames of its own, so it can stop at a wait and go on later. */
export class Thread {
  readonly registers: Value[] = [null];
  /** For each caller: the offset of its call, and its first register. */
  readonly frames: number[] = [];
  /** How much of `frames` is in use. */
  top = 0;
  /** The calls in progress when it started, its own first one included. */
  readonly depth: number;
  pc: number;
  /** The running function's first register, and how many it has. */
  base = 0;
  size: number;
  private readonly vm: Machine;

  constructor(vm: Machine, routine: Routine, depth: number, args: readonly Value[]) {
    this.vm = vm;
    this.pc = routine.entry;
    this.size = routine.registers;
    this.depth = depth;
    this.makeRoom(depth, routine.registers);
    for (const [index, arg] of args.entries()) this.registers[index] = arg;
  }

  makeRoom(depth: number, size: number): void {
    const { vm, registers, frames } = this;
    if (depth > vm.maxDepth) throw overBudget(`calls are nested more than ${vm.maxDepth} deep`, "max_depth");
    vm.allocate(8 * Math.max(0, size - registers.length));
    while (registers.length < size) registers.push(null);
    while (frames.length < (depth - this.depth) * 2) frames.push(0);
  }

  run(): Value | Promise<Value> {
    const result = this.advance();
    return result instanceof Promise ? this.finish(result) : result;
  }

  private advance(): Value | Promise<Value> {
    for (;;) {
      try {
        const result = this.vm.image.dispatch(this.vm, this);
        if (result !== undefined) return result;
      } catch (thrown) {
        this.unwind(thrown);
      }
    }
  }

  private async finish(firstWait: Promise<Value>): Promise<Value> {
    let next: Value | Promise<Value> = firstWait;
    while (next instanceof Promise) {
      try {
        const value: Value = await next;
        this.vm.requireTime();
        const { code } = this.vm.image;
        this.registers[this.base + code[this.pc + 1]] = value;
        this.pc += 4 + code[this.pc + 3];
      } catch (thrown) {
        this.unwind(thrown);
      }
      next = this.advance();
    }
    return next;
  }

  /** Moves to the nearest `catch`, or throws. */
  private unwind(thrown: unknown): void {
    const failure = asFailure(thrown);
    for (;;) {
      const { index, entry, info, registers } = this.vm.image.routineAt(this.pc);
      const offset = this.pc - entry;
      traced(failure, index, offset);
      const handler = isCatchable(failure) && info.catches.find(({ start, end }) => offset >= start && offset < end);
      if (handler) {
        this.registers[this.base + handler.register] = failure;
        this.pc = entry + handler.end;
        this.size = registers;
        return;
      }
      if (this.top === 0) throw failure;
      this.top -= 2;
      [this.pc, this.base] = this.frames.slice(this.top, this.top + 2);
    }
  }
}
