import { resolve } from "node:path";
import { selfCommand } from "../../host/self.ts";
import type { Options } from "../command.ts";
import { LAUNCH_OPTIONS } from "../commands/launch-options.ts";
import { registryOf } from "../launch.ts";
import type { ServerEntry } from "./clients.ts";

function absolute(place: string): string {
  return place.includes("://") || place === ":memory:" ? place : resolve(place);
}

/** A client starts the server in another folder. */
const MADE_ABSOLUTE: Record<string, (value: string) => string> = {
  "--store": absolute,
  "--graph": absolute,
  "--model": absolute,
  "--allow-read": (paths) => paths.replace(/[^,]+/g, (path) => resolve(path.trim())),
};

/** The client will not have this shell's TARDYGRADA_STORE, so it is written out. */
export function storeArguments(options: Options): string[] {
  const place = (options.store as string | undefined) || process.env.TARDYGRADA_STORE;
  return place ? ["--store", absolute(place)] : [];
}

/** The `serve` command line that has the same launch options as this one. */
export function serverEntry(program: string | undefined, options: Options): ServerEntry {
  const flags = LAUNCH_OPTIONS.flatMap(({ flags }) => {
    const [flag] = flags.split(/[ []/);
    if (flag === "--store") return storeArguments(options);
    const registry = flag === "--registry" && registryOf(options);
    if (registry) return [flag, registry];
    const given = options[flag.slice(2).replace(/-(.)/g, (_, letter: string) => letter.toUpperCase())] ?? [];
    return ([given].flat() as (string | true)[]).flatMap((value) => {
      const joined = flags.includes("[=");
      if (value === true || (joined && value === "*")) return [flag];
      const written = MADE_ABSOLUTE[flag]?.(value) ?? value;
      return joined ? [`${flag}=${written}`] : [flag, written];
    });
  });
  const [command, ...own] = selfCommand();
  return { command, args: [...own, "serve", ...(program === undefined ? [] : [resolve(program)]), ...flags] };
}
