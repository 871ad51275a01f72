import type { FamilyInfo, Program } from "../../src/bytecode/program.ts";

/** What a caller's name stands for. */
export type Target =
  | { readonly kind: "slot" | "function"; readonly index: number }
  | { readonly kind: "family"; readonly family: FamilyInfo }
  | { readonly kind: "child"; readonly family: FamilyInfo; readonly name: string };

const directories = new WeakMap<Program, Map<string, Target>>();

/** Every public name, and every whole address that no public name shadows. */
function directoryOf(program: Program): Map<string, Target> {
  let directory = directories.get(program);
  if (!directory) {
    const members = [
      ...program.slots.map((member, index) => ({ member, target: { kind: "slot", index } as const })),
      ...program.functions.map((member, index) => ({ member, target: { kind: "function", index } as const })),
      ...program.families.map((member) => ({ member, target: { kind: "family", family: member } as const })),
    ].filter(({ member }) => member.name !== undefined);
    directory = new Map<string, Target>(members.map(({ member, target }) => [member.address, target]));
    for (const { member, target } of members) directory.set(member.name as string, target);
    directories.set(program, directory);
  }
  return directory;
}

export function publicNames(program: Program): string[] {
  return [...program.slots, ...program.families, ...program.functions].flatMap(({ name }) => name ?? []);
}

export function findTarget(program: Program, name: string): Target | undefined {
  const directory = directoryOf(program);
  const found = directory.get(name) ?? directory.get(name.normalize());
  if (found) return found;
  for (const family of program.families) {
    const prefix =
      family.name === undefined ? undefined : [family.name, family.address].find((each) => name.startsWith(`${each}.`));
    if (prefix !== undefined) return { kind: "child", family, name: name.slice(prefix.length + 1) };
  }
  // Where a program has one family, as the built-in one has, a child's own name is enough.
  const [only, ...others] = program.families;
  return only?.name !== undefined && others.length + program.slots.length === 0
    ? { kind: "child", family: only, name }
    : undefined;
}
