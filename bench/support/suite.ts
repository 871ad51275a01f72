/** One measured figure, with what it is held against. */
export interface Figure {
  readonly what: string;
  readonly ours: string;
  /** The peer or floor and its figure from the same run. */
  readonly peer?: string;
  readonly target?: string;
  readonly met?: boolean;
}

export interface BenchContext {
  /** The built executable. */
  readonly executable: string;
  /** The folder of outside data, if one was given. */
  readonly data: string | undefined;
  /** An empty folder, removed afterwards. */
  readonly scratch: string;
  /** Where peers are installed, kept between runs. */
  readonly peers: string;
  report(figure: Figure): void;
}

/** The default export of each file in `bench/suites`. */
export interface Suite {
  readonly title: string;
  /** How the figures are taken, in a few sentences. It is printed above them in docs/figures.md. */
  readonly method: string;
  run(context: BenchContext): Promise<void>;
}

export function median(samples: readonly number[]): number {
  return samples.toSorted((a, b) => a - b)[samples.length >> 1];
}

/** The median milliseconds of each contender. They take turns, so that noise falls on all alike. */
export async function race(rounds: number, ...contenders: (() => unknown)[]): Promise<number[]> {
  const samples: number[][] = contenders.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, contender] of contenders.entries()) {
      const start = performance.now();
      await contender();
      samples[index].push(performance.now() - start);
    }
  }
  return samples.map(median);
}

export function duration(milliseconds: number): string {
  const [scale, unit] =
    milliseconds >= 1000
      ? [1e-3, "s"]
      : milliseconds >= 1
        ? [1, "ms"]
        : milliseconds >= 1e-3
          ? [1e3, "µs"]
          : [1e6, "ns"];
  return `${Number((milliseconds * scale).toPrecision(3))} ${unit}`;
}
