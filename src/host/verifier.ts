import type { Knowledge } from "../../vm/knowledge/contract.ts";
import type { Verifier } from "../../vm/verify/contract.ts";
import { Dictionary } from "../../vm/verify/english/dictionary.ts";
import { createVerifier } from "../../vm/verify/verifier.ts";
import { readAsset } from "./assets.ts";

let dictionary: Dictionary | undefined;

export function openDictionary(): Dictionary {
  dictionary ??= new Dictionary(readAsset("dictionary.tsv"));
  return dictionary;
}

/** With no knowledge, only arithmetic can be decided. */
export function openVerifier(knowledge?: Knowledge): Verifier {
  return createVerifier({ knowledge, dictionary: openDictionary() });
}
