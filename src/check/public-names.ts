import type { Checker } from "./checker.ts";
import { type AgentSymbol, addressOf, type FunctionSymbol } from "./symbols.ts";

const BUILT_IN_TOOLS: readonly string[] = ["ask", "why", "query", "verify", "submit"];
const MAX_TOOL_NAME = 64;

/** The program's one top-level agent, whose name callers leave out. */
export function soleAgent(checker: Checker): AgentSymbol | undefined {
  const agents = [...checker.agents[0].members.values()].filter((member) => member.kind === "agent" && !member.fork);
  return agents.length === 1 ? (agents[0] as AgentSymbol) : undefined;
}

/** Gives the name by which callers know an address. A name that the root also has keeps its agent's in front. */
export function publicNamer(checker: Checker): (address: string) => string {
  const sole = soleAgent(checker);
  const { members } = checker.agents[0];
  return (address) => {
    const short = sole && address.startsWith(`${sole.address}.`) ? address.slice(sole.address.length + 1) : address;
    const rival = members.get(short.split(".")[0]);
    return rival && ["slot", "function", "family", "agent"].includes(rival.kind) ? address : short;
  };
}

/** Clients take only short ASCII names. */
function toolName(name: string): string {
  const plain = name.replaceAll(".", "_").replace(/[^\w]/gu, (letter) => `u${letter.codePointAt(0)?.toString(16)}`);
  return plain.slice(-MAX_TOOL_NAME);
}

export function toolNames(checker: Checker): Map<FunctionSymbol, string> {
  const publicName = publicNamer(checker);
  const taken = new Map<string, FunctionSymbol>();
  for (const symbol of checker.functions) {
    if (symbol.role !== "public" || symbol.owner.insideFork || symbol.owner.members.get(symbol.name.text) !== symbol)
      continue;
    const tool = toolName(publicName(addressOf(symbol.owner, symbol.name.text)));
    const rival = taken.get(tool)?.name;
    if (rival || BUILT_IN_TOOLS.includes(tool)) {
      checker.report("E107", symbol.name, `there is already a ${rival ? "" : "built-in "}tool called \`${tool}\``, {
        related: rival && [{ span: { start: rival.start, end: rival.end }, text: "the other one" }],
        hint: "rename it, or make it `private`",
      });
    } else taken.set(tool, symbol);
  }
  return new Map([...taken].map(([tool, symbol]) => [symbol, tool]));
}
