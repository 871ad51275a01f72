import { userInfo } from "node:os";
import { resolve } from "node:path";
import { Refusal } from "../../vm/refusal.ts";
import { type SemanticsOverrides, THRESHOLD_BY_NAME } from "../bytecode/semantics/index.ts";
import type { Caller } from "../engine/contract.ts";
import type { Launch } from "../engine/launch.ts";
import { isUrl } from "../host/places.ts";
import type { Options } from "./command.ts";
import { graphSources, tableOptions } from "./commands/graph-options.ts";

/** Undefined if the flag is absent, and empty if it allows everything. */
function granted(flag: string, given: unknown, place: (name: string) => string = String): string[] | undefined {
  const values = (given as string[] | undefined) ?? [];
  if (values.length === 0) return undefined;
  if (values.includes("*")) return [];
  const names = values.flatMap((value) => value.split(",")).map((name) => name.trim());
  if (names.includes(""))
    throw new Refusal(`${flag}= has an empty name: list what to allow, or give ${flag} alone to allow all`);
  return names.map((name) => place(name));
}

export function settingsOf(options: Options): SemanticsOverrides {
  const entries = ((options.semantics as string[] | undefined) ?? []).map((setting) => {
    const [name, text = ""] = setting.split(/\s*[=:]\s*/, 2);
    const threshold = THRESHOLD_BY_NAME.get(name);
    if (!threshold)
      throw new Refusal(
        `there is no threshold ${name}. The thresholds are: ${[...THRESHOLD_BY_NAME.keys()].join(", ")}`,
      );
    const value = text === "true" || text === "false" ? text === "true" : /^[\d.]/.test(text) ? Number(text) : text;
    if (!threshold.accepts(value)) throw new Refusal(`${name} takes ${threshold.range}, and not "${text}"`);
    return [name, value];
  });
  return Object.fromEntries(entries);
}

export function registryOf(options: Options): string | undefined {
  const registry = (options.registry as string | undefined) || process.env.TARDYGRADA_REGISTRY || undefined;
  return registry === undefined || /^(git\+|[a-z]+:\/\/|[\w.-]+@)/i.test(registry) ? registry : resolve(registry);
}

/** From `LAUNCH_OPTIONS`. */
export function launchOf(program: string | undefined, options: Options): Launch {
  return {
    program: program === undefined || program === "-" ? program : resolve(program),
    id: options.id as string | undefined,
    store: options.store as string | undefined,
    graphs: graphSources(options).map((source) => (isUrl(source) ? source : resolve(source))),
    table: tableOptions(options),
    permissions: {
      run: granted("--allow-run", options.allowRun),
      read: granted("--allow-read", options.allowRead, resolve),
      net: granted("--allow-net", options.allowNet),
    },
    settings: settingsOf(options),
    witnesses: options.witness as string[] | undefined,
    registry: registryOf(options),
    model: options.model as string | undefined,
    interpret: options.interpret === true,
  };
}

export function shellCaller(): Caller {
  try {
    return { name: userInfo().username, via: "cli" };
  } catch {
    // A container's user may have no name.
    return { name: `uid ${process.getuid?.()}`, via: "cli" };
  }
}
