import { build } from "./build.ts";
import { EXECUTABLE } from "./support/project.ts";
import { exitCodeOf, packageBin, runScript } from "./support/script.ts";

runScript(async () => {
  await build();
  const args = process.argv.slice(2);
  const project = args.some((arg) => arg.startsWith("--project")) ? [] : ["--project", "default"];
  const env = { ...process.env, TARDYGRADA_BIN: EXECUTABLE };
  return exitCodeOf(process.execPath, [packageBin("vitest", "vitest"), "run", ...project, ...args], { env });
});
