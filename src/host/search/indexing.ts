// Search follows the ledger at its own pace, so that writes never wait for it: words first, and then vectors.
import type { AgentState } from "../../../vm/ledger/contract.ts";
import { type Driver, insert, run, type Work } from "../store/driver.ts";
import type { StoreKey } from "../store/key.ts";
import { faultIn, isErased, type LedgerRow, ROW_COLUMNS } from "../store/rows.ts";
import { Terms } from "./keywords.ts";
import { type Doc, removeDocs, SEARCH_DIALECTS } from "./tables.ts";
import { wordingOf } from "./wording.ts";

/** How much one step takes on, which bounds its memory and how long others wait for it. */
const WORD_STEP = { agents: 1000, bytes: 4 * 2 ** 20 };
const VECTOR_STEP = { agents: 256, bytes: 160_000 };

export interface Space {
  readonly id: number;
  readonly program: string;
  readonly dialect: Driver["dialect"];
  readonly key: StoreKey;
  readonly terms: Terms;
}

export type Pending = Omit<Doc, "terms"> & { readonly prose: string };

export function spaceOf({ dialect }: Driver, key: StoreKey, id: number, program: string): Space {
  return { id, program, dialect, key, terms: new Terms(key.derive(`search terms ${id}`)) };
}

export function* findSpace(program: string, model: string): Work<number | undefined> {
  const sql = "SELECT id FROM search_spaces WHERE program = ? AND model = ?";
  return (yield* run<{ id: number }>(sql, program, model))[0]?.id;
}

export function* createSpace(program: string, model: string): Work<number> {
  yield* run(
    "INSERT INTO search_spaces (program, model, indexed) VALUES (?, ?, 0) ON CONFLICT DO NOTHING",
    program,
    model,
  );
  return (yield* findSpace(program, model)) as number;
}

/** The first of these that fit in `bytes`, at least one, each with its state if that is present and unaltered. */
function* withStates<Item extends { version: number }>(
  key: StoreKey,
  items: readonly Item[],
  bytes: number,
): Work<(Item & { state: AgentState | undefined })[]> {
  const versions = (of: readonly Item[]): number[] => of.map(({ version }) => version);
  const sql = "SELECT seq, octet_length(body) AS size FROM ledger WHERE seq IN (?...)";
  const sizes = new Map(
    (yield* run<{ seq: number; size: number }>(sql, versions(items))).map((row) => [row.seq, row.size]),
  );
  let room = bytes;
  const taken = items.filter(({ version }) => {
    const fits = room > 0;
    room -= sizes.get(version) ?? 0;
    return fits;
  });
  const rows = yield* run<LedgerRow>(`SELECT ${ROW_COLUMNS} FROM ledger WHERE seq IN (?...)`, versions(taken));
  const good = rows.filter((row) => !isErased(row) && !faultIn(key, row));
  const states = new Map(good.map((row) => [row.seq, JSON.parse(row.body)]));
  return taken.map((item) => ({ ...item, state: states.get(item.version) }));
}

export function* unindexed(space: Space, limit: number): Work<{ address: string; version: number; alive: number }[]> {
  return yield* run(
    `SELECT address, version, alive FROM agents
     WHERE program = ? AND version > (SELECT indexed FROM search_spaces WHERE id = ?) ORDER BY version LIMIT ?`,
    ...[space.program, space.id, limit],
  );
}

/** Indexes the words of the next agents that changed, and marks them as waiting for vectors. */
export function* indexWords(space: Space): Work<void> {
  const dialect = SEARCH_DIALECTS[space.dialect];
  yield* dialect.lock();
  const changed = yield* withStates(space.key, yield* unindexed(space, WORD_STEP.agents), WORD_STEP.bytes);
  if (changed.length === 0) return;
  const addresses = changed.map(({ address }) => address);
  yield* removeDocs(space.dialect, { program: space.program, space: space.id }, addresses);
  const [{ first }] = yield* run<{ first: number }>("SELECT coalesce(max(id), 0) + 1 AS first FROM search_docs");
  // A damaged agent is indexed by its name, so that a search for it reports the damage.
  const searchable = changed.filter(({ alive, state }) => alive && !state?.unsearchable);
  yield* insert(
    "INSERT INTO search_docs VALUES (?...)",
    searchable.map(({ address, version, state }, at) => {
      return [
        first + at,
        space.id,
        address,
        version,
        1,
        space.terms.ofAgent(address, wordingOf(address, state).literal),
      ];
    }),
  );
  yield* dialect.addTerms(first);
  yield* run("UPDATE search_spaces SET indexed = ? WHERE id = ?", changed[changed.length - 1].version, space.id);
}

/** Newest first, so that what was just written is found whatever else waits. */
export function* nextPending(space: Space): Work<Pending[]> {
  const docs = yield* run<Omit<Doc, "terms">>(
    "SELECT id, address, version FROM search_docs WHERE space = ? AND pending = 1 ORDER BY id DESC LIMIT ?",
    ...[space.id, VECTOR_STEP.agents],
  );
  if (docs.length === 0) return [];
  const loaded = yield* withStates(space.key, docs, VECTOR_STEP.bytes);
  return loaded.map(({ state, ...doc }) => ({ ...doc, prose: wordingOf(doc.address, state).prose }));
}

/** How many agents wait for vectors, and the version of the newest. */
export function* backlog(space: Space): Work<{ count: number; newest: number }> {
  const waiting = "FROM search_docs WHERE space = ? AND pending = 1";
  const sql = `SELECT (SELECT count(*) ${waiting}) AS count, (SELECT version ${waiting} ORDER BY id DESC LIMIT 1) AS newest`;
  return (yield* run<{ count: number; newest: number }>(sql, space.id, space.id))[0];
}

/** Keeps only the vectors of docs that still wait: the others were changed, forgotten or done by another process. */
export function* saveVectors(space: Space, docs: readonly Pending[], vectors: readonly Buffer[][]): Work<void> {
  const dialect = SEARCH_DIALECTS[space.dialect];
  yield* dialect.lock();
  const done = yield* run<{ id: number; version: number }>(
    `UPDATE search_docs SET pending = 0 WHERE id IN (?...) AND version + 0 IN (?...) AND space + 0 = ? AND pending + 0 = 1
     RETURNING id, version`,
    ...[docs.map(({ id }) => id), docs.map(({ version }) => version), space.id],
  );
  const byVersion = new Map(docs.map(({ version }, at) => [version, vectors[at]]));
  yield* insert(
    "INSERT INTO search_vectors (space, doc, version, vector) VALUES (?...)",
    done.flatMap(({ id, version }) =>
      (byVersion.get(version) ?? []).map((vector) => [space.id, id, version, dialect.encodeVector(vector)]),
    ),
  );
}
