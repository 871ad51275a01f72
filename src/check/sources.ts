import { BUILTINS } from "../bytecode/builtins.ts";
import type { Sources } from "../bytecode/program.ts";
import { childrenOf, type Ir, type Local } from "./ir.ts";
import type { FunctionSymbol } from "./symbols.ts";

/** A local, a condition or the result, and what flows into it. */
type Sink = (Sink | Ir)[];

/** The strength of a Fact comes from the pipeline, and not from where its text came from. */
const VERIFYING: ReadonlySet<string> = new Set(["verify", "$verify_in", "axiom", "$coordinate"]);
const CHANGING_IN_PLACE: ReadonlySet<string> = new Set(["set_item", "push"]);

function changedLocal(target: Ir): Local | undefined {
  if (target.kind === "own" || target.kind === "local") return target.local;
  return "args" in target && target.args.length > 0 ? changedLocal(target.args[0]) : undefined;
}

/** Follows values and conditions through the locals of one function, ignoring the order of its steps. */
export function sourcesOf({ body, locals }: FunctionSymbol): Sources {
  const result: Sink = [];
  const sinks = new Map<Local, Sink>();
  const sinkOf = (local: Local): Sink => sinks.get(local) ?? (sinks.set(local, []).get(local) as Sink);

  function visit(ir: Ir, into: Sink, control: Sink, loop: Sink): void {
    switch (ir.kind) {
      case "const":
        return;
      case "local":
      case "own":
        into.push(sinkOf(ir.local));
        return;
      case "declare":
      case "assign":
      case "return": {
        const target = ir.kind === "return" ? result : sinkOf((ir as Ir & { local: Local }).local);
        target.push(control);
        visit(ir.value, target, control, loop);
        return;
      }
      case "break":
      case "continue":
        loop.push(control);
        return;
      case "block":
        for (const [index, step] of ir.steps.entries())
          visit(step, index === ir.steps.length - 1 ? into : [], control, loop);
        return;
      case "if": {
        const decided: Sink = [control];
        for (const branch of ir.branches) {
          visit(branch.condition, decided, decided, loop);
          visit(branch.body, into, decided, loop);
        }
        visit(ir.otherwise, into, decided, loop);
        into.push(decided);
        return;
      }
      case "loop": {
        const repeated: Sink = [control];
        visit(ir.condition, repeated, repeated, loop);
        visit(ir.body, [], repeated, repeated);
        return;
      }
      case "try": {
        // Anything in the attempt may be why it failed.
        const attempted: Sink = [control];
        const gather = (part: Ir): void => {
          attempted.push(part.kind === "local" || part.kind === "own" ? sinkOf(part.local) : part);
          childrenOf(part).forEach(gather);
        };
        gather(ir.body);
        sinkOf(ir.failure).push(attempted);
        visit(ir.body, into, control, loop);
        visit(ir.handler, into, attempted, loop);
        if (ir.handler.type.kind !== "never") into.push(attempted);
        return;
      }
    }
    const changes =
      ir.kind === "op"
        ? CHANGING_IN_PLACE.has(ir.op)
        : ir.kind === "builtin" && BUILTINS[ir.name].traits.includes("mutates");
    const changed = changes ? changedLocal(ir) : undefined;
    const launders = ir.kind === "builtin" && VERIFYING.has(ir.name);
    // That there is a result at all depends on each check that could have stopped it.
    const isCheck = launders || (ir.kind === "call" && ir.type.kind === "unit");
    if (isCheck || (ir.kind === "builtin" && ir.name === "$fail")) result.push(control);
    const inputs: Sink = changed ? sinkOf(changed) : isCheck ? result : into;
    if (changed) {
      inputs.push(control);
      into.push(inputs);
    }
    inputs.push(ir);
    for (const part of childrenOf(ir)) visit(part, launders ? [] : inputs, control, loop);
  }
  if (body) visit(body, [], [], []);

  const reached = new Set<Sink | Ir>([result]);
  const sources = { slots: new Set<number>(), calls: new Set<number>(), outside: false, computed: false };
  for (const each of reached) {
    if (Array.isArray(each)) for (const source of each) reached.add(source);
    else if (each.kind === "call") sources.calls.add(each.callee);
    else if (each.kind === "op" && each.op.startsWith("ctx_") && each.args[0].kind === "const")
      sources.slots.add(each.args[0].value as number);
    else if (each.kind === "builtin" && BUILTINS[each.name].traits.includes("outside")) sources.outside = true;
    else if (each.kind !== "share" && each.kind !== "const" && !isAssembly(each)) sources.computed = true;
  }
  const params = locals.some((local) => reached.has(sinkOf(local)));
  return { ...sources, slots: [...sources.slots], calls: [...sources.calls], params };
}

/** Putting literals together, or taking them apart, leaves them literals. */
function isAssembly(ir: Ir): boolean {
  return (ir.kind === "op" && (ir.op === "make" || ir.op === "field")) || (ir.kind === "builtin" && ir.name === "$map");
}
