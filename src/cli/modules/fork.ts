import { realpathSync } from "node:fs";
import { MAX_BYTECODE_BYTES } from "../../bytecode/file.ts";
import { compileSource, fetchingOf, requireProgram } from "../../engine/load.ts";
import { readText } from "../../host/input.ts";
import { EXIT, type Handler } from "../command.ts";
import { launchOf } from "../launch.ts";

export const fork: Handler = async ([path], options) => {
  const launch = launchOf(path, options);
  const text = await readText(path, MAX_BYTECODE_BYTES);
  const compiled = await compileSource(realpathSync(path), text, path, {
    fetching: fetchingOf(launch, options.update ? "update" : "repair"),
  });
  await requireProgram(compiled);
  const forks = [...(await compiled.acceptForks(launch))].map(([module, pin]) => ({ module, ...pin }));
  const lines = forks.map(
    ({ module, digest, version, commit }) =>
      `verified ${module} ${version ?? commit?.slice(0, 12) ?? "(local)"} sha256:${digest.slice(0, 16)}`,
  );
  console.log(options.json ? JSON.stringify({ forks }) : lines.join("\n") || `${path} forks nothing`);
  return EXIT.yes;
};
