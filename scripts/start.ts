import { build } from "./build.ts";
import { EXECUTABLE } from "./support/project.ts";
import { exitCodeOf, runScript } from "./support/script.ts";
import { tour } from "./tour.ts";

runScript(async () => {
  await build();
  const args = process.argv.slice(2);
  if (args.length === 0) return tour();
  // npm has moved to the project's folder, but paths in the arguments start from where it was called.
  process.chdir(process.env.INIT_CWD ?? ".");
  // Becoming the executable lets signals reach it. Windows has no such call.
  if (process.platform !== "win32") process.execve?.(EXECUTABLE, [EXECUTABLE, ...args]);
  return exitCodeOf(EXECUTABLE, args, { cwd: process.cwd() });
});
