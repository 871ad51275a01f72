import { type Driver, run, type Work } from "../store/driver.ts";
import type { Space } from "./indexing.ts";
import type { NeighbourQuery, Neighbours } from "./neighbours.ts";
import { INDEXED_WIDTH, SEARCH_DIALECTS } from "./tables.ts";
import { MOST_PASSAGES } from "./word-pieces.ts";

/** Up to here, vectors are scanned exactly. A scan is slower in PostgreSQL than in the sidecar, so the limit is lower. */
const SCAN_LIMIT = 20_000;

type Found = { address: string; cosine: number };

function* measure(space: Space, query: NeighbourQuery, scanLimit: number): Work<Found[]> {
  const vector = SEARCH_DIALECTS.postgres.encodeVector(query.vector);
  const joined = "search_vectors v JOIN search_docs d ON d.id = v.doc AND d.version = v.version";
  // Addresses sort by bytes, and "/" follows the "." that ends a prefix.
  const range = [query.prefix, query.prefix ? `${query.prefix.slice(0, -1)}/` : "\u{10ffff}".repeat(2)];
  const inScope = "d.space = ? AND d.address >= ? AND d.address < ?";
  const many = yield* run(
    `SELECT 1 FROM search_docs d WHERE ${inScope} OFFSET ? LIMIT 1`,
    space.id,
    ...range,
    scanLimit,
  );
  const byGraph = many.length > 0 && query.vector.length === INDEXED_WIDTH;
  if (byGraph)
    yield* run(
      "SELECT set_config('hnsw.ef_search', '800', true), set_config('hnsw.iterative_scan', 'relaxed_order', true)",
    );
  const near = yield* run<Found>(
    `SELECT address, 1 - min(distance) AS cosine FROM (
       SELECT d.address, ${byGraph ? `v.vector::vector(${INDEXED_WIDTH})` : "v.vector"} <=> ?::vector AS distance
       FROM ${joined} WHERE ${inScope} ${byGraph ? `AND vector_dims(v.vector) = ${INDEXED_WIDTH} ORDER BY 2 LIMIT ${query.limit + MOST_PASSAGES * 4}` : ""}
     ) passages GROUP BY address ORDER BY 2 DESC, 1 LIMIT ?`,
    ...[vector, space.id, ...range, query.limit],
  );
  const also = yield* run<Found>(
    `SELECT d.address, 1 - min(v.vector <=> ?::vector) AS cosine FROM ${joined}
     WHERE d.space = ? AND d.address IN (?...) GROUP BY d.address`,
    ...[vector, space.id, query.also],
  );
  return [...near, ...also];
}

/** The database holds the index, so a server keeps nothing. */
export function pgvectorNeighbours(driver: Driver, space: Space, scanLimit = SCAN_LIMIT): Neighbours {
  return {
    nearest: async (query) =>
      (await driver.snapshot(measure(space, query, scanLimit))).map(({ address, cosine }) => [address, cosine]),
    refresh: async () => 0,
    close: async () => {},
  };
}
