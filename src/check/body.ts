import { BUILTINS, type BuiltinName } from "../bytecode/builtins.ts";
import { FACT, holdsFacts, isNamed, type Type } from "../bytecode/types.ts";
import type { Name } from "../syntax/ast.ts";
import type { Span } from "../syntax/source.ts";
import type { Checker } from "./checker.ts";
import { builtin, type Ir, int, type Local, read } from "./ir.ts";
import type { AgentSymbol, FunctionSymbol, ProtocolSymbol } from "./symbols.ts";
import { fits, isCollection, isNumber, required } from "./types.ts";

/** What a name in a function stands for: a local, a part of a matched value, or a local that is known not to be none. */
export interface Bound {
  readonly name: Name;
  readonly value: Ir;
  readonly depth: number;
}

/** What is known while one function's body is checked. */
export class Body {
  readonly checker: Checker;
  readonly owner: FunctionSymbol;
  readonly agent: AgentSymbol;
  /** The innermost loop, and whether it has a `break`. */
  loop?: { breaks: boolean };
  inLambda = false;
  /** In a handler, the role that it plays. */
  playing?: { readonly info: NonNullable<ProtocolSymbol["info"]>; readonly role: string };
  private readonly bound = new Map<string, Bound>();
  private readonly shadowed: [string, Bound | undefined][] = [];
  private depth = 0;

  constructor(checker: Checker, owner: FunctionSymbol) {
    this.checker = checker;
    this.owner = owner;
    this.agent = owner.owner;
  }

  find(name: string): Bound | undefined {
    return this.bound.get(name);
  }

  locals(): Bound[] {
    return [...this.bound.values()];
  }

  scoped<T>(check: () => T): T {
    const mark = this.shadowed.length;
    this.depth++;
    const result = check();
    this.depth--;
    while (this.shadowed.length > mark) {
      const [name, earlier] = this.shadowed.pop() as [string, Bound | undefined];
      if (earlier) this.bound.set(name, earlier);
      else this.bound.delete(name);
    }
    return result;
  }

  bind(name: Name, value: Ir): void {
    if (name.text === "_") return;
    const earlier = this.bound.get(name.text);
    if (earlier?.depth === this.depth) this.checker.duplicate(name, earlier.name);
    const bound = { name, value, depth: this.depth };
    this.rebind(bound);
    this.noteUse(name, bound);
  }

  bindLocal(name: Name, local: Local): void {
    this.bind(name, read(local, name));
  }

  /** Until the end of this scope, these names are known not to be none. */
  narrow(names: readonly Bound[]): void {
    for (const bound of names) this.rebind({ ...bound, value: { ...bound.value, type: required(bound.value.type) } });
  }

  noteUse(span: Span, { name, value }: Bound): void {
    const mutable = value.kind === "local" && value.local.mutable;
    this.checker.references?.push({ span, local: { name, type: value.type, mutable } });
  }

  /** Reports a value that does not fit, and otherwise gives it back. */
  expect(value: Ir, wanted: Type, why?: { span: Span; text: string }): Ir {
    const found = value.type;
    if (fits(found, wanted)) return value;
    const { checker } = this;
    const label = `expected ${checker.show(wanted)}, found ${checker.show(found)}`;
    const related = why && [{ span: { start: why.span.start, end: why.span.end }, text: why.text }];
    const source = checker.quote(value.at);
    if (isNamed(required(wanted), FACT) && required(found).kind === "str") {
      const replacement = `verify(${source})`;
      const hint = `text becomes a Fact only through the pipeline: write \`${replacement}\`, with \`grounded_in(graph)\` after it to choose the ontology`;
      return checker.report("E202", value.at, "unverified text cannot be used as a `Fact`", {
        label,
        hint,
        replacement,
        related,
      });
    }
    if (found.kind === "optional" && found.of.kind !== "never" && fits(found.of, wanted)) return this.unchecked(value);
    return checker.report("E201", value.at, label, { label, hint: conversionHint(found, wanted, source), related });
  }

  unchecked(optional: Ir): Ir {
    return this.checker.report("E209", optional.at, "this may be `none`", {
      label: `this is ${this.checker.show(optional.type)}`,
      hint: 'give a fallback with `?? value`, stop with `?? fail "why"`, or test it with `if let value = … { }`',
    });
  }

  /** For a value that is about to be held by something else, so that a change through one holder spares the other. */
  keep(value: Ir): Ir {
    if (!isCollection(value.type, this.checker.definitions) || value.kind === "call" || value.kind === "const")
      return value;
    if (value.kind === "share" || (value.kind === "op" && value.op === "make")) return value;
    return { kind: "share", type: value.type, at: value.at, value };
  }

  /** A call of a built-in, with the hidden arguments that its traits ask for. */
  builtin(name: BuiltinName, args: readonly Ir[], type: Type, at: Span, subject: Type = type): Ir {
    const { traits } = BUILTINS[name];
    const all = [...args];
    if (traits.includes("scoped")) all.push(int(this.agent.index, at));
    if (traits.includes("typed")) all.push(int(this.checker.typeIndex(subject), at));
    if (traits.includes("effect")) this.owner.effect ??= at;
    return builtin(name, all, type, at);
  }

  /** A stored value, with any Facts in it brought up to date. */
  refreshed(value: Ir): Ir {
    return holdsFacts(value.type, this.checker.definitions)
      ? this.builtin("$refresh", [value], value.type, value.at)
      : value;
  }

  private rebind(bound: Bound): void {
    this.shadowed.push([bound.name.text, this.bound.get(bound.name.text)]);
    this.bound.set(bound.name.text, bound);
  }
}

function conversionHint(found: Type, wanted: Type, source: string): string {
  const short = source.length <= 40 && !source.includes('"') ? source : "…";
  if (found.kind === "unit") return "this gives no value; a function's result is declared with `-> type`";
  if (wanted.kind === "str" && isNamed(found, FACT)) return `its text is \`${short}.statement\``;
  if (wanted.kind === "str") return `to show a value as text, interpolate it: "{${short}}"`;
  if (wanted.kind === "int" && found.kind === "float") return "convert it with `.round()`, `.floor()` or `.to_int()`";
  if (isNumber(wanted) && found.kind === "str") return `read the number with \`.to_${wanted.kind}()\``;
  if (wanted.kind === "bool") return "only a `bool` is true or false: compare the value, as in `n != 0`";
  if (wanted.kind === "Json") return `convert it with \`json.from(${short})\``;
  if (found.kind === "Json") return "take the value out with `.as_str()`, `.as_int()` and the like";
  return "change the value, or the type that is declared for it";
}
