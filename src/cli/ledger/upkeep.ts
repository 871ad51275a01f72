import { copyStore } from "../../host/store/copy.ts";
import { programs } from "../../host/store/names.ts";
import { EXIT, type Options } from "../command.ts";
import { print } from "./output.ts";
import { withStore } from "./shared.ts";

export async function copy([from, to]: string[], options: Options): Promise<number> {
  const { entries, checkpoint } = await withStore({ store: from }, (source) => copyStore(source, to));
  const text = `Copied and verified ${entries} entries, with root ${checkpoint?.root}.
Write to only one of the two from now on: they share a key, so writing to both would fork the ledger.`;
  await print(`${options.json ? JSON.stringify({ entries, checkpoint }) : text}\n`);
  return EXIT.yes;
}

export async function index(_operands: string[], options: Options): Promise<number> {
  let embedded = 0;
  const onStep = (count: number): void => {
    embedded += count;
    if (process.stderr.isTTY) process.stderr.write(`${embedded} values\r`);
  };
  await withStore(options, async (store) => {
    const search = await store.searcher();
    for (const program of await store.driver.read(programs())) await search.index(program, true, onStep);
  });
  await print(
    `${options.json ? JSON.stringify({ embedded }) : `Search is up to date: ${embedded} values were embedded.`}\n`,
  );
  return EXIT.yes;
}
