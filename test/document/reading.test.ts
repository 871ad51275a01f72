import { execFileSync } from "node:child_process";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { blocksOf } from "../../vm/document/blocks.ts";
import { DOCUMENT_LIMITS } from "../../vm/document/contract.ts";
import { conflicts, statements } from "./support.ts";

const read = (text, format) =>
  statements(text, format).flatMap(({ line, claim, skipped }) => (skipped ? [] : `${line} ${claim}`));

describe("statements and their lines", () => {
  test.each([
    ["wrapped lines", "Lyon is in\nFrance. Graz is\nin Austria.", ["1 Lyon is in France.", "2 Graz is in Austria."]],
    ["a fact on each line", "Lyon is in France\nGraz is in Austria", ["1 Lyon is in France", "2 Graz is in Austria"]],
    ["links and emphasis", "**Lyon** is in [France](https://example.org/a.b).[^1]", ["1 Lyon is in France."]],
    ["a link that is defined later", "[Lyon][l] is big.\n\n[l]: https://example.org", ["1 Lyon is big."]],
    ["blank lines in HTML", "<!-- a\n\n\nb --> Lyon is big.", ["4 Lyon is big."]],
    ["a line's end inside a link", "See [a](\nx) now. Lyon is big.", ["1 See a now.", "2 Lyon is big."]],
    ["a line's end inside code", "Run `a.\nB` now. Lyon is big.", ["1 Run `a. B` now.", "2 Lyon is big."]],
    ["front matter", "---\ntitle: Lyon is in Spain.\n---\nLyon is big.", ["4 Lyon is big."]],
    ["a rule that opens the text", "---\nLyon is big.\n\n---\n", ["2 Lyon is big."]],
    ["code", "```\nLyon is in Spain.\n```\n\n    Graz is in Spain.\n\nLyon is big.", ["7 Lyon is big."]],
    ["comments", "<!-- Lyon is in Spain.\n\nSo is Graz. -->\nLyon is big.", ["4 Lyon is big."]],
    ["HTML", "<div>\n<b>Lyon</b> is big &amp; old.\n</div>", ["2 Lyon is big & old."]],
    ["struck-out text", "Lyon is in ~~Spain~~ France.", ["1 Lyon is in France."]],
    ["headings", "# Cities\n\n## Lyon is in France", ["3 Lyon is in France"]],
    [
      "lists",
      "- [x] Lyon is big.\n  1. Graz is small.\n• Bern is old.",
      ["1 Lyon is big.", "2 Graz is small.", "3 Bern is old."],
    ],
    [
      "a list that ends a sentence",
      "France borders:\n\n- Spain\n- Italy",
      ["3 France borders Spain.", "4 France borders Italy."],
    ],
    ["labels", "## France\n\n- **Capital:** Paris", ["3 The capital of France is Paris."]],
    [
      "tables",
      "| River | Length (km) | Note |\n|-|-|-|\n| Elbe | 1,094 | n/a |",
      ["3 The length of Elbe is 1,094 km."],
    ],
    [
      "abbreviations",
      "Dr. Ito runs Acme Ltd. It is 5 m. Lyon is big.",
      ["1 Dr. Ito runs Acme Ltd.", "1 It is 5 m.", "1 Lyon is big."],
    ],
    ["block quotes", "> Lyon is in\n> France.", ["1 Lyon is in France."]],
    ["quotations", 'He wrote:\n\n> Lyon is in Spain.\n\n"Graz is in Spain. Bern is in Spain."', []],
    ["questions and myths", "Is Lyon in Spain?\n\n## Myths\n\nLyon is in Spain.", []],
    ["a retraction", "Lyon is in Spain. That is false.", ["1 That is false."]],
  ])("%s", (_, text, expected) => expect(read(text)).toEqual(expected));

  test("indented plain text is prose", () => {
    expect(read("    Lyon is big.", "text")).toEqual(["1 Lyon is big."]);
  });

  test("wrapping, line ends and a byte-order mark change no statement, and each is found on its line", () => {
    const sentence = fc.nat(999).map((n) => `Depot${n} holds the spare parts for the old line.`);
    const breaks = fc.array(fc.boolean(), { minLength: 7, maxLength: 7 });
    fc.assert(
      fc.property(
        fc.array(sentence, { minLength: 1 }),
        breaks,
        fc.constantFrom("\n", "\r\n", "\r"),
        (all, wraps, end) => {
          let count = 0;
          const text = all.join(" ").replace(/ /g, () => (wraps[count++ % 7] ? end : " "));
          const found = statements(`\ufeff${text}`);
          expect(found.map((each) => each.text)).toEqual(all);
          for (const each of found) expect(text.split(end)[each.line - 1]).toContain(each.text.split(" ")[0]);
        },
      ),
      { seed: 6 },
    );
  });

  test("any mixture of markup and words is read, in order and within its lines", () => {
    const pieces = `# |> |- |1. |\n|\n\n|\`|**|\\||---|<b>|<!--|-->|[|](x)|"|:|,|.|(|)|and|the|The fee|It|its|is|not|has|was|by|of|from|to|5|$7|3 May|2020|Ada|which|with|'s|constructor|no|CEO|there`;
    const text = fc.array(fc.constantFrom(...pieces.split(/(?<!\\)\|/)), { maxLength: 40, size: "max" });
    fc.assert(
      fc.property(text, (parts) => {
        const source = parts.join(" ").replaceAll("\\", "");
        const lines = statements(source).flatMap(({ line, end_line }) => [line, end_line]);
        expect(lines).toEqual(lines.toSorted((a, b) => a - b));
        expect(lines.at(-1) ?? 1).toBeLessThanOrEqual(source.split("\n").length);
        for (const { statements: pair } of conflicts(`${source}\n\n${source}`)) expect(pair[0]).toBeLessThan(pair[1]);
      }),
      { seed: 6, numRuns: 1500 },
    );
  });
});

