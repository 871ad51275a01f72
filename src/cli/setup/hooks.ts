import { parse, quote } from "shell-quote";
import { startsUs } from "./clients.ts";
import { type ConfigFile, isObject } from "./config-file.ts";

const TIMEOUT_SECONDS = 30;
const EVERY_TOOL = { matcher: "*" };
const EVENTS = {
  PostToolUse: EVERY_TOOL,
  PostToolUseFailure: EVERY_TOOL,
  Stop: {},
  SubagentStop: {},
};

export const HOOK_EVENTS = Object.keys(EVENTS);

/** The words of a hook's command line, if it runs `tardygrada hook`. */
function ourWords(hook: unknown): string[] | undefined {
  if (!isObject(hook) || typeof hook.command !== "string" || !hook.command.includes("hook")) return undefined;
  const words = parse(hook.command.replaceAll("${", "$_{"));
  const plain = words.every((word) => typeof word === "string");
  return plain && startsUs(words) && words.includes("hook") ? words : undefined;
}

function groupsOf(settings: ConfigFile, event: string): unknown[] {
  const groups = settings.get("hooks", event) ?? [];
  if (!Array.isArray(groups)) throw settings.refusal(`"hooks.${event}" is not a list`);
  return groups;
}

function hooksOf(group: unknown): unknown[] {
  return isObject(group) && Array.isArray(group.hooks) ? group.hooks : [];
}

/** The command line of our hook for an event, if there is one. */
export function installedHook(settings: ConfigFile, event: string): string[] | undefined {
  return groupsOf(settings, event).flatMap(hooksOf).map(ourWords).find(Boolean);
}

/** Makes this command line our one hook for each event. With none, removes ours. */
export function setHooks(settings: ConfigFile, words: readonly string[] | undefined): void {
  const command = words && quote(words);
  for (const [event, filter] of Object.entries(EVENTS)) {
    const groups = groupsOf(settings, event);
    const ours = groups
      .flatMap(hooksOf)
      .map(ourWords)
      .filter((found) => found !== undefined);
    if (command ? ours.length === 1 && quote(ours[0]) === command : ours.length === 0) continue;
    const kept = groups.flatMap((group) => {
      const others = hooksOf(group).filter((hook) => !ourWords(hook));
      if (others.length === hooksOf(group).length) return [group];
      return others.length > 0 ? [{ ...(group as object), hooks: others }] : [];
    });
    if (command) kept.push({ ...filter, hooks: [{ type: "command", command, timeout: TIMEOUT_SECONDS }] });
    settings.set("hooks", event, kept.length > 0 ? kept : undefined);
  }
}
