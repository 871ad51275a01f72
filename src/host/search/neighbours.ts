export interface NeighbourQuery {
  readonly vector: Buffer;
  /** What an address must start with. */
  readonly prefix: string;
  readonly limit: number;
  /** Addresses to measure whether or not they are near. */
  readonly also: readonly string[];
}

/** The vectors of one space. */
export interface Neighbours {
  /** Addresses, each with the cosine of its nearest passage. */
  nearest(query: NeighbourQuery): Promise<[address: string, cosine: number][]>;
  /** Catches up with the store. Gives the number of vectors that are scanned until the HNSW graph holds them. */
  refresh(): Promise<number>;
  close(): Promise<void>;
}
