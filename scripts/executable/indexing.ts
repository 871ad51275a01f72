// Until its last tier, which the verifier's code is too spread out to repay, V8 makes an object for every step of a
// `for…of` and every name of a `[pattern]`. Those were half of all that a claim allocated.
import { readFileSync } from "node:fs";
import { parse } from "@babel/parser";
import * as syntax from "@babel/types";
import { type Plugin, transform } from "esbuild";
import MagicString from "magic-string";

/** Not the certificate checker, which runs as it is written. */
const FILES = /[\\/]vm[\\/]verify[\\/].*\.ts$/;

/** Each module has its own copy, which the bundler drops if it is not used. */
const SUPPORT = `
  const $first = (from, count) => (Array.isArray(from) ? from : Iterator.from(from).take(count).toArray());
  const $flatMap = (from, expand) => {
    if (!Array.isArray(from)) return from.flatMap(expand);
    const all = [];
    for (let i = 0, count = from.length; i < count; i++) {
      if (from[i] === undefined && !(i in from)) continue;
      const part = expand(from[i], i, from);
      if (!Array.isArray(part)) all.push(part);
      else for (let j = 0; j < part.length; j++) if (part[j] !== undefined || j in part) all.push(part[j]);
    }
    return all;
  };`;

type Text = (node: syntax.Node) => string;

function isPlainPattern(node: syntax.Node): node is syntax.ArrayPattern {
  return node.type === "ArrayPattern" && !node.elements.some((element) => element?.type === "RestElement");
}

/** The object of a call such as `object.name(…)`. */
function receiverOf(node: syntax.Node, name: string, arity: number): syntax.Node | undefined {
  if (node.type !== "CallExpression" || node.callee.type !== "MemberExpression") return undefined;
  const { object, property, computed } = node.callee;
  const fits = !computed && syntax.isIdentifier(property, { name }) && node.arguments.length === arity;
  return fits && object.type !== "Super" ? object : undefined;
}

function binding(target: syntax.Node, value: string, text: Text): string {
  if (!isPlainPattern(target)) return `${text(target)} = ${value}`;
  const fields = target.elements.flatMap((element, index) => (element ? [`${index}: ${text(element)}`] : []));
  return `{ ${fields.join(", ")} } = $first(${value}, ${target.elements.length})`;
}

function declarator({ id, init }: syntax.VariableDeclarator, text: Text): string | undefined {
  if (!init || !isPlainPattern(id)) return undefined;
  const values = init.type === "ArrayExpression" ? init.elements : [];
  const pairs = id.elements.map((name, at) =>
    syntax.isIdentifier(name) && syntax.isExpression(values[at]) ? `${name.name} = (${text(values[at])})` : undefined,
  );
  const isPaired = pairs.length > 0 && pairs.length === values.length && !pairs.includes(undefined);
  return isPaired ? pairs.join(", ") : binding(id, `(${text(init)})`, text);
}

function loop({ left, right, body, start, await: waits }: syntax.ForOfStatement, text: Text): string | undefined {
  if (waits || left.type !== "VariableDeclaration" || !/^(const|let)$/.test(left.kind)) return undefined;
  const [from, steps, step, i] = ["from", "steps", "step", "i"].map((name) => `$${name}${start}`);
  const numbered = receiverOf(right, "entries", 0);
  const iterable = numbered ? `${from}.entries()` : from;
  const element = numbered ? `[${i}, ${from}[${i}++]]` : `${from}[${i}++]`;
  return `{
    const ${from} = (${text(numbered ?? right)}),
      ${steps} = Array.isArray(${from}) ? undefined : ${iterable}[Symbol.iterator]();
    let ${step};
    try {
      for (let ${i} = 0; ${steps} === undefined ? ${i} < ${from}.length : !(${step} = ${steps}.next()).done; ) {
        ${left.kind} ${binding(left.declarations[0].id, `${steps} === undefined ? ${element} : ${step}.value`, text)};
        ${text(body)}
      }
    } finally {
      if (${steps} !== undefined && !${step}?.done) ${steps}.return?.();
    }
  }`;
}

/** Only an arrow whose body is an expression, since a block may declare the same names again. */
function arrow({ params, body, async }: syntax.ArrowFunctionExpression, text: Text): string | undefined {
  const isSimple = params.every((param) => isPlainPattern(param) || param.type === "Identifier");
  if (async || body.type === "BlockStatement" || !isSimple || !params.some(isPlainPattern)) return undefined;
  const names = params.map((param) => (isPlainPattern(param) ? `$given${param.start}` : text(param)));
  const bindings = params.flatMap((param, at) => (isPlainPattern(param) ? [binding(param, names[at], text)] : []));
  return `(${names.join(", ")}) => { let ${bindings.join(", ")}; return (${text(body)}); }`;
}

function rewritten(node: syntax.Node, text: Text): string | undefined {
  if (node.type === "ForOfStatement") return loop(node, text);
  if (node.type === "ArrowFunctionExpression") return arrow(node, text);
  if (node.type === "VariableDeclarator") return declarator(node, text);
  const expanded = receiverOf(node, "flatMap", 1);
  return expanded && `$flatMap((${text(expanded)}), ${text((node as syntax.CallExpression).arguments[0])})`;
}

/** A module that does the same, but reads arrays by index. */
export function withIndexing(module: string): string {
  const code = new MagicString(module);
  const text: Text = ({ start, end }) => code.slice(start as number, end as number);
  syntax.traverse(parse(module, { sourceType: "module" }), {
    exit(node, ancestors) {
      // A label must stay on its loop.
      if (ancestors.at(-1)?.node.type === "LabeledStatement") return;
      const replacement = rewritten(node, text);
      if (replacement) code.overwrite(node.start as number, node.end as number, replacement);
    },
  });
  return `${SUPPORT}\n${code}`;
}

export const indexing: Plugin = {
  name: "indexing",
  setup(build): void {
    build.onLoad({ filter: FILES }, async ({ path }) => {
      const { code } = await transform(readFileSync(path), { loader: "ts", target: "node24" });
      return { contents: withIndexing(code) };
    });
  },
};
