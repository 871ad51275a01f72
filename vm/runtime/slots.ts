import type { Strength } from "../../src/bytecode/levels.ts";
import type { Program } from "../../src/bytecode/program.ts";
import { holdsFacts } from "../../src/bytecode/types.ts";
import { AgentFault, type Transaction } from "../agents/contract.ts";
import { toJson } from "../interpreter/codec.ts";
import { clipped, Failure } from "../interpreter/failure.ts";
import { share, type Value } from "../interpreter/values.ts";
import { abridgedValue, decodeStored, QUOTED_CHARACTERS, storedTypeName } from "./stored.ts";

/** Turns the checked bytes of a program's bindings into values. */
export class Slots {
  /** Those whose initialisers failed, with why. */
  readonly broken = new Map<number, Failure>();
  /** Of each value that the program fixes at the start. */
  readonly constantStrengths: Strength[] = [];
  private readonly program: Program;
  /** A value is decoded again only when its text differs from what was last read and checked. */
  private readonly decoded = new Map<number, { text: string; value: Value }>();

  constructor(program: Program) {
    this.program = program;
  }

  isConstant(slot: number): boolean {
    const { tier, initialiser } = this.program.slots[slot];
    return tier !== "mutable" && initialiser !== undefined;
  }

  /** Whether `ctx_load` can read the slot straight from its page. */
  isPaged(slot: number): boolean {
    const { tier, type } = this.program.slots[slot];
    return tier === "let" && (type.kind === "int" || type.kind === "float") && !this.broken.has(slot);
  }

  /** Undefined while the slot has no value. */
  peek(tx: Transaction, slot: number): Value | undefined {
    const { type, name, address } = this.program.slots[slot];
    if (this.isConstant(slot)) {
      if (this.broken.has(slot)) return undefined;
      if (type.kind === "int" || type.kind === "float") return tx.number(slot);
      if (type.kind === "bool") return tx.number(slot) !== 0;
    }
    const text = tx.text(slot);
    if (text === undefined) return undefined;
    const known = this.decoded.get(slot);
    if (known?.text === text) return known.value;
    return this.remember(
      slot,
      text,
      decodeStored(this.program, type, storedTypeName(this.program, type), text, name ?? address),
    );
  }

  read(tx: Transaction, slot: number): Value {
    const value = this.peek(tx, slot);
    if (value !== undefined) return value;
    const { name, address, question } = this.program.slots[slot];
    const cause = this.broken.get(slot);
    if (cause)
      throw new Failure(
        cause.kind,
        `${name ?? address} has no value: ${cause.message}`,
        `${cause.remedy} Then start the program again.`,
        cause.details,
      );
    throw new Failure(
      "empty",
      `${name ?? address} has no value yet. It asks: ${question}`,
      `Answer it with submit {"name": "${name}", "claim": "…"}.`,
    );
  }

  remember(slot: number, text: string, value: Value): Value {
    this.decoded.set(slot, { text, value: share(value) });
    return value;
  }

  /** The stored value, short enough for provenance. A damaged one may be written over, and has none. */
  before(tx: Transaction, slot: number): unknown {
    try {
      const { definitions, slots } = this.program;
      const text = tx.text(slot);
      if (text === undefined) return undefined;
      if (text.length > QUOTED_CHARACTERS && !holdsFacts(slots[slot].type, definitions))
        return clipped(text, QUOTED_CHARACTERS);
      return abridgedValue(toJson(this.read(tx, slot), slots[slot].type, definitions));
    } catch (thrown) {
      if (thrown instanceof AgentFault) return undefined;
      throw thrown;
    }
  }
}
