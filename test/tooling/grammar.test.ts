import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";
import { BUILT_IN_TYPES } from "../../src/check/checker.ts";
import { KEYWORDS, tokenize } from "../../src/syntax/lexer.ts";
import { ROOT } from "../support/cli.ts";

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const [{ scopeName, path }] = JSON.parse(read("editors/vscode/package.json")).contributes.grammars;
await oniguruma.loadWASM(readFileSync(join(ROOT, "node_modules/vscode-oniguruma/release/onig.wasm")));
const grammar = await new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async () => textmate.parseRawGrammar(read(`editors/vscode/${path}`), path),
}).loadGrammar(scopeName);

/** The innermost scope of each character. */
function scopesOf(text) {
  let state = textmate.INITIAL;
  return text.split("\n").flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return Array.from({ length: line.length + 1 }, (_, column) =>
      tokens.findLast(({ startIndex }) => startIndex <= column).scopes.at(-1),
    );
  });
}

test.each([
  ["agent ‸Shop @verified {", "entity.name.type"],
  ["‸agent Shop @verified {", "storage.type"],
  ["agent Shop ‸@verified {", "storage.modifier"],
  ["let ‸agent = 1", "variable"],
  ["for ‸record in records {", "variable"],
  ["line.‸from", "variable"],
  ["private fn ‸größe() {}", "entity.name.function"],
  ['‸test "a" {}', "storage.type"],
  ['fail "a" ‸remedy "b"', "keyword"],
  ['"a {f({"k": "v"}, ‸1)} b"', "constant.numeric"],
  ['"a {f({"k": "v"}, 1)} ‸b"', "string"],
  ['"\\{‸1}"', "string"],
  ['"‸\\q"', "invalid"],
  ['"open {a\n‸let', "storage.type"],
  ["`raw\n‸{a}`", "string"],
  ["‸/// about", "comment.line.documentation"],
  ["/* a\n‸let */", "comment.block"],
  ["0‸..9", "keyword.operator"],
])("%j is %s", (marked, scope) => {
  expect(scopesOf(marked.replace("‸", ""))[marked.indexOf("‸")]).toContain(scope);
});

test("it knows every keyword and built-in type", () => {
  for (const word of KEYWORDS) expect(scopesOf(word)[0], word).toMatch(/^(keyword|storage|\w+\.language)/);
  for (const name of BUILT_IN_TYPES.keys()) expect(scopesOf(name)[0], name).toMatch(/^support\.type/);
});

test.each(globSync("{examples,src}/**/*.tardy", { cwd: ROOT }))("it agrees with the lexer on %s", (name) => {
  const text = read(name);
  const scopes = scopesOf(text);
  const families = {
    text: "string",
    quote: "string",
    unquote: "string",
    raw: "string",
    doc: "comment",
    comment: "comment",
  };
  for (const { kind, start } of tokenize({ name, text, base: 0 }, true).slice(0, -1))
    expect(/^(string|comment)/.exec(scopes[start])?.[0], `offset ${start}`).toBe(families[kind]);
});
