import { join } from "node:path";
import { build } from "./build.ts";
import { ROOT } from "./support/project.ts";
import { exitCodeOf, runScript } from "./support/script.ts";

runScript(async () => {
  await build();
  const args = [...process.execArgv, join(ROOT, "bench/main.ts"), ...process.argv.slice(2)];
  return exitCodeOf(process.execPath, args, { cwd: process.env.INIT_CWD ?? ROOT });
});
