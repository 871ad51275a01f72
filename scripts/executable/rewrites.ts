import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Plugin } from "esbuild";
import { ROOT } from "../support/project.ts";

interface Rewrite {
  /** Matched against the end of a module's path. */
  readonly file: RegExp;
  readonly edits: readonly [pattern: RegExp, replacement: string][];
}

const WHOLE_FILE = /^[\s\S]*$/;
const UNPACK = JSON.stringify(join(ROOT, "src/host/unpack.ts"));

/** What the executable does differently from a run from source. The build fails when a pattern stops matching. */
const REWRITES: readonly Rewrite[] = [
  // A native addon has to be loaded from a file.
  { file: /src.host.ffi\.ts$/, edits: [[/createRequire\(import\.meta\.url\)/, "require"]] },
  {
    file: /ffi-rs.index\.js$/,
    edits: [
      [
        /^[\s\S]*?(?=^const \{ DataType,)/m,
        `const addon = { exports: {} };
         process.dlopen(addon, require(${UNPACK}).runnablePath("ffi-rs.node"));
         const nativeBinding = addon.exports;`,
      ],
    ],
  },
  // These read the environment as they load, and the snapshot would keep the build machine's.
  {
    file: /env-paths.index\.js$/,
    edits: [
      [/^const homedir = .*\nconst tmpdir = .*\nconst \{env\} = process;/m, "let homedir, tmpdir, env;"],
      [
        /^export default function envPaths.*\{$/m,
        "$& homedir = os.homedir(); tmpdir = os.tmpdir(); env = process.env;",
      ],
    ],
  },
  {
    file: /picocolors.picocolors\.js$/,
    edits: [
      [
        WHOLE_FILE,
        `let colors;
         function load(module) { $& ; return module.exports }
         module.exports = new Proxy({}, { get: (_, name) => (colors ??= load({}))[name] });`,
      ],
    ],
  },
  // The rest keep what we never use out of the snapshot, whose size sets the time of every start.
  {
    file: /sdk.dist.esm.validation.ajv-provider\.js$/,
    edits: [[WHOLE_FILE, "export class AjvJsonSchemaValidator {}"]],
  },
  {
    file: /sdk.dist.esm.types\.js$/,
    edits: [
      [
        /^((?:export )?const \w+Schema) = ((?:.*\n)*?.*);$(?=\n(?:export|const|function|\/))/gm,
        "$1 = /* @__PURE__ */ (() => $2)();",
      ],
    ],
  },
  {
    // Our server puts no request to a client, and registers no handler for tools/call.
    file: /sdk.dist.esm.(server.index|experimental.tasks.server)\.js$/,
    edits: [
      [
        /(?<=, )(CreateMessageResult\w*|ElicitResult|ListRootsResult)Schema(?=, options)|(?<=safeParse\()CallTool\w+Schema/g,
        "undefined",
      ],
    ],
  },
  { file: /zod.v4.locales.index\.js$/, edits: [[WHOLE_FILE, 'export { default as en } from "./en.js";']] },
];

export const rewrites: Plugin = {
  name: "rewrites",
  setup(build): void {
    for (const { file, edits } of REWRITES) {
      build.onLoad({ filter: file }, ({ path }) => {
        let contents = readFileSync(path, "utf8");
        for (const [pattern, replacement] of edits) {
          if (contents.search(pattern) < 0) throw new Error(`${path} no longer matches ${pattern}`);
          contents = contents.replace(pattern, replacement);
        }
        return { contents, resolveDir: dirname(path), loader: path.endsWith(".ts") ? "ts" : "js" };
      });
    }
    // esbuild keeps all of a namespace that is imported by name, and only what is used of one that is starred.
    build.onLoad({ filter: /\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace('import { z } from "zod"', 'import * as z from "zod"'),
      loader: "ts",
    }));
  },
};
