import type { Semantics } from "../../src/bytecode/semantics/index.ts";
import type { Context } from "../runtime/context.ts";
import { Failure, overBudget } from "./failure.ts";
import type { Image } from "./image.ts";
import { Thread } from "./thread.ts";
import type { Meter, Value } from "./values.ts";

export interface Gauges {
  /** Milliseconds since 1970. */
  now(): number;
  /** Bytes of heap in use; if `exact`, after collecting garbage. */
  heap(exact: boolean): number;
  /** Bytes of heap past which the process would be ended. */
  heapLimit(): number;
}

/** The clock is read once for each slice of steps, and the heap once for each slice of bytes. */
const STEP_SLICE = 1_000_000;
const BYTE_SLICE = 2 ** 24;
/** The rest of the heap is for writing out results, which no budget meters. */
const HEAP_FOR_REQUESTS = 0.6;
/** Translated code recurses on the JavaScript stack, so deeper calls are interpreted. */
const NATIVE_DEPTH = 400;

/** Runs one request's code within its budget of steps, depth, memory and time. */
export class Machine implements Meter {
  readonly image: Image;
  readonly context: Context;
  /** The agents' values that this request has read or written, by slot. */
  readonly held: (Value | undefined)[];
  readonly maxDepth: number;
  readonly nativeDepth: number;
  fuel = 0;
  private room = 0;
  private reserve: number;
  private heapAtStart: number | undefined;
  private readonly limits: Semantics["limits"];
  private readonly gauges: Gauges;
  private readonly deadline: number;
  private readonly signal: AbortSignal | undefined;

  constructor(image: Image, context: Context, limits: Semantics["limits"], gauges: Gauges, signal?: AbortSignal) {
    this.image = image;
    this.context = context;
    this.held = context.held;
    this.limits = limits;
    this.gauges = gauges;
    this.signal = signal;
    this.maxDepth = limits.max_depth;
    this.nativeDepth = image.translates ? Math.min(NATIVE_DEPTH, limits.max_depth) : 0;
    this.fuel = Math.min(STEP_SLICE, limits.max_steps) | 0;
    this.reserve = limits.max_steps - this.fuel;
    this.room = this.byteSlice();
    this.deadline = gauges.now() + limits.max_request_ms;
  }

  /** Throws a `Failure`, or gives a promise that may reject with one. */
  call(index: number, args: readonly Value[]): Value | Promise<Value> {
    const routine = this.image.routines[index];
    this.image.prepare(routine);
    if (this.nativeDepth > 0 && --routine.untilHot === 0) this.image.translate(routine);
    return routine.native ? routine.native(this, 1, ...args) : this.interpret(index, 1, args);
  }

  interpret(index: number, depth: number, args: readonly Value[]): Value | Promise<Value> {
    return new Thread(this, this.image.routines[index], depth, args).run();
  }

  spend(steps: number): void {
    this.fuel -= Math.min(steps, 2 ** 30) | 0;
    if (this.fuel < 0) this.refuel();
  }

  refuel(): void {
    const left = this.reserve + this.fuel;
    if (left < 0) throw overBudget(`the request took more than ${this.limits.max_steps} steps`, "max_steps");
    this.fuel = Math.min(STEP_SLICE, left) | 0;
    this.reserve = left - this.fuel;
    this.requireTime();
  }

  requireTime(): void {
    if (this.signal?.aborted)
      throw new Failure("budget", "the time to answer is up", "Raise truth.answer_timeout_ms with @semantics.");
    if (this.gauges.now() > this.deadline)
      throw overBudget(`the request took more than ${this.limits.max_request_ms} ms`, "max_request_ms");
  }

  allocate(bytes: number): void {
    this.room -= bytes;
    if (this.room < 0) this.requireMemory(bytes);
  }

  private byteSlice(): number {
    return Math.min(BYTE_SLICE, this.limits.max_memory_mb * 2 ** 18) | 0;
  }

  /** What was allocated may be garbage by now, so the heap itself is measured. */
  private requireMemory(wanted: number): void {
    this.room = this.byteSlice();
    if (this.shortage(this.gauges.heap(false), wanted) === undefined) return;
    const failure = this.shortage(this.gauges.heap(true), wanted);
    if (failure) throw failure;
  }

  private shortage(used: number, wanted: number): Failure | undefined {
    const { max_memory_mb } = this.limits;
    // The first reading includes earlier requests' garbage, so a lower one is nearer the truth.
    this.heapAtStart = Math.min(this.heapAtStart ?? used - this.room, used);
    if (used + wanted > this.heapAtStart + max_memory_mb * 2 ** 20) {
      return overBudget(`the request needs more than ${max_memory_mb} MB`, "max_memory_mb");
    }
    if (used + wanted <= this.gauges.heapLimit() * HEAP_FOR_REQUESTS) return undefined;
    const message = "the requests under way need more memory than the server has";
    return new Failure("budget", message, "Send fewer calls at once, or work on smaller pieces.");
  }
}
