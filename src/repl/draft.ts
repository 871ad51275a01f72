import type { Program } from "../bytecode/program.ts";
import type { Compiled } from "../compile.ts";
import { CompileErrors, compileSource } from "../engine/load.ts";
import { type Diagnostic, isError } from "../syntax/diagnostic.ts";
import { parse } from "../syntax/parse.ts";
import { renderDiagnostics, reportsOf } from "../syntax/render.ts";
import type { Span } from "../syntax/source.ts";

/** The name of what an entry is wrapped in. */
export const ENTRY = "_entry";

/** A declaration that was typed in. */
interface Declaration {
  readonly text: string;
  /** Absent for what has no name, such as an invariant. */
  readonly name?: string;
}

/** The session's program: a file, with what was typed in at the end of its one agent or else of the file. */
export class Draft {
  readonly path: string;
  /** The address of the agent that entries stand in, with a dot after it. */
  readonly prefix: string;
  declarations: readonly Declaration[] = [];
  private readonly name: string;
  private readonly head: string;
  private readonly tail: string;

  constructor(path: string, name: string, text: string) {
    const agents = parse({ name, text, base: 0 }).items.filter((item) => item.kind === "agent");
    const cut = agents.length === 1 ? agents[0].end - 1 : text.length;
    this.path = path;
    this.name = name;
    this.prefix = agents.length === 1 ? `${agents[0].name.text}.` : "";
    this.head = text.slice(0, cut);
    this.tail = text.slice(cut);
  }

  /** Compiles the declarations and one more entry, which stands between `opening` and `closing`. */
  async compile(declarations: readonly Declaration[], text: string, opening = "", closing = ""): Promise<Attempt> {
    const before = [this.head, ...declarations.map((each) => each.text), opening].join("\n");
    const compiled = await compileSource(this.path, `${before}${text}\n${closing}\n${this.tail}`, this.name);
    return new Attempt(compiled, text, before.length, [opening.length, closing.length + 1]);
  }
}

/** One compilation, as the entry that it was for sees it. */
export class Attempt {
  private readonly start: number;
  private readonly compiled: Compiled;
  private readonly text: string;
  private readonly margins: readonly [number, number];

  constructor(compiled: Compiled, text: string, start: number, margins: readonly [number, number]) {
    this.compiled = compiled;
    this.text = text;
    this.start = start;
    this.margins = margins;
  }

  /** Whether the entry gives no value for its wrapping to hold. */
  get lacksValue(): boolean {
    return this.compiled.diagnostics.some(
      ({ code, span }) => code === "E201" && this.isOwn(span) && span.start < this.start,
    );
  }

  /** Throws the errors. Those of the entry are shown in its own text, and any others where they are. */
  get program(): Program {
    const { program, diagnostics, files } = this.compiled;
    if (program) return program;
    const errors = diagnostics.filter(isError);
    const own = errors.filter(({ span }) => this.isOwn(span)).map((error) => this.moved(error));
    const [shown, sources] = own.length > 0 ? [own, [{ name: "<entry>", text: this.text, base: 0 }]] : [errors, files];
    throw new CompileErrors(renderDiagnostics(shown, sources), reportsOf(shown, sources));
  }

  private isOwn({ start }: Span): boolean {
    const [before, after] = this.margins;
    return this.text !== "" && start >= this.start - before && start <= this.start + this.text.length + after;
  }

  private moved(diagnostic: Diagnostic): Diagnostic {
    const inside = (offset: number): number => Math.max(0, Math.min(this.text.length, offset - this.start));
    const move = ({ start, end }: Span): Span => ({ start: inside(start), end: inside(end) });
    const related = diagnostic.related
      ?.filter(({ span }) => this.isOwn(span))
      .map(({ span, text }) => ({ span: move(span), text }));
    const message = diagnostic.message.replace(`\`${ENTRY}\``, "this");
    return {
      ...diagnostic,
      message,
      hint: diagnostic.hint?.replace(ENTRY, "name"),
      span: move(diagnostic.span),
      related,
    };
  }
}
