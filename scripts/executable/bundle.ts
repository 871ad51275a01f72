import { basename, join } from "node:path";
import { build, type Metafile, transform } from "esbuild";
import { ROOT } from "../support/project.ts";
import { indexing } from "./indexing.ts";
import { rewrites } from "./rewrites.ts";
import { serverCopy } from "./server-copy.ts";

const ENTRY = "./snapshot.js";
const COMMON = { platform: "node", target: "node24", minifySyntax: true, minifyWhitespace: true } as const;

export interface Bundle {
  /** The script that the V8 snapshot is taken from. */
  readonly snapshot: string;
  /** The code that is loaded on use, each chunk a function expression. */
  readonly lazyChunks: ReadonlyMap<string, string>;
  /** Every source file that went in. */
  readonly inputs: readonly string[];
}

/** Splits the program at each `import()`. What src/cli/snapshot.ts imports statically goes into the snapshot. */
export async function bundle(): Promise<Bundle> {
  const { outputFiles, metafile } = await build({
    ...COMMON,
    absWorkingDir: ROOT,
    entryPoints: ["src/cli/snapshot.ts"],
    outdir: "chunks",
    bundle: true,
    splitting: true,
    format: "esm",
    write: false,
    metafile: true,
    legalComments: "none",
    external: ["pg-native"],
    // Its main entry is UMD, whose imports a bundler cannot see.
    alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
    // The bundle is in no file.
    define: {
      "import.meta.dirname": "undefined",
      "import.meta.url": "undefined",
      "import.meta.main": "false",
      __filename: '"tardygrada"',
    },
    plugins: [indexing, rewrites, serverCopy],
  });
  const chunks = new Map(
    await Promise.all(outputFiles.map(async ({ path, text }) => [chunkName(path), await asFunction(text)] as const)),
  );
  const resident = residentChunks(metafile);
  const table = [...resident].map((name) => `${JSON.stringify(name)}:${chunks.get(name)}`).join(",\n");
  return {
    snapshot: `const RESIDENT_CHUNKS={${table}},ENTRY=${JSON.stringify(ENTRY)};\n${await loader()}//# sourceURL=snapshot.js`,
    lazyChunks: new Map([...chunks].filter(([name]) => !resident.has(name))),
    inputs: Object.keys(metafile.inputs).filter((path) => !path.startsWith(`${serverCopy.name}:`)),
  };
}

function chunkName(path: string): string {
  return `./${basename(path)}`;
}

/** A snapshot cannot hold ES modules. */
async function asFunction(module: string): Promise<string> {
  const { code } = await transform(module, { ...COMMON, format: "cjs", supported: { "dynamic-import": false } });
  // esbuild leaves regular expressions as they are, and one wide character would double the source in memory.
  const ascii = code.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  return `(function(module,require){"use strict";${ascii}})`;
}

function residentChunks({ outputs }: Metafile): Set<string> {
  const needs = new Map(
    Object.entries(outputs).map(([path, { imports }]) => [
      chunkName(path),
      imports
        .filter(({ kind, external }) => kind === "import-statement" && !external)
        .map(({ path }) => chunkName(path)),
    ]),
  );
  const resident = new Set([ENTRY]);
  for (const name of resident) for (const needed of needs.get(name) ?? []) resident.add(needed);
  // A module that is imported both ways gets a chunk that only re-exports it.
  for (const [path, { inputs }] of Object.entries(outputs)) {
    const empty = Object.values(inputs).every(({ bytesInOutput }) => bytesInOutput === 0);
    if (empty && needs.get(chunkName(path))?.every((needed) => resident.has(needed))) resident.add(chunkName(path));
  }
  return resident;
}

async function loader(): Promise<string> {
  const entryPoints = [join(import.meta.dirname, "loader.ts")];
  return (await build({ ...COMMON, entryPoints, bundle: true, format: "iife", write: false })).outputFiles[0].text;
}
