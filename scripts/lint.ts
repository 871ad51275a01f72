import { join } from "node:path";
import { buildAssets } from "./build-assets.ts";
import { ROOT } from "./support/project.ts";
import { exitCodeOf, packageBin, runScript } from "./support/script.ts";

function cargo(command: string, component: string, args: readonly string[]): number {
  const options = { cwd: join(ROOT, "ontology-bridge") };
  if (exitCodeOf("cargo", [command, "--version"], { ...options, stdio: "ignore" }) !== 0) {
    throw new Error(`Linting needs ${component}: rustup component add ${component}`);
  }
  return exitCodeOf("cargo", [command, ...args], options);
}

runScript(async () => {
  // The C compiler runs with warnings as errors.
  await buildAssets(["native"]);
  const codes = [
    exitCodeOf(process.execPath, [packageBin("@biomejs/biome", "biome"), "ci", "--error-on-warnings"]),
    exitCodeOf(process.execPath, [packageBin("typescript", "tsc")]),
    cargo("fmt", "rustfmt", ["--all", "--check"]),
    cargo("clippy", "clippy", ["--release", "--workspace", "--all-targets", "--", "-D", "warnings"]),
  ];
  return codes.every((code) => code === 0) ? 0 : 1;
});
