import type { Tier } from "../bytecode/levels.ts";
import { UNKNOWN } from "../bytecode/types.ts";
import type * as ast from "../syntax/ast.ts";
import { parse } from "../syntax/parse.ts";
import type { SourceFile } from "../syntax/source.ts";
import { checkBinding } from "./binding.ts";
import { Body } from "./body.ts";
import type { Checker } from "./checker.ts";
import { checkRoleDeclaration, declareProtocol } from "./collaboration.ts";
import { checkFields, checkFunction } from "./function.ts";
import { checkInvariant, checkTrustFloor } from "./invariant.ts";
import { applySettings, forkTerms, tableOptions } from "./settings.ts";
import {
  type AgentSymbol,
  addressOf,
  type FamilySymbol,
  type Member,
  type ProtocolSymbol,
  type SlotSymbol,
} from "./symbols.ts";

export interface Module {
  /** Shown in messages. */
  readonly name: string;
  readonly text: string;
  /** Where a file that the module names is, as seen from the program's folder. */
  locate?(file: string): string;
}

/** Finds a module for `fork`, the same object each time, or says why it cannot be had. */
export type ForkResolver = (
  module: string,
  forker: Module,
) => Module | { readonly refused: string; readonly hint?: string };

export const MAX_FORKS = 1000;

/** Every name is declared first. Then come these, in order, so that declarations may stand in any order. */
interface Passes {
  readonly variants: (() => void)[];
  readonly signatures: (() => void)[];
  readonly values: (() => void)[];
  readonly bodies: (() => void)[];
}

/** Walks a program's declarations, and those of its forks. */
export class Declarer {
  private readonly checker: Checker;
  private readonly resolveFork: ForkResolver;
  private readonly passes: Passes = { variants: [], signatures: [], values: [], bodies: [] };
  /** The file being read, and the forks that led to it. */
  private readonly modules: Module[] = [];

  constructor(checker: Checker, resolveFork: ForkResolver) {
    this.checker = checker;
    this.resolveFork = resolveFork;
  }

  run(program: Module): void {
    this.declareFile(this.addAgent(undefined, { text: "program", start: 0, end: 0 }, ""), program);
    for (const pass of Object.values(this.passes)) for (const step of pass) step();
  }

  private declareFile(agent: AgentSymbol, module: Module): void {
    const { checker } = this;
    const last = checker.files.at(-1);
    const file: SourceFile = {
      name: module.name,
      text: module.text,
      base: last ? last.base + last.text.length + 1 : 0,
    };
    checker.files.push(file);
    const { items, diagnostics, lostNames } = parse(file);
    checker.diagnostics.push(...diagnostics);
    for (const name of lostNames) checker.lostNames.add(name);
    this.modules.push(module);
    this.declareItems(agent, items);
    this.modules.pop();
  }

  private addAgent(
    owner: AgentSymbol | undefined,
    name: ast.Name,
    doc: string,
    tier?: Tier,
    fork?: AgentSymbol["fork"],
  ): AgentSymbol {
    const agent: AgentSymbol = {
      kind: "agent",
      index: this.checker.agents.length,
      address: owner ? addressOf(owner, name.text) : "",
      owner,
      name,
      doc,
      members: new Map(),
      tier: tier ?? owner?.tier,
      settings: { ...owner?.settings },
      graphs: [],
      fork,
      insideFork: fork !== undefined || owner?.insideFork === true,
    };
    this.checker.agents.push(agent);
    if (owner) this.add(owner, agent);
    return agent;
  }

  private add(agent: AgentSymbol, member: Member): void {
    const earlier = agent.members.get(member.name.text);
    if (earlier) this.checker.duplicate(member.name, earlier.name);
    else agent.members.set(member.name.text, member);
    this.checker.references?.push({ span: member.name, member });
  }

  private declareItems(agent: AgentSymbol, items: readonly ast.Item[]): void {
    applySettings(
      this.checker,
      agent,
      items.flatMap((item) => (item.kind === "semantics" ? item.settings : [])),
    );
    this.checker.distinct(items.flatMap((item) => (item.kind === "test" ? [item.name] : [])));
    for (const item of items) this.declareItem(agent, item);
  }

  private immutableTier(name: ast.Name | undefined): Tier | undefined {
    const tier = name && this.checker.tier(name);
    if (!name || tier !== "mutable") return tier;
    this.checker.report("E303", name, "`@mutable` is only for child agents", {
      hint: "a binding without `let` is mutable",
    });
    return undefined;
  }

  private declareItem(owner: AgentSymbol, item: ast.Item): void {
    const { checker, passes } = this;
    if (item.kind === "semantics") return;
    if (item.kind === "role") passes.bodies.push(() => checkRoleDeclaration(checker, owner, item));
    else if (item.kind === "invariant") {
      const { rule } = item;
      if (rule.form === "trust_min") passes.signatures.push(() => checkTrustFloor(checker, owner, item, rule.tier));
      else passes.bodies.push(() => checkInvariant(checker, owner, item));
    } else this.declareNamed(owner, item);
  }

