import { childAddress } from "../../../vm/agents/address.ts";
import { run, type Work } from "./driver.ts";
import { checkName } from "./jobs.ts";

export interface Named {
  readonly program: string;
  readonly address: string;
  readonly version: number;
}

/** The agents that a person could mean by a name: those with that address, or else those whose address ends in it. */
export function* agentsNamed(name: string, program: string | undefined): Work<Named[]> {
  checkName(name);
  const [dotted, single] = [`.${name}`, `.${childAddress("", name)}`];
  const tail = "substr('.' || address, length(address) + 2 - length(?)) = ?";
  const rows = yield* run<Named>(
    `SELECT program, address, version FROM agents WHERE (${tail} OR ${tail}) ORDER BY program, address`,
    ...[dotted, dotted, single, single],
  );
  const found = rows.filter((row) => row.program === (program ?? row.program));
  const exact = found.filter(({ address }) => address === name);
  // A dot after a backslash is part of a name.
  const isWhole = ({ address }: Named): boolean =>
    [dotted, single].some((end) => address.endsWith(end) && !/(?<!\\)(\\\\)*\\$/.test(address.slice(0, -end.length)));
  return exact.length > 0 ? exact : found.filter((row) => isWhole(row) || `.${row.address}` === single);
}

export function* programs(): Work<string[]> {
  return (yield* run<{ program: string }>("SELECT DISTINCT program FROM parents ORDER BY program")).map(
    (row) => row.program,
  );
}
