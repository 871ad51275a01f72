import { clipped, Failure } from "../interpreter/failure.ts";
import type { Machine } from "../interpreter/machine.ts";
import { type Entries, Items, type Value } from "../interpreter/values.ts";
import type { CommandResult, HttpRequest, HttpResult } from "../runtime/contract.ts";
import { perform } from "../runtime/effects.ts";
import { mask } from "../work/secrets.ts";
import { commandLineOf } from "../work/shell/parse.ts";

/** So that a loop of effects ends within the budget of steps. */
const EFFECT_STEPS = 100_000;

async function runCommand(
  vm: Machine,
  command: string | readonly string[],
  lenient: boolean,
  agent: number,
): Promise<Value> {
  vm.spend(EFFECT_STEPS);
  const target = typeof command === "string" ? command : commandLineOf(command);
  const { code, stdout, stderr } = await perform<CommandResult>(vm.context, agent, {
    operation: { kind: "exec", tool: "exec", target },
    act: (effects, bounds) => effects.run(command, bounds),
    observe: (result) => ({
      outcome: result.code === 0 ? "ok" : "failed",
      exitCode: result.code,
      output: result.stdout + result.stderr,
    }),
  });
  vm.allocate(stdout.length + stderr.length);
  if (lenient) return new Items([code, stdout, stderr]);
  if (code === 0) return stdout;
  const message = mask(`\`${clipped(target)}\` exited with ${code}: ${clipped((stderr || stdout).trim(), 2000)}`);
  throw new Failure("effect", message, "Mend the command, or use run(), which gives the exit code instead of failing.");
}

async function send(vm: Machine, request: HttpRequest, agent: number): Promise<HttpResult> {
  vm.spend(EFFECT_STEPS);
  const { url, method, body } = request;
  const result = await perform<HttpResult>(vm.context, agent, {
    operation: {
      kind: "fetch",
      tool: "fetch",
      target: url,
      input: method === "GET" ? undefined : JSON.stringify({ method, body }),
    },
    act: (effects, bounds) => effects.request(request, bounds),
    observe: ({ status, body: output }) => ({ outcome: status < 400 ? "ok" : "failed", output }),
  });
  vm.allocate(result.body.length);
  return result;
}

export const EFFECTS = {
  exec: (vm: Machine, command: Items<string>, agent: number): Promise<Value> =>
    runCommand(vm, command.items, false, agent),
  run: (vm: Machine, command: Items<string>, agent: number): Promise<Value> =>
    runCommand(vm, command.items, true, agent),
  $shell: runCommand,
  async read_file(vm: Machine, path: string, agent: number): Promise<Value> {
    vm.spend(EFFECT_STEPS);
    const text = await perform<string>(vm.context, agent, {
      operation: { kind: "read", tool: "read_file", target: path },
      act: (effects, bounds) => effects.readFile(path, bounds),
      observe: (output) => ({ outcome: "ok", output }),
    });
    vm.allocate(text.length);
    return text;
  },
  async list_files(vm: Machine, folder: string, agent: number): Promise<Value> {
    vm.spend(EFFECT_STEPS);
    const names = await perform<string[]>(vm.context, agent, {
      operation: { kind: "tool", tool: "list_files", target: folder },
      act: (effects, bounds) => effects.listFiles(folder, bounds),
      observe: (found) => ({ outcome: "ok", output: found.join("\n") }),
    });
    return new Items([...names]);
  },
  async fetch(vm: Machine, url: string, agent: number): Promise<Value> {
    const { status, body } = await send(vm, { method: "GET", url }, agent);
    if (status >= 200 && status < 300) return body;
    throw new Failure(
      "effect",
      mask(`${clipped(url)} answered ${status}`),
      "Check the URL, or use request(), which gives the status instead of failing.",
    );
  },
  async request(
    vm: Machine,
    method: string,
    url: string,
    body: string | null,
    given: Entries,
    agent: number,
  ): Promise<Value> {
    const headers = Object.fromEntries(given.pairs()) as Record<string, string>;
    const result = await send(vm, { method: method.toUpperCase(), url, body: body ?? undefined, headers }, agent);
    return new Items([result.status, result.body]);
  },
};
