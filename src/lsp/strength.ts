import { semanticsWith } from "../bytecode/semantics/index.ts";
import { FACT, isNamed } from "../bytecode/types.ts";
import type { Checker } from "../check/checker.ts";
import { sourcesOf } from "../check/sources.ts";
import type { AgentSymbol, FunctionSymbol, SlotSymbol } from "../check/symbols.ts";

function ofFacts({ settings }: AgentSymbol): string {
  return `the Fact's own; this agent admits ${semanticsWith(settings).truth.min_strength} and above`;
}

/** What can be said before the program runs, from all that the function's result depends on. */
function ofResult({ functions, slots }: Checker, symbol: FunctionSymbol): string {
  const reached = new Set([symbol]);
  const bounds = new Set<string>(sourcesOf(symbol).params ? ["its arguments"] : []);
  let computed = bounds.size > 0;
  for (const each of reached) {
    const sources = sourcesOf(each);
    computed ||= sources.computed;
    if (sources.outside) bounds.add("what comes from outside");
    for (const callee of sources.calls) reached.add(functions[callee]);
    for (const { tier, initialiser, name } of sources.slots.map((slot) => slots[slot])) {
      if (tier !== "mutable" && initialiser) reached.add(initialiser);
      else bounds.add(`\`${name.text}\``);
    }
  }
  const best = computed ? "Proven" : "Axiomatic";
  return bounds.size === 0 ? best : `at most ${best}, and bounded by ${[...bounds].slice(0, 6).join(", ")}`;
}

export function strengthText(checker: Checker, symbol: SlotSymbol | FunctionSymbol): string {
  const type = symbol.kind === "slot" ? symbol.type : symbol.result;
  if (type && isNamed(type, FACT)) return ofFacts(symbol.owner);
  if (symbol.kind === "function") return ofResult(checker, symbol);
  const first = symbol.initialiser ? ofResult(checker, symbol.initialiser) : "unknown";
  return symbol.tier === "mutable" ? `${first} at first, then that of the request that changed it` : first;
}
