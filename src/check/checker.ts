import { TIERS, type Tier } from "../bytecode/levels.ts";
import type { FunctionInfo, GraphInfo, Panelist, Program } from "../bytecode/program.ts";
import * as types from "../bytecode/types.ts";
import { type Definition, PRELUDE, type Type, typeName, UNKNOWN } from "../bytecode/types.ts";
import type { Name, TypeNode } from "../syntax/ast.ts";
import { type Advice, type Diagnostic, type DiagnosticCode, didYouMean } from "../syntax/diagnostic.ts";
import { SOURCE_LIMITS, type SourceFile, type Span } from "../syntax/source.ts";
import type { Bound } from "./body.ts";
import { type Ir, invalid } from "./ir.ts";
import {
  type AgentSymbol,
  type FamilySymbol,
  type FunctionSymbol,
  lookUp,
  MEMBER_NOUNS,
  type Member,
  namesInScope,
  type ProtocolSymbol,
  type SlotSymbol,
} from "./symbols.ts";

/** A use or declaration of a name, for editors. */
export interface Reference {
  readonly span: Span;
  readonly member?: Member;
  readonly local?: { readonly name: Name; readonly type: Type; readonly mutable: boolean };
  readonly builtin?: string;
  /** For a field. */
  readonly type?: Type;
  /** What could stand here, for completion: the members of a value of this type, or the names in scope. */
  readonly receiver?: Type;
  readonly scope?: { readonly agent: AgentSymbol; readonly locals: readonly Bound[] };
}

export const BUILT_IN_TYPES: ReadonlyMap<string, Type> = new Map<string, Type>([
  ...[types.INT, types.FLOAT, types.BOOL, types.STR, types.JSON_TYPE].map((type): [string, Type] => [type.kind, type]),
  ...PRELUDE.map(({ name }, id): [string, Type] => [name, { kind: "named", id }]),
]);

const FOREIGN_TYPES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    str: "string String",
    int: "i32 i64 u32 u64 usize integer",
    float: "number f32 f64 double",
    bool: "boolean",
    Json: "any",
  }).flatMap(([ours, theirs]) => theirs.split(" ").map((name): [string, string] => [name, ours])),
);

/** What is known of the whole program while it is checked. */
export class Checker {
  readonly diagnostics: Diagnostic[] = [];
  readonly lostNames = new Set<string>();
  readonly files: SourceFile[] = [];
  readonly agents: AgentSymbol[] = [];
  readonly slots: SlotSymbol[] = [];
  readonly families: FamilySymbol[] = [];
  readonly functions: FunctionSymbol[] = [];
  readonly protocols: ProtocolSymbol[] = [];
  readonly definitions: Definition[] = [...PRELUDE];
  readonly graphs: GraphInfo[] = [];
  readonly panels: Panelist[][] = [];
  readonly tasks: Program["tasks"][number][] = [];
  readonly types: Type[] = [];
  /** Collected only if set. */
  references?: Reference[];
  /** Values whose types are being inferred, each for the one before. */
  inferring = 0;

  /** Past the limit nothing more is reported, so nothing should be spent on hints. */
  get saturated(): boolean {
    return this.diagnostics.length >= SOURCE_LIMITS.errors * 2;
  }

  report(code: DiagnosticCode, at: Span, message: string, advice: Advice = {}): Ir {
    const dropped = this.saturated || (code.startsWith("W") && this.diagnostics.length >= SOURCE_LIMITS.errors);
    if (!dropped) this.diagnostics.push({ code, span: { start: at.start, end: at.end }, message, ...advice });
    return invalid(at);
  }

  /** Reports a name that was not found, unless it stood in code that could not be parsed. */
  missing(code: DiagnosticCode, name: Name, message: string, candidates: () => Iterable<string>, hint?: string): Ir {
    if (this.lostNames.has(name.text) || this.saturated) return invalid(name);
    return this.report(code, name, message, { label: "not found", ...didYouMean(name.text, candidates(), hint) });
  }

  duplicate(name: Name, first: Span): void {
    this.report("E102", name, `\`${name.text}\` is declared twice`, {
      related: [{ span: { start: first.start, end: first.end }, text: "first declared here" }],
      hint: "rename one of them",
    });
  }

  /** Reports each name that repeats an earlier one. */
  distinct(names: readonly Name[]): void {
    const seen = new Map<string, Name>();
    for (const name of names) {
      const first = seen.get(name.text);
      if (first) this.duplicate(name, first);
      else seen.set(name.text, name);
    }
  }