  private declareNamed(owner: AgentSymbol, item: Extract<ast.Item, { doc: string }>): void {
    const { checker, passes } = this;
    const declared = { name: item.name, doc: item.doc, owner };
    switch (item.kind) {
      case "agent": {
        const agent = this.addAgent(owner, item.name, item.doc, this.immutableTier(item.tier));
        applySettings(checker, agent, item.settings);
        this.declareItems(agent, item.items);
        break;
      }
      case "fork":
        this.declareFork(owner, item);
        break;
      case "binding":
        this.declareBinding(owner, item);
        break;
      case "children": {
        const tier = (item.tier ? checker.tier(item.tier) : owner.tier) ?? "mutable";
        const family: FamilySymbol = {
          kind: "family",
          ...declared,
          index: checker.families.length,
          syntax: item,
          tier,
          type: UNKNOWN,
        };
        checker.families.push(family);
        this.add(owner, family);
        passes.signatures.push(() => {
          family.type = checker.type(owner, item.type);
        });
        break;
      }
      case "function": {
        const symbol = checker.addFunction(owner, item.name, item.private ? "private" : "public", item.doc);
        this.add(owner, symbol);
        passes.signatures.push(() => {
          symbol.params = checkFields(checker, owner, item.params);
          if (item.result) symbol.result = checker.type(owner, item.result);
        });
        passes.bodies.push(() => checkFunction(new Body(checker, symbol), item.params, item.body, item.assigned));
        break;
      }
      case "test": {
        const test = checker.addFunction(owner, item.name, "test", item.doc);
        passes.bodies.push(() => checkFunction(new Body(checker, test), [], item.body));
        break;
      }
      case "record":
      case "enum":
        this.declareType(owner, item);
        break;
      case "ontology": {
        const { locate } = this.modules.at(-1) as Module;
        const files = locate ? item.files.map(locate) : item.files;
        const index =
          checker.graphs.push({
            name: addressOf(owner, item.name.text),
            files,
            table: tableOptions(checker, item.clauses),
          }) - 1;
        owner.graphs.push(index);
        this.add(owner, { kind: "ontology", ...declared, index });
        break;
      }
      case "participant":
        this.add(owner, {
          kind: "participant",
          ...declared,
          panelist: { name: item.name.text, command: item.command, url: item.url },
        });
        break;
      case "task":
        checker.tasks.push({
          name: addressOf(owner, item.name.text),
          description: item.doc,
          duties: item.duties,
          agent: owner.index,
        });
        this.add(owner, { kind: "task", ...declared });
        break;
      case "protocol": {
        const symbol: ProtocolSymbol = { kind: "protocol", ...declared };
        checker.protocols.push(symbol);
        this.add(owner, symbol);
        passes.signatures.push(() => declareProtocol(checker, symbol, item));
      }
    }
  }

  private declareBinding(owner: AgentSymbol, syntax: ast.Binding): void {
    const { checker, passes } = this;
    const { name, doc, mutable, type } = syntax;
    if (mutable && syntax.tier) {
      checker.report("E303", syntax.tier, "a mutable value cannot have a tier", {
        hint: `declare it with \`let\`, or make it immutable later with \`freeze ${name.text} @${syntax.tier.text}\``,
      });
    }
    const tier = mutable ? "mutable" : (this.immutableTier(syntax.tier) ?? owner.tier ?? "let");
    const slot: SlotSymbol = {
      kind: "slot",
      index: checker.slots.length,
      name,
      doc,
      owner,
      syntax,
      tier,
      state: "waiting",
    };
    checker.slots.push(slot);
    this.add(owner, slot);
    passes.variants.push(() => {
      slot.type = type && checker.type(owner, type);
    });
    passes.values.push(() => checkBinding(checker, slot));
  }

  private declareType(owner: AgentSymbol, item: ast.RecordDeclaration | ast.EnumDeclaration): void {
    const { checker, passes } = this;
    const about = { name: item.name.text, doc: item.doc || undefined };
    const id = checker.definitions.push({ kind: "record", ...about, fields: [] }) - 1;
    this.add(owner, { kind: "type", name: item.name, doc: item.doc, owner, type: { kind: "named", id } });
    if (item.kind === "record") {
      passes.signatures.push(() => {
        checker.definitions[id] = { kind: "record", ...about, fields: checkFields(checker, owner, item.fields) };
      });
      return;
    }
    checker.distinct(item.variants.map(({ name }) => name));
    passes.variants.push(() => {
      const variants = item.variants.map(({ name, fields }) => ({
        name: name.text,
        fields: fields.map((field) => checker.type(owner, field)),
      }));
      checker.definitions[id] = { kind: "enum", ...about, variants };
    });
  }

  private declareFork(owner: AgentSymbol, item: ast.Fork): void {
    const { checker, modules } = this;
    const terms = forkTerms(checker, item.clauses);
    let found =
      checker.files.length <= MAX_FORKS
        ? this.resolveFork(item.module.text, modules.at(-1) as Module)
        : { refused: `a program may have at most ${MAX_FORKS} forks` };
    if ("name" in found) {
      const chain = [...modules, found].map(({ name }) => name);
      const first = [...modules, found].indexOf(found);
      if (first < modules.length)
        found = {
          refused: `the forks form a cycle: ${chain.slice(first).join(" → ")}`,
          hint: "move what they share into a module of its own",
        };
    }
    if ("refused" in found) {
      checker.report("E501", item.module, `cannot fork "${item.module.text}": ${found.refused}`, { hint: found.hint });
      checker.lostNames.add(item.name.text);
    } else
      this.declareFile(
        this.addAgent(owner, item.name, item.doc, undefined, { module: item.module.text, ...terms }),
        found,
      );
  }
}
