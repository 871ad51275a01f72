import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { isHex } from "../../../vm/consensus/statements.ts";
import { witnessReplica } from "../../../vm/consensus/voting.ts";
import { Refusal } from "../../../vm/refusal.ts";
import { serveWitness } from "../../host/consensus/witness-server.ts";
import { storePlace } from "../../host/places.ts";
import { openStore } from "../../host/store/open.ts";
import { EXIT, type Options } from "../command.ts";

const DEFAULT_ADDRESS = "127.0.0.1:7411";
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

function parseListen(text: string): { host: string; port: number } {
  const parts = /^(?:(.*):)?(\d{1,5})$/.exec(text.trim());
  if (!parts || Number(parts[2]) > 65_535) throw new Refusal(`--listen ${text} is not HOST:PORT`);
  return { host: parts[1] || "127.0.0.1", port: Number(parts[2]) };
}

/** A witness never shares the default store: its key would then come from the very secret that it is a check on. */
function ownStore(flag: string | undefined, port: number): string {
  if (flag === ":memory:") throw new Refusal("a witness must keep its votes on disk: give --store a folder");
  if (flag) return flag;
  const shared = storePlace();
  if (port === 0 || /^(\w+:\/\/|:memory:)/.test(shared))
    throw new Refusal("give this witness a folder of its own with --store");
  return join(shared, `witness-${port}`);
}

export async function witness(_operands: string[], options: Options): Promise<number> {
  const { host, port } = parseListen((options.listen as string | undefined) ?? DEFAULT_ADDRESS);
  const proposers = (options.proposer as string[]).map((key) => key.trim().toLowerCase());
  const malformed = proposers.find((key) => !isHex(key, 32));
  if (malformed !== undefined) throw new Refusal(`--proposer ${malformed} is not a public key of 64 hex digits`);
  if (proposers.length === 0 && !LOOPBACK.test(host)) {
    throw new Refusal(
      `other machines can reach ${host}: name each store to serve with --proposer KEY, from \`tardygrada ledger key\``,
    );
  }
  const store = await openStore(ownStore(options.store as string | undefined, port));
  try {
    const replica = witnessReplica(store);
    const serves = (key: string): boolean => proposers.length === 0 || proposers.includes(key);
    const server = await serveWitness(replica, { host: host.replace(/^\[|\]$/g, ""), port, serves });
    const bound = (server.address() as AddressInfo).port;
    const address = `${replica.publicKey}@${host}:${bound}`;
    const stopped = Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
    console.log(
      options.json ? JSON.stringify({ witness: address, key: replica.publicKey, host, port: bound }) : address,
    );
    console.error("The witness is listening. Give the line above to serve or ask, as --witness.");
    await stopped;
    server.close().closeAllConnections();
    return EXIT.yes;
  } finally {
    await store.close();
  }
}