  show(type: Type): string {
    return `\`${typeName(type, this.definitions)}\``;
  }

  /** The source of a span, on one line. */
  quote({ start, end }: Span): string {
    const file = this.files.findLast(({ base }) => base <= start) as SourceFile;
    return file.text.slice(start - file.base, end - file.base).replace(/\s+/g, " ");
  }

  definitionOf(type: Type): Definition | undefined {
    return type.kind === "named" ? this.definitions[type.id] : undefined;
  }

  typeIndex(type: Type): number {
    const index = this.types.indexOf(type, -16);
    return index >= 0 ? index : this.types.push(type) - 1;
  }

  addFunction(owner: AgentSymbol, name: Name, role: FunctionInfo["role"], doc = ""): FunctionSymbol {
    const added: FunctionSymbol = {
      kind: "function",
      index: this.functions.length,
      owner,
      name,
      doc,
      role,
      params: [],
      result: types.UNIT,
      locals: [],
      calls: new Set(),
      loads: new Set(),
    };
    this.functions.push(added);
    return added;
  }

  tier(name: Name): Tier | undefined {
    const found = TIERS.find((tier) => tier === name.text);
    if (found) return found;
    const { hint } = didYouMean(
      `@${name.text}`,
      TIERS.map((tier) => `@${tier}`),
      "the tiers are @verified, @hardened and @sovereign",
    );
    this.report("E303", name, `there is no tier \`@${name.text}\``, { hint });
    return undefined;
  }

  memberOf(agent: AgentSymbol, name: Name): Member | undefined {
    const member = agent.members.get(name.text);
    if (member) this.references?.push({ span: name, member });
    else
      this.missing(
        "E104",
        name,
        `\`${agent.name.text}\` has no \`${name.text}\``,
        () => agent.members.keys(),
        "declare it in that agent",
      );
    return member;
  }

  /** The member that a dotted path names, if it is of one of these kinds. Otherwise reports why not. */
  resolve<Kind extends Member["kind"]>(
    scope: AgentSymbol,
    [first, ...rest]: readonly Name[],
    ...kinds: Kind[]
  ): Extract<Member, { kind: Kind }> | undefined {
    let member = lookUp(scope, first.text);
    let last = first;
    const wanted = MEMBER_NOUNS[kinds[0]];
    if (member) this.references?.push({ span: first, member });
    else {
      const isType = kinds[0] === "type";
      const candidates = (): string[] => [...(isType ? BUILT_IN_TYPES.keys() : []), ...namesInScope(scope)];
      const message = `cannot find ${wanted} called \`${first.text}\``;
      this.missing(isType ? "E103" : "E101", first, message, candidates, "declare it in this agent or one above");
    }
    for (const name of rest) {
      if (member?.kind !== "agent") break;
      member = this.memberOf(member, name);
      last = name;
    }
    if (!member) return undefined;
    if (kinds.includes(member.kind as Kind) && last === (rest.at(-1) ?? first))
      return member as Extract<Member, { kind: Kind }>;
    this.report("E105", last, `\`${last.text}\` is ${MEMBER_NOUNS[member.kind]}, not ${wanted}`, {
      hint: `name ${wanted} here`,
    });
    return undefined;
  }

  type(scope: AgentSymbol, node: TypeNode): Type {
    if (node.kind === "name") {
      const [{ text }] = node.path;
      const builtIn = node.path.length === 1 && lookUp(scope, text)?.kind !== "type";
      const found = builtIn ? BUILT_IN_TYPES.get(text) : undefined;
      if (found) return found;
      const replacement = builtIn ? FOREIGN_TYPES.get(text) : undefined;
      if (!replacement) return this.resolve(scope, node.path, "type")?.type ?? UNKNOWN;
      return this.report("E103", node, `there is no type \`${text}\``, {
        hint: `write \`${replacement}\``,
        replacement,
      }).type;
    }
    const of = this.type(scope, node.of);
    if (node.kind === "list") return types.listOf(of);
    if (node.kind === "optional") return types.optionalOf(of);
    return { kind: "map", key: this.keyType(this.type(scope, node.key), node.key), of };
  }

  keyType(key: Type, at: Span): Type {
    if (["str", "int", "unknown", "never"].includes(key.kind)) return key;
    return this.report("E201", at, `a map's key cannot be ${this.show(key)}`, { hint: "use `str` or `int`" }).type;
  }
}
