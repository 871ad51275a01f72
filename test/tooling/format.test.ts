import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compile } from "../../src/compile.ts";
import { format } from "../../src/format/format.ts";
import { tokenize } from "../../src/syntax/lexer.ts";
import { parse } from "../../src/syntax/parse.ts";
import { ROOT } from "../support/cli.ts";

const fileOf = (text) => ({ name: "a.tardy", text, base: 0 });
const formatted = (text) => format(fileOf(text));
const parses = (text) => parse(fileOf(text)).diagnostics.length === 0;
const read = (path) => readFileSync(join(ROOT, path), "utf8");
const inFunction = (body) => `fn f() {\n${body.replace(/^/gm, "    ")}\n}\n`;

const SOURCES = [
  ...globSync("{examples,src,test,bench}/**/*.tardy", { cwd: ROOT }).sort().map(read),
  ...[...read("docs/language.md").matchAll(/^```tardy\n(.*?)^```/gms)].map(([, text]) => text),
].filter(parses);

describe("layout", () => {
  test.each([
    ["let a=-1- -b*(c+1)", "let a = -1 - -b * (c + 1)"],
    ["x : { str:[ int ? ] }={ }", "x: {str: [int?]} = {}"],
    ['let m = ( { "a" :1 } ) [ "a" ]', 'let m = ({"a": 1})["a"]'],
    ["let p=P{x:1,y}", "let p = P { x: 1, y }"],
    ["let n=xs . fold( 0,| a,b |a+b )?. y??0", "let n = xs.fold(0, |a, b| a + b)?.y ?? 0"],
    ["for i in 0 .. n{if ! ok(i){continue;}};", "for i in 0..n { if !ok(i) { continue } }"],
    ["let r=match x{-1|2=>- x,_ if(a)=>{0}}", "let r = match x { -1 | 2 => -x, _ if (a) => { 0 } }"],
    ['fail("a")remedy("b")', 'fail ("a") remedy ("b")'],
    ['let s="{ a+1 }  \\{ {f( "x" )}"', 'let s = "{ a+1 }  \\{ {f( "x" )}"'],
    ['coordinate{ a,b }on( "q" )consensus( R )', 'coordinate {a, b} on("q") consensus(R)'],
    ["if a\n{ b\n}\nelse\n{\n\n\nc\n\n}", "if a {\n    b\n} else {\n    c\n}"],
    ["if a\n&& b {\nc\n}", "if a\n    && b {\n    c\n}"],
    [
      "let y = xs\n// why\n.map(|x| {\nx\n})\n.len()",
      "let y = xs\n    // why\n    .map(|x| {\n        x\n    })\n    .len()",
    ],
    ["g(\n1,\n2)\ng(1,\n2)", "g(\n    1,\n    2\n)\ng(1,\n    2)"],
    ["let t = a +\nb\n-c", "let t = a +\n    b\n-c"],
    ["if a {   // one\n/* two */b;   // three\n// four\n}", "if a { // one\n    /* two */ b // three\n    // four\n}"],
    ["g(x);\ngrounded_in(y)", "g(x);\ngrounded_in(y)"],
  ])("%j", (given, wanted) => {
    expect(formatted(`fn f( ){\n${given}\n}`)).toBe(inFunction(wanted));
  });

  test("declarations", () => {
    expect(
      formatted("\n\nagent A@verified@semantics( a . b:-1 ){let x=1@sovereign\n\n\n\nfn g(a:int=1)->[int]{[a]}}"),
    ).toBe(
      "agent A @verified @semantics(a.b: -1) {\n    let x = 1 @sovereign\n\n    fn g(a: int = 1) -> [int] { [a] }\n}\n",
    );
  });

  test("a raw string keeps its white space, and an empty file stays empty", () => {
    expect(formatted("let  s = `a  \r\n\t b`")).toBe("let s = `a  \n\t b`\n");
    expect(formatted("\ufeff \r\n")).toBe("");
  });

  test("syntax errors are reported, and other errors are no obstacle", () => {
    expect(formatted("let a = (1")).toMatchObject([{ code: "E005" }]);
    expect(formatted("let a:int=unknown")).toBe("let a: int = unknown\n");
  });

  test("nesting up to the limit", () => {
    const nested = (depth) => `let a = ${"[".repeat(depth)}${"]".repeat(depth)}\n`;
    expect(formatted(nested(499).replace(" = ", "="))).toBe(nested(499));
    expect(formatted(nested(500))).toMatchObject([{ code: "E007" }]);
  });
});

