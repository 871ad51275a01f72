import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { isolatedEnv, scratch, tardygrada } from "../support/cli.ts";
import { alterOnDisk } from "./support.ts";

const PROGRAM = `agent Shop {
    motto: str = "none yet"
    let plain: int = 1
    let checked: int = 20 @verified
    let copied: int = 300 @hardened
    let signed: int = 4000 @sovereign
    fn total() -> int { return plain + checked + copied + signed }
    fn adopt(words: str) { motto = words }
}`;

function shop() {
  const env = isolatedEnv();
  const file = join(scratch({ "shop.tardy": PROGRAM }), "shop.tardy");
  const ask = (name, args = {}) => tardygrada(["ask", file, name, JSON.stringify(args), "--json"], { env });
  return { env, file, ask };
}

test("every tier is read, and a value that was altered on disk fails alone and is in the ledger", () => {
  const { env, ask } = shop();
  expect(ask("adopt", { words: "honest goods" }).status).toBe(0);
  alterOnDisk(env.TARDYGRADA_STORE, "honest goods", "forged goods");
  const altered = ask("motto");
  expect(altered.status).toBe(1);
  expect(altered.stdout).toContain("damaged");
  expect(altered.stdout).not.toContain("forged");
  expect(ask("total").json().value).toBe(4321);
  expect(tardygrada(["ledger", "log", "--kind", "repair"], { env }).stdout).toMatch(/repair.*Shop\.motto/);
});

test("an edit that does not fit the data is refused, and undoing it finds the data again", () => {
  const { file, ask } = shop();
  ask("adopt", { words: "honest goods" });
  writeFileSync(file, "agent Shop { motto: int = 0 }");
  const refused = ask("motto");
  expect(refused.status).toBe(2);
  expect(refused.stdout + refused.stderr).toContain("Nothing was changed");
  writeFileSync(file, PROGRAM);
  expect(ask("motto").json().value).toBe("honest goods");
});
