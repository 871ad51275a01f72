import { dispatcher } from "./dispatch.ts";
import { isCatchable, overBudget, traced } from "./failure.ts";
import type { Routine } from "./image.ts";
import type { Machine } from "./machine.ts";
import type { Value } from "./values.ts";

/** One run of the interpreter. Its calls are frames of its own, so it can stop at a wait and go on later. */
export class Thread {
  readonly registers: Value[] = [null];
  /** For each caller: its function's index, the offset of its call, and its first register. */
  readonly frames: number[] = [];
  /** The calls in progress when it started, its own first one included. */
  readonly depth: number;
  /** Up to this depth it calls translated code. */
  readonly nativeDepth: number;
  routine: Routine;
  pc = 0;
  base = 0;
  private readonly vm: Machine;

  constructor(vm: Machine, routine: Routine, depth: number, args: readonly Value[]) {
    this.vm = vm;
    this.routine = routine;
    this.depth = depth;
    this.nativeDepth = vm.nativeDepth;
    this.makeRoom(depth, routine.registers);
    for (const [index, arg] of args.entries()) this.registers[index] = arg;
  }

  makeRoom(depth: number, size: number): void {
    const { vm, registers } = this;
    if (depth > vm.maxDepth) throw overBudget(`calls are nested more than ${vm.maxDepth} deep`, "max_depth");
    vm.allocate(8 * Math.max(0, size - registers.length));
    while (registers.length < size) registers.push(null);
  }

  run(): Value | Promise<Value> {
    const result = this.advance();
    return result instanceof Promise ? this.finish(result) : result;
  }

  private advance(): Value | Promise<Value> {
    for (;;) {
      try {
        return dispatcher()(this.vm, this);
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
        const { code } = this.routine;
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
    const { frames } = this;
    for (;;) {
      const failure = traced(thrown, this.routine.index, this.pc);
      const handler =
        isCatchable(failure) && this.routine.info.catches.find(({ start, end }) => this.pc >= start && this.pc < end);
      if (handler) {
        this.registers[this.base + handler.register] = failure;
        this.pc = handler.end;
        return;
      }
      if (frames.length === 0) throw failure;
      const [caller, pc, base] = frames.splice(-3);
      this.routine = this.vm.image.routines[caller];
      this.pc = pc;
      this.base = base;
      thrown = failure;
    }
  }
}
