import { tierAtLeast } from "../bytecode/levels.ts";
import type { Program } from "../bytecode/program.ts";
import type { Type } from "../bytecode/types.ts";
import type { Checker } from "../check/checker.ts";
import type { Ir } from "../check/ir.ts";
import { publicNamer, soleAgent } from "../check/public-names.ts";
import { sourcesOf } from "../check/sources.ts";
import { type AgentSymbol, addressOf, type FunctionSymbol } from "../check/symbols.ts";
import type { Name } from "../syntax/ast.ts";
import { lineStartsOf } from "../syntax/source.ts";
import { emitFunction } from "./function.ts";
import { Pool } from "./pool.ts";

function graphsInScope(agent: AgentSymbol): number[] {
  return [...(agent.owner ? graphsInScope(agent.owner) : []), ...agent.graphs];
}

/** The checker must have found no error. */
export function emitProgram(
  checker: Checker,
  startOrder: number[],
  tools: ReadonlyMap<FunctionSymbol, string>,
): Program {
  const pool = new Pool();
  const publicName = publicNamer(checker);
  const member = ({ owner, name, doc }: { owner: AgentSymbol; name: Name; doc: string }, isPublic = true) => {
    const address = addressOf(owner, name.text);
    return {
      address,
      name: isPublic && !owner.insideFork ? publicName(address) : undefined,
      agent: owner.index,
      doc,
      at: name.start,
    };
  };
  const functions = checker.functions.map((symbol) => {
    const { role, params, result } = symbol;
    const code = emitFunction(symbol.body as Ir, symbol.locals, pool);
    return Object.assign(member(symbol, role === "public"), code, {
      role,
      tool: tools.get(symbol),
      params,
      result,
      sources: sourcesOf(symbol),
    });
  });
  return {
    name: soleAgent(checker)?.name.text ?? checker.files[0].name.replace(/^.*[\\/]|\.[^.]*$/g, ""),
    files: checker.files.map((file) => ({ name: file.name, lineStarts: lineStartsOf(file) })),
    constants: [...pool.constants.keys()],
    builtins: [...pool.builtins.keys()],
    definitions: checker.definitions,
    types: checker.types,
    agents: checker.agents.map((agent) => {
      const { address, doc, settings, fork } = agent;
      return { address, parent: agent.owner?.index ?? 0, doc, settings, graphs: graphsInScope(agent), fork };
    }),
    slots: checker.slots.map((slot) => {
      const { tier, question, graphs } = slot;
      return Object.assign(member(slot), {
        type: slot.type as Type,
        tier,
        initialiser: slot.initialiser?.index,
        question,
        graphs,
      });
    }),
    startOrder,
    families: checker.families.map((family) => {
      const minTier = family.owner.minTier ?? "mutable";
      return {
        ...member(family),
        type: family.type,
        tier: tierAtLeast(family.tier, minTier) ? family.tier : minTier,
        minTier,
      };
    }),
    functions,
    graphs: checker.graphs,
    panels: checker.panels,
    protocols: checker.protocols.flatMap(({ info }) => info ?? []),
    tasks: checker.tasks.map((task) => ({ ...task, name: publicName(task.name) })),
  };
}