/** The text with each stretch of white space outside strings replaced. */
function respaced(text, replace) {
  let [output, end, strings] = ["", 0, 0];
  for (const token of tokenize(fileOf(text), true)) {
    const gap = text.slice(end, token.start);
    output += (strings > 0 ? gap : replace(gap, token)) + token.text;
    strings += Number(token.kind === "quote") - Number(token.kind === "unquote");
    end = token.end;
  }
  return output;
}

function commentsOf(text) {
  const comments = tokenize(fileOf(text), true).filter(({ kind }) => kind === "comment" || kind === "doc");
  return comments.map((token) => token.text.replace(/\r\n?/g, "\n").trimEnd());
}

/** All of the bytecode but its places, and the spacing of the source that assertions and invariants quote. */
function bytecodeOf(text) {
  const { program, diagnostics } = compile(fileOf(text));
  return JSON.stringify(program ?? diagnostics.map(({ code }) => code).sort(), (key, value) => {
    if (["at", "positions", "lineStarts"].includes(key)) return undefined;
    return typeof value === "string" && /^(assertion failed: |invariant\b)/.test(value)
      ? value.replace(/[\s;]/g, "")
      : value;
  });
}

/** Every source, with choices that are used in turn and over again. */
async function forEverySource(choices, check) {
  for (const [seed, source] of SOURCES.entries()) {
    const property = fc.property(fc.array(fc.nat(choices), { minLength: 23, maxLength: 97 }), (numbers) => {
      let next = 0;
      check(source, () => numbers[next++ % numbers.length]);
    });
    await fc.assert(property, { seed, numRuns: 4 });
  }
}

describe("every program in the project", () => {
  test("is among the cases", () => expect(SOURCES.length).toBeGreaterThan(15));

  test("keeps its comments and bytecode, and is then formatted", () => {
    for (const source of SOURCES) {
      const once = formatted(source);
      expect(formatted(once)).toBe(once);
      expect(commentsOf(once)).toEqual(commentsOf(source));
      expect(bytecodeOf(once)).toBe(bytecodeOf(source));
    }
  });

  test("formats the same with any spacing, CRLF and a byte-order mark", async () => {
    await forEverySource(3, (source, choose) => {
      const space = () => ["", " ", "\t", "   "][choose()];
      const scrambled = respaced(source, (gap) =>
        /[\r\n]/.test(gap) ? gap.replace(/[ \t]/g, "") + space() : (gap && " ") + space(),
      );
      const saved = `\ufeff${scrambled.replace(/\r?\n/g, "\r\n")}`;
      expect(formatted(saved)).toBe(formatted(source));
      expect(bytecodeOf(formatted(saved))).toBe(bytecodeOf(saved));
    });
  });

  test("survives line breaks, comments and semicolons wherever they parse", async () => {
    const extras = ["\n", "\n\n\n", " // a\n", " /* b */ ", "\n/// c\n", " /// d\n", "/* e\n*/", ";", ";\n", "\n;"];
    let changes = 0;
    await forEverySource(10_000, (source, choose) => {
      let text = source;
      for (let round = 0; round < 8; round++) {
        const tokens = tokenize(fileOf(text));
        const { start } = tokens[choose() % tokens.length];
        const changed = `${text.slice(0, start)} ${extras[choose() % extras.length]}${text.slice(start)}`;
        if (!parses(changed)) continue;
        text = changed;
        changes++;
      }
      const once = formatted(text);
      expect(formatted(once)).toBe(once);
      expect(commentsOf(once)).toEqual(commentsOf(text));
      expect(bytecodeOf(once)).toBe(bytecodeOf(text));
    });
    expect(changes).toBeGreaterThan(SOURCES.length * 4);
  });
});

test("the examples are formatted", () => {
  for (const path of globSync("examples/**/*.tardy", { cwd: ROOT }))
    expect(formatted(read(path)), path).toBe(read(path));
});
