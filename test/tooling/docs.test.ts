import { copyFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import MarkdownIt from "markdown-it";
import { parse as shellWords } from "shell-quote";
import { describe, expect, test } from "vitest";
import { REFERENCE_PATHS, referencePage } from "../../scripts/reference.ts";
import { compile } from "../../src/compile.ts";
import { runTests } from "../../src/engine/testing.ts";
import { format } from "../../src/format/format.ts";
import { KEYWORDS } from "../../src/syntax/lexer.ts";
import { reportsOf } from "../../src/syntax/render.ts";
import { SOURCE_LIMITS } from "../../src/syntax/source.ts";
import { VALUE_LIMITS } from "../../vm/interpreter/codec.ts";
import { MAX_ITEMS, MAX_TEXT_LENGTH } from "../../vm/interpreter/values.ts";
import { isolatedEnv, ROOT, scratch, tardygrada } from "../support/cli.ts";

const read = (path) => readFileSync(join(ROOT, path), "utf8");
process.env.TARDYGRADA_CACHE = scratch();

/** Lines are compared as they are, but for `…`, which stands for anything. */
function patternOf(expected) {
  return new RegExp(`^${expected.trim().split("…").map(RegExp.escape).join("[^]*")}$`);
}

async function checkProgram(text, folder) {
  const { program, diagnostics, files } = compile({ name: "example", text });
  const marked = text
    .split("\n")
    .flatMap((line, index) => line.match(/(?<=\/\/ )[EW]\d{3}$/)?.map((code) => [index + 1, code]) ?? []);
  expect(reportsOf(diagnostics, files).map(({ line, code }) => [line, code])).toEqual(marked);
  expect(format(files[0])).toBe(text);
  const results = program ? await runTests({ program, id: "example", folder }, {}) : [];
  expect(results.filter(({ failure }) => failure)).toEqual([]);
}

function checkConsole(text, options) {
  for (const [, command, expected] of text.matchAll(/^\$ tardygrada (.*)\n((?:(?!\$ ).*\n)*)/gm)) {
    const { stdout, stderr } = tardygrada(shellWords(command), options);
    expect((stdout + stderr).trim()).toMatch(patternOf(expected));
  }
}

function checkRepl(text, options) {
  const { typed, shown } = Object.groupBy(text.trim().split("\n"), (line) => (/^[>.] /.test(line) ? "typed" : "shown"));
  const { stdout, stderr } = tardygrada(["repl"], { ...options, input: typed.map((line) => line.slice(2)).join("\n") });
  expect((stdout + stderr).trim()).toBe(shown.join("\n"));
}

// A page's blocks run in order in one folder. One whose fence has a file's name is saved there.
describe.each(["README", "docs/tutorial", "docs/language", "docs/tools", "docs/semantics"])("%s.md", (name) => {
  const folder = scratch();
  cpSync(join(ROOT, "examples"), join(folder, "examples"), { recursive: true });
  copyFileSync(join(ROOT, "examples/atlas.ttl"), join(folder, "atlas.ttl"));
  const options = { cwd: folder, env: isolatedEnv() };
  for (const { type, info, content, map } of new MarkdownIt().parse(read(`${name}.md`), {})) {
    const [language, detail] = info.split(" ");
    if (type !== "fence" || language === "sh" || language === "json") continue;
    const save = () => detail?.includes(".") && writeFileSync(join(folder, detail), content);
    if (language === "csv") save();
    else {
      test(`the ${info} block at line ${map[0] + 1}`, async () => {
        expect.hasAssertions();
        save();
        if (language === "tardy") await checkProgram(content, folder);
        else if (language === "console") checkConsole(content, options);
        else if (detail === "repl") checkRepl(content, options);
      });
    }
  }
});

test.each(REFERENCE_PATHS)("%s is what `node scripts/reference.ts` writes", (path) => {
  expect(read(path)).toBe(referencePage(path));
});

test("the language page has the real keywords and limits", () => {
  const page = read("docs/language.md");
  expect(page).toContain([...KEYWORDS].join(" "));
  for (const limit of [...Object.values(SOURCE_LIMITS), ...Object.values(VALUE_LIMITS), MAX_ITEMS, MAX_TEXT_LENGTH])
    expect(page.split("## Limits")[1]).toContain(` ${limit.toLocaleString("en")} `);
});
