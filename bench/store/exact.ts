import { Embedder } from "../../src/host/search/embedder.ts";
import { findSpace, spaceOf } from "../../src/host/search/indexing.ts";
import { loadModel } from "../../src/host/search/model.ts";
import { matchKeywords, scoreOf } from "../../src/host/search/ranking.ts";
import type { Doc } from "../../src/host/search/tables.ts";
import { sharedSidecar } from "../../src/host/sidecar/client.ts";
import { run } from "../../src/host/store/driver.ts";
import type { SqlStore } from "../../src/host/store/store.ts";

function dot(first: Int8Array, second: Int8Array): number {
  let sum = 0;
  for (let at = 0; at < first.length; at++) sum += first[at] * second[at];
  return sum;
}

/** For each query, the addresses that belong in its top ten when every agent is scored, with no index. Ties all belong. */
export async function exactTopTen(
  store: SqlStore,
  program: string,
  queries: readonly string[],
): Promise<Set<string>[]> {
  const model = loadModel(undefined);
  const embedder = new Embedder(sharedSidecar(), model);
  const id = (await store.driver.read(findSpace(program, model.identity))) as number;
  const space = spaceOf(store.driver, store.signer, id, program);
  const sql = "SELECT d.*, v.vector FROM search_docs d JOIN search_vectors v USING (version) WHERE d.space = ?";
  const docs = (await store.driver.read(run<Doc & { vector: Uint8Array }>(sql, id))).map((row) => {
    const vector = new Int8Array(row.vector);
    return { ...row, vector, length: Math.sqrt(dot(vector, vector)) };
  });
  const tops: Set<string>[] = [];
  for (const text of queries) {
    const query = new Int8Array(await embedder.embedQuery(text));
    const length = Math.sqrt(dot(query, query));
    const { weights } = await store.driver.read(matchKeywords(space, text, undefined, 1));
    const scores = Float64Array.from(docs, (doc) =>
      scoreOf(doc, weights, dot(query, doc.vector) / length / doc.length),
    );
    const tenth = scores.toSorted().at(-10) as number;
    tops.push(new Set(docs.filter((_, at) => scores[at] >= tenth - 1e-6).map(({ address }) => address)));
  }
  return tops;
}
