import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../support/project.ts";

export type System = "linux" | "darwin" | "win32";

const ASM = join(ROOT, "asm");
const WARNINGS = ["-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-Wmissing-prototypes", "-Werror"];
const COMMON = ["-std=gnu11", "-O2", "-g0", "-fvisibility=hidden", ...WARNINGS];
const FREESTANDING = ["-ffreestanding", "-nostdlib", "-fno-stack-protector", "-s"];
/** A call to a C runtime is a link error, but for macOS, where that is the only way to the kernel. */
const LINKING: Record<System, readonly string[]> = {
  linux: [...FREESTANDING, "-fPIC", "-Wl,-z,defs"],
  darwin: ["-fPIC"],
  win32: [...FREESTANDING, "-Wl,--entry,tardy_entry", "-lkernel32"],
};

function sources(system: System): string[] {
  const files = readdirSync(join(ASM, "src"));
  const wanted = files.filter((file) => file.endsWith(".c") || (system === "linux" && file.endsWith(".S")));
  return wanted.map((file) => join(ASM, "src", file));
}

/** Every file that the library is made from. */
export function libraryInputs(): string[] {
  const files = readdirSync(join(ASM, "src")).map((file) => join(ASM, "src", file));
  return [import.meta.filename, join(ASM, "tardy.h"), ...files];
}

/** `compiler` is a command with its first arguments, such as `["zig", "cc", "-target", "aarch64-macos"]`. */
export function compileLibrary(compiler: readonly string[], system: System, output: string): void {
  run(compiler, [...COMMON, "-shared", ...sources(system), ...LINKING[system], "-o", output]);
}

export function compileTests(compiler: readonly string[], system: System, output: string): void {
  run(compiler, [...COMMON, ...sources(system), join(ASM, "test/main.c"), "-o", output]);
}

/** The compiler that `CC` names, or the system's usual one. */
export function hostCompiler(): string[] {
  return (process.env.CC || (process.platform === "win32" ? "gcc" : "cc")).trim().split(/\s+/);
}

function run([command, ...first]: readonly string[], args: readonly string[]): void {
  const result = spawnSync(command, [...first, ...args], { encoding: "utf8" });
  if (result.error) {
    throw new Error(`A C compiler is needed, and "${command}" could not be run. Install gcc or clang, or set CC.`);
  }
  if (result.status !== 0) throw new Error(`${command} could not compile asm/:\n${result.stderr}`);
}
