const crypto = process.getBuiltinModule("node:crypto");
const os = process.getBuiltinModule("node:os");

const MACHINE_STATE: readonly [owner: object, names: readonly string[]][] = [
  [process, ["cwd", "stdin", "stdout"]],
  [os, ["homedir", "tmpdir", "hostname", "userInfo"]],
  [crypto, ["randomBytes", "randomUUID", "randomFillSync", "generateKeyPairSync"]],
];

/**
 * Fails the build if code that runs before the snapshot asks for a path or a secret, as every user would then get
 * the same one. Returns the function that lifts the ban.
 */
export function forbidMachineState(): () => void {
  const undo = MACHINE_STATE.flatMap(([owner, names]) =>
    names.map((name) => {
      const original = Object.getOwnPropertyDescriptor(owner, name) as PropertyDescriptor;
      const refuse = (): never => {
        throw new Error(`${name} is used while a module loads, so the snapshot would keep its value`);
      };
      Object.defineProperty(owner, name, original.get ? { get: refuse } : { value: refuse });
      return () => Object.defineProperty(owner, name, original);
    }),
  );
  return () => {
    for (const restore of undo) restore();
  };
}
