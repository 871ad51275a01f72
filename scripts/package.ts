// npm's `prepare` step: puts in dist/ all that the package ships.
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "./build.ts";
import { noticesText } from "./notices/text.ts";
import { EXECUTABLE, ROOT } from "./support/project.ts";
import { exitCodeOf, packageBin, runScript } from "./support/script.ts";

runScript(async () => {
  const { inputs } = await build();
  writeFileSync(join(ROOT, "dist/THIRD-PARTY-NOTICES.txt"), noticesText(inputs));
  // The package's `bin` is the executable itself, with no launcher to wait for, and npm wants that very name.
  if (process.platform === "win32") copyFileSync(EXECUTABLE, join(ROOT, "dist/tardygrada"));
  return exitCodeOf(process.execPath, [packageBin("typescript", "tsc"), "-p", "src/api"], { stdio: ["ignore", 2, 2] });
});
