import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { openDictionary } from "../../src/host/verifier.ts";
import { blocksOf } from "../../vm/document/blocks.ts";
import { conflictsIn } from "../../vm/document/compare/conflicts.ts";
import { statementsOf } from "../../vm/document/statements.ts";

/** In these documents, `{a}` follows each of the two statements of a planted contradiction. */
const MARK = / ?\{([a-z])\}/g;

export interface Tally {
  documents: number;
  statements: number;
  planted: number;
  readonly missed: string[];
  readonly falseAlarms: string[];
}

/** Finds the conflicts in each document of a folder, and holds them against its marks. */
export function tally(folder: string): Tally {
  const result: Tally = { documents: 0, statements: 0, planted: 0, missed: [], falseAlarms: [] };
  const path = join(import.meta.dirname, folder);
  for (const name of readdirSync(path)) {
    const marked = readFileSync(join(path, name), "utf8");
    const format = name.endsWith(".txt") ? "text" : "markdown";
    const statements = statementsOf(blocksOf(marked.replace(MARK, ""), format), openDictionary());
    const marks = marked.split("\n").flatMap((text, index) =>
      [...text.matchAll(MARK)].map((match) => {
        const ending = text
          .slice(0, match.index)
          .replace(/[*`]/g, "")
          .replace(MARK, "")
          .replace(/^.*(?:\| |[a-zA-Z\d%][.:] )|^[-\d.]+ |\.$/g, "")
          .slice(-30);
        const at = statements.findLastIndex(
          ({ line, end_line, text }) => line <= index + 1 && index + 1 <= end_line && text.includes(ending),
        );
        return { letter: match[1], at };
      }),
    );
    const planted = [...Map.groupBy(marks, ({ letter }) => letter).values()].map((pair) => pair.map(({ at }) => at));
    const found = conflictsIn(statements, openDictionary()).map((conflict) => conflict.statements);
    const quoted = (pair: readonly number[]): string =>
      `${name}: ${pair.map((at) => statements[at]?.text).join(" / ")}`;
    const isIn = (pairs: readonly (readonly number[])[], pair: readonly number[]): boolean =>
      pairs.some((each) => each.join() === pair.join());
    result.missed.push(...planted.filter((pair) => !isIn(found, pair)).map(quoted));
    result.falseAlarms.push(...found.filter((pair) => !isIn(planted, pair)).map(quoted));
    result.documents++;
    result.statements += statements.length;
    result.planted += planted.length;
  }
  return result;
}

if (import.meta.main) console.log(tally(process.argv[2]));
