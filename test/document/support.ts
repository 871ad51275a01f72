import { openDictionary } from "../../src/host/verifier.ts";
import { blocksOf } from "../../vm/document/blocks.ts";
import { conflictsIn } from "../../vm/document/compare/conflicts.ts";
import { statementsOf } from "../../vm/document/statements.ts";

export function statements(text, format = "markdown") {
  return statementsOf(blocksOf(text, format), openDictionary());
}

export function conflicts(text, format = "markdown") {
  return conflictsIn(statements(text, format), openDictionary());
}
