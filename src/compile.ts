import { MAX_REGISTERS, type Program } from "./bytecode/program.ts";
import { startOrder } from "./check/binding.ts";
import { Checker } from "./check/checker.ts";
import { Declarer, type ForkResolver, type Module } from "./check/declare.ts";
import { checkPurity } from "./check/invariant.ts";
import { toolNames } from "./check/public-names.ts";
import { emitProgram } from "./emit/program.ts";
import { type Diagnostic, isError } from "./syntax/diagnostic.ts";
import { SOURCE_LIMITS, type SourceFile } from "./syntax/source.ts";

export interface CompileOptions {
  readonly resolveFork?: ForkResolver;
  /** Record every use of a name in `checker.references`. */
  readonly index?: boolean;
}

export interface Compiled {
  /** Absent if there is an error. */
  readonly program?: Program;
  /** In the order of the source. */
  readonly diagnostics: readonly Diagnostic[];
  readonly files: readonly SourceFile[];
  readonly checker: Checker;
}

/** Does no I/O, and never throws for any source. */
export function compile(source: Module, options: CompileOptions = {}): Compiled {
  const checker = new Checker();
  if (options.index) checker.references = [];
  let program: Program | undefined;
  try {
    new Declarer(
      checker,
      options.resolveFork ??
        (() => ({ refused: "there are no files here", hint: "save the program, and run it from its file" })),
    ).run(source);
    checkPurity(checker);
    const order = startOrder(checker);
    const tools = toolNames(checker);
    if (!checker.diagnostics.some(isError)) program = emitProgram(checker, order, tools);
  } catch (error) {
    // Each kind of nesting has its limit, but several at once can still exhaust the stack.
    if (!(error instanceof RangeError)) throw error;
    checker.report("E007", { start: 0, end: 0 }, "this program is nested too deeply", {
      hint: "give the inner parts names of their own",
    });
  }
  const oversized = program?.functions.find(({ registers }) => registers > MAX_REGISTERS);
  if (oversized) {
    checker.report(
      "E007",
      { start: oversized.at, end: oversized.at },
      `this holds more than ${MAX_REGISTERS} values at once`,
      { hint: "split it" },
    );
    program = undefined;
  }
  const diagnostics = checker.diagnostics.toSorted((first, second) => first.span.start - second.span.start);
  const [errors, warnings] = [diagnostics.filter(isError), diagnostics.filter((each) => !isError(each))];
  const shown = new Set([...errors, ...warnings].slice(0, SOURCE_LIMITS.errors));
  return { program, diagnostics: diagnostics.filter((each) => shown.has(each)), files: checker.files, checker };
}
