import { realpathSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { toJson } from "../../vm/interpreter/codec.ts";
import { asFailure } from "../../vm/interpreter/failure.ts";
import { show } from "../../vm/interpreter/show.ts";
import type { Value } from "../../vm/interpreter/values.ts";
import { Refusal } from "../../vm/refusal.ts";
import type { Context } from "../../vm/runtime/context.ts";
import type { Caller } from "../../vm/runtime/contract.ts";
import { why } from "../../vm/runtime/questions.ts";
import { newCall, type Runtime } from "../../vm/runtime/runtime.ts";
import { strengthAsFacts } from "../../vm/truth/fact.ts";
import { MAX_BYTECODE_BYTES } from "../bytecode/file.ts";
import type { Program, SlotInfo } from "../bytecode/program.ts";
import { type Type, typeName } from "../bytecode/types.ts";
import type { JsonObject, Reply } from "../engine/contract.ts";
import { Instance } from "../engine/instance.ts";
import type { Launch } from "../engine/launch.ts";
import { type Loaded, loadProgram } from "../engine/load.ts";
import { replyOf, whyText } from "../engine/replies.ts";
import { passing } from "../engine/testing.ts";
import { readText } from "../host/input.ts";
import type { Item } from "../syntax/ast.ts";
import { walk } from "../syntax/walk.ts";
import { Draft, ENTRY } from "./draft.ts";
import { declarationsIn } from "./input.ts";

/**
 * A program that grows entry by entry. Each entry compiles it again and starts it on the same store in memory.
 *
 * A start works out every `let` afresh, which would repeat its effects. So here the VM is told that it is mutable,
 * which makes it read from the store, and it is frozen at its own tier as soon as it has its value.
 */
export class Session {
  private readonly draft: Draft;
  private readonly launch: Launch;
  private readonly caller: Caller;
  /** By address, the number of the entry that last declared a name again. Its values then start anew. */
  private renewals: ReadonlyMap<string, number> = new Map();
  private readonly declared = new Set<string>();
  private entries = 0;
  /** Owns the store. */
  private first: Instance | undefined;
  /** By the graphs that they have open. */
  private readonly grounded = new Map<string, Instance>();

  private constructor(draft: Draft, launch: Launch, caller: Caller) {
    this.draft = draft;
    this.launch = launch;
    this.caller = caller;
  }

  static async of(path: string | undefined, launch: Launch, caller: Caller): Promise<Session> {
    if (path === undefined) return new Session(new Draft(resolve("repl"), "repl", ""), launch, caller);
    const text = await readText(path, MAX_BYTECODE_BYTES);
    return new Session(new Draft(realpathSync(path), basename(path), text), launch, caller);
  }

  /** Gives the file's own values their first state. Like the methods below, it throws a `Failure` or a `Refusal`. */
  async start(): Promise<void> {
    // This fetches and verifies the file's forks, once.
    await loadProgram(this.launch.program, this.launch);
    await this.running(await this.program(), async () => {});
  }

  enter(text: string): Promise<Reply> {
    this.entries++;
    const items = declarationsIn(text);
    return items ? this.declare(text, items) : this.evaluate(text);
  }

  async why(name: string): Promise<Reply> {
    return this.running(await this.program(), async (runtime) =>
      replyOf(await why(runtime, name, this.caller), whyText),
    );
  }

  async typeOf(text: string): Promise<Reply> {
    const { program, index } = await this.wrapped(text);
    const type = typeName(program.functions[index].result, program.definitions);
    return { ok: true, data: { type }, text: type };
  }

  async close(): Promise<void> {
    for (const instance of this.grounded.values()) await instance.close();
    await this.first?.close();
  }

  private async program(): Promise<Program> {
    return (await this.draft.compile(this.draft.declarations, "")).program;
  }

  private loaded(program: Program): Loaded {
    return { program, id: "repl", folder: dirname(this.draft.path) };
  }

  private async declare(text: string, [item]: readonly Item[]): Promise<Reply> {
    const name = item && "name" in item ? item.name.text : undefined;
    const others = this.draft.declarations.filter((each) => name === undefined || each.name !== name);
    const { program } = await this.draft.compile(others, text);
    // On fresh state it would work out every `let` again, effects and all.
    if (item.kind === "test")
      throw new Refusal("a test block needs fresh state: use `assert` here, or `tardygrada test`");
    // Nothing would verify it, or pin it.
    walk(item, ({ kind }) => {
      if (kind === "fork") throw new Refusal("a fork must stand in a file: start the REPL on one that has it");
    });
    const address = `${this.draft.prefix}${name}`;
    const renewals = this.declared.has(address) ? new Map(this.renewals).set(address, this.entries) : this.renewals;
    this.declared.add(address);
    await this.running(program, async () => {}, renewals);
    this.draft.declarations = [...others, { name, text }];
    this.renewals = renewals;
    return { ok: true, data: { declared: name ?? item.kind }, text: "" };
  }

  /** The entry as a function. It is a binding's initialiser, so that its type is inferred, if it gives a value. */
  private async wrapped(text: string): Promise<{ program: Program; index: number }> {
    const { draft } = this;
    // No invariant asks for a higher tier than this.
    let attempt = await draft.compile(draft.declarations, text, `let ${ENTRY} = match 0 { _ => {\n`, "} } @sovereign");
    if (attempt.lacksValue) attempt = await draft.compile(draft.declarations, text, `private fn ${ENTRY}() {\n`, "}");
    const { program } = attempt;
    return { program, index: program.functions.findIndex(({ address }) => address === draft.prefix + ENTRY) };
  }

  private async evaluate(text: string): Promise<Reply> {
    const { program, index } = await this.wrapped(text);
    const { result } = program.functions[index];
    const describe = (context: Context, value: Value): Reply => {
      const strength = strengthAsFacts(value, result) ?? context.runtime.flow.ofResult(context, index);
      return valueReply(value, result, program, strength);
    };
    return this.running(program, (runtime) =>
      runtime.transact(newCall(this.caller, "repl"), (context) => context.run(index, []), describe),
    );
  }

  private storedSlot(slot: SlotInfo, renewals: ReadonlyMap<string, number>): SlotInfo {
    const { prefix } = this.draft;
    if (slot.address === prefix + ENTRY) return { ...slot, name: undefined, tier: "mutable", initialiser: undefined };
    const top = slot.address.startsWith(prefix) ? prefix + slot.address.slice(prefix.length).split(".")[0] : "";
    const address = renewals.has(top) ? `${slot.address}#${renewals.get(top)}` : slot.address;
    return { ...slot, address, tier: slot.initialiser === undefined ? slot.tier : "mutable" };
  }

  private async running<T>(
    program: Program,
    work: (runtime: Runtime) => Promise<T>,
    renewals = this.renewals,
  ): Promise<T> {
    const loaded = this.loaded({ ...program, slots: program.slots.map((slot) => this.storedSlot(slot, renewals)) });
    const graphs = JSON.stringify(program.graphs);
    this.first ??= new Instance(loaded, passing(this.launch));
    if (!this.grounded.has(graphs)) this.grounded.set(graphs, new Instance(loaded, this.launch));
    const { grounder, effects } = this.grounded.get(graphs) as Instance;
    const instance = Object.assign(new Instance(loaded, passing(this.launch)), {
      store: this.first.store,
      grounder,
      effects,
    });
    const runtime = await instance.runtime.get();
    try {
      const [broken] = runtime.slots.broken.values();
      if (broken) throw broken;
      await runtime.transact(newCall(this.caller, "let"), (context) => {
        for (const [slot, { tier }] of program.slots.entries()) {
          const isNew = loaded.program.slots[slot].initialiser !== undefined && context.tx.tier(slot) === "mutable";
          if (isNew && tier !== "mutable") context.tx.freeze(slot, tier, { by: "the program" });
        }
      });
      return await work(runtime);
    } catch (thrown) {
      throw asFailure(thrown);
    } finally {
      await runtime.close();
    }
  }
}

function valueReply(value: Value, type: Type, { definitions }: Program, strength: string): Reply {
  const data: JsonObject = { value: toJson(value, type, definitions), type: typeName(type, definitions), strength };
  if (type.kind === "unit") return { ok: true, data, text: "" };
  const shown = typeof value === "string" ? JSON.stringify(value) : show(value, type, definitions);
  return { ok: true, data, text: `${shown}  (${data.type}, ${strength})` };
}
