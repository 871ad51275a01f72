import { BUILTINS } from "../../src/bytecode/builtins.ts";
import { instructionsOf } from "../../src/bytecode/opcodes.ts";
import type { FunctionInfo, Program } from "../../src/bytecode/program.ts";
import { codeFault } from "../../src/bytecode/validate.ts";
import { type Implementation, STDLIB } from "../stdlib/index.ts";
import { type Dispatch, dispatcherFor } from "./dispatch.ts";
import { specialised } from "./forms.ts";
import type { Machine } from "./machine.ts";
import { translate } from "./translate.ts";
import type { Value } from "./values.ts";

export type Native = (vm: Machine, depth: number, ...args: Value[]) => Value;

const CALLS_UNTIL_HOT = 64;

/** A function, ready to run. `Image.prepare` fills in its code and what it uses. */
export class Routine {
  readonly index: number;
  readonly info: FunctionInfo;
  readonly registers: number;
  readonly size: number;
  /** Where its code starts in the image's. */
  readonly entry: number;
  isPrepared = false;
  callees: readonly Routine[] = [];
  loads: readonly number[] = [];
  /** Of its own code, not counting what it calls. */
  waits = false;
  stores = false;
  usesChildren = false;
  /** Calls left before it is translated. A function that loops is hot at once. */
  untilHot = CALLS_UNTIL_HOT;
  native: Native | undefined = undefined;

  constructor(info: FunctionInfo, index: number, entry: number) {
    this.index = index;
    this.entry = entry;
    this.info = info;
    this.registers = info.registers;
    this.size = info.code.length;
  }
}

/** A program in the form that the interpreter runs. Each function is validated before it can first be reached. */
export class Image {
  readonly program: Program;
  readonly constants: readonly Value[];
  readonly routines: readonly Routine[];
  /** That of every routine that has been prepared, end to end. */
  readonly code: Int32Array;
  readonly builtins: readonly Implementation[];
  /** The protected pages of plain `let` numbers, by slot, and a 1 for each slot that is read from them. */
  readonly numbers: Float64Array;
  readonly paged: Uint8Array;
  readonly translates: boolean;
  private loop: Dispatch | undefined;

  constructor(program: Program, numbers: Float64Array, translates: boolean) {
    this.program = program;
    this.constants = [...program.constants, null];
    let words = 0;
    this.routines = program.functions.map((info, index) => {
      words += info.code.length;
      return new Routine(info, index, words - info.code.length);
    });
    this.code = new Int32Array(words);
    this.builtins = program.builtins.map((name) => STDLIB[name as keyof typeof STDLIB]);
    this.numbers = numbers;
    this.paged = new Uint8Array(program.slots.length);
    this.translates = translates;
  }

  get dispatch(): Dispatch {
    this.loop ??= dispatcherFor(this);
    return this.loop;
  }

  routineAt(pc: number): Routine {
    let low = 0;
    for (let high = this.routines.length; high - low > 1; ) {
      const middle = (low + high) >> 1;
      if (this.routines[middle].entry <= pc) low = middle;
      else high = middle;
    }
    return this.routines[low];
  }

  /** The routine and all that it may call. */
  reach(routine: Routine): Routine[] {
    this.prepare(routine);
    const reached = new Set([routine]);
    for (const each of reached) for (const callee of each.callees) reached.add(callee);
    return [...reached];
  }

  prepare(entry: Routine): void {
    if (entry.isPrepared) return;
    const pending = new Set([entry]);
    for (const routine of pending) {
      const fault = codeFault(this.program, routine.info);
      if (fault) throw new TypeError(`the bytecode is not valid: ${fault}`);
      this.survey(routine);
      for (const callee of routine.callees) if (!callee.isPrepared) pending.add(callee);
    }
    for (const routine of pending) {
      this.code.set(specialised(routine.info.code, this.constants, routine.entry), routine.entry);
      routine.isPrepared = true;
    }
  }

  /** False if the routine has to stay interpreted. */
  translate(routine: Routine): boolean {
    translate(this, this.reach(routine));
    return routine.native !== undefined;
  }

  /** From now on these slots are read from their pages. Code that was translated before would not know. */
  readFromPages(slots: readonly number[]): void {
    for (const slot of slots) this.paged[slot] = 1;
    for (const routine of this.routines) {
      if (routine.native) routine.untilHot = 1;
      routine.native = undefined;
    }
  }

  private survey(routine: Routine): void {
    const callees = new Set<Routine>();
    const loads = new Set<number>();
    for (const { name, kinds, operands } of instructionsOf(routine.info.code)) {
      if (kinds.includes("back")) routine.untilHot = 1;
      if (name === "call") callees.add(this.routines[operands[1]]);
      if (name === "ctx_load" || name === "ctx_edit") loads.add(operands[1]);
      routine.stores ||= name === "ctx_store";
      if (name !== "builtin") continue;
      const builtin = this.program.builtins[operands[1]];
      routine.waits ||= BUILTINS[builtin].traits.includes("waits");
      routine.usesChildren ||= builtin.startsWith("children.") || builtin === "$child";
    }
    routine.callees = [...callees];
    routine.loads = [...loads];
  }
}