describe("limits", () => {
  test("nesting", () => {
    for (const level of ["> ", "- "]) {
      const nested = (depth) => `${level.repeat(depth)}Lyon is big.`;
      expect(blocksOf(nested(DOCUMENT_LIMITS.nesting), "markdown")).toHaveLength(1);
      expect(() => blocksOf(nested(DOCUMENT_LIMITS.nesting + 1), "markdown")).toThrow(/nest at most/);
    }
  });

  test("statements", () => {
    expect(statements("It is. ".repeat(DOCUMENT_LIMITS.statements))).toHaveLength(DOCUMENT_LIMITS.statements);
    expect(() => statements("It is. ".repeat(DOCUMENT_LIMITS.statements + 1))).toThrow(/at most 100000 statements/);
  }, 60_000);

  test("lines, of which blank ones are not counted", () => {
    const rules = (count) => "***\n \n".repeat(count);
    expect(blocksOf(rules(DOCUMENT_LIMITS.lines), "markdown")).toEqual([]);
    expect(() => blocksOf(rules(DOCUMENT_LIMITS.lines + 1), "markdown")).toThrow(/at most 500000 lines/);
  });

  test("marks in a paragraph", () => {
    for (const opening of ["", "<div>\n"]) {
      const marked = (count) => blocksOf(opening + "a?".repeat(count - (opening ? 1 : 0)), "markdown");
      expect(marked(DOCUMENT_LIMITS.marks)).toHaveLength(1);
      expect(() => marked(DOCUMENT_LIMITS.marks + 1)).toThrow(/line 1: .* at most 500000 line ends and marks/);
    }
  });

  test("quoted lines", () => {
    const quoted = `${">".repeat(20)}\n`.repeat(DOCUMENT_LIMITS.quotedLines / 20);
    expect(blocksOf(quoted, "markdown")).toEqual([]);
    expect(() => blocksOf(`${quoted}\n>`, "markdown")).toThrow(/block quotes may run on/);
    expect(() => blocksOf("> # a\nb\n".repeat(100_000), "markdown")).toThrow(/block quotes may run on/);
  });

  test("a document that says little is read in a small heap", () => {
    const script = `import { blocksOf } from ${JSON.stringify(new URL("../../vm/document/blocks.ts", import.meta.url))};
      const read = (text) => blocksOf(text, "markdown").at(-1).line;
      console.log([
        "\\n".repeat(8e6) + "a",
        "word ".repeat(16e5),
        "a\\n\\n".repeat(1e5),
        "|a|b|\\n" + "|-|-|\\n".repeat(1e5),
        ("- ".repeat(30) + "a\\n").repeat(2e4),
      ].map(read).join());`;
    const flags = ["--max-old-space-size=96", "--input-type=module", "--eval", script];
    expect(execFileSync(process.execPath, flags, { encoding: "utf8" })).toBe("8000001,1,199999,100001,20000\n");
  }, 60_000);

  test("the length of a statement", () => {
    const long = (length) => statements(`It is ${"a".repeat(length - 7)}.`)[0].skipped;
    expect([long(2000), long(2001)]).toEqual([undefined, "It is longer than 2000 characters."]);
  });
});
