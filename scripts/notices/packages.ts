import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT } from "../support/project.ts";
import { licenceTexts, type Notice } from "./notice.ts";

export function npmNotice(folder: string): Notice {
  const { name, version, license } = JSON.parse(readFileSync(join(ROOT, folder, "package.json"), "utf8"));
  const source = `the npm package ${name}@${version}`;
  return { name: `${name} ${version}`, licence: license, source, texts: licenceTexts(join(ROOT, folder)) };
}

/** The packages that these bundled files come from. */
export function npmNotices(inputs: readonly string[]): Notice[] {
  const folders = inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  return [...new Set(folders)].sort().map(npmNotice);
}

interface Crate {
  readonly name: string;
  readonly version: string;
  readonly license: string | null;
  readonly repository: string | null;
  /** Null for our own crates. */
  readonly source: string | null;
  readonly manifest_path: string;
}

/** The crates that the sidecar is built from on this platform. */
export function crateNotices(): Notice[] {
  const options = { cwd: join(ROOT, "ontology-bridge"), encoding: "utf8", maxBuffer: 2 ** 28 } as const;
  const host = execFileSync("rustc", ["--print", "host-tuple"], options).trim();
  const metadata = execFileSync("cargo", ["metadata", "--format-version=1", `--filter-platform=${host}`], options);
  return (JSON.parse(metadata).packages as Crate[])
    .filter(({ source }) => source !== null)
    .map(({ name, version, license, repository, manifest_path }) => ({
      name: `${name} ${version}`,
      licence: license ?? "see the text",
      source: `the crate ${name} ${version}${repository ? `, from ${repository}` : ""}`,
      texts: licenceTexts(dirname(manifest_path)),
    }));
}
