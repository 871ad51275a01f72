import { messageOf, Refusal } from "../../../vm/refusal.ts";
import type { Sidecar } from "../sidecar/contract.ts";
import type { Model } from "./model.ts";
import { WordPieces } from "./word-pieces.ts";

const PRONOUN = /(?<![\p{L}\p{N}-])(?:[Ss]he|[Hh](?:e|er|is|im)|[Tt]he(?:y|m|ir))(?![\p{L}\p{N}'’-])/gu;

export class Embedder {
  readonly #sidecar: Sidecar;
  readonly #model: Model;
  readonly #pieces: WordPieces;

  constructor(sidecar: Sidecar, model: Model) {
    this.#sidecar = sidecar;
    this.#model = model;
    this.#pieces = new WordPieces(model.vocabulary, model.lowercase);
  }

  /** For each text, a vector of signed bytes for each of its passages. */
  async embed(texts: readonly string[], threads: number): Promise<Buffer[][]> {
    const distinct = [...new Set(texts)];
    const passages = distinct.map((text) => this.#pieces.passages(text));
    const bytes = Buffer.from(await this.#run(passages.flat(), threads), "base64");
    const width = this.#model.config.hidden_size;
    let used = 0;
    const next = (): Buffer => bytes.subarray(used * width, ++used * width);
    const vectors = new Map(distinct.map((text, at) => [text, passages[at].map(next)]));
    return texts.map((text) => vectors.get(text) as Buffer[]);
  }

  /**
   * A pronoun points at someone outside the query, yet the model weighs it so much that any note with "she" comes near.
   * Leaving it out spoils the grammar, so the vector lies halfway between the two readings.
   */
  async embedQuery(text: string): Promise<Buffer> {
    const readings = await this.embed([...new Set([text, text.replace(PRONOUN, "")])], 2);
    const [whole, bare = whole] = readings.map(([vector]) => new Int8Array(vector));
    return Buffer.from(whole.map((value, at) => (value + bare[at]) / 2).buffer);
  }

  async #run(texts: number[][], threads: number): Promise<string> {
    const { identity: model, config } = this.#model;
    const ask = (): Promise<string | null> => this.#sidecar.request("vectors.embed", { model, texts, threads });
    const first = await ask();
    if (first !== null) return first;
    const weights = this.#model.weightsPath();
    await this.#sidecar.request("vectors.load", { model, config, weights }).catch((error) => {
      throw new Refusal(`cannot load the model ${weights}: ${messageOf(error)}`);
    });
    const second = await ask();
    if (second === null) throw new Refusal("the sidecar stopped while it loaded the model", 3);
    return second;
  }
}
