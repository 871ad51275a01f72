import { setImmediate } from "node:timers/promises";

interface Waiting<Input, Output> {
  readonly input: Input;
  resolve(output: Output): void;
  reject(error: unknown): void;
}

/** Hands everything that waits to one call of `handle`, so that concurrent writes share a transaction and a flush. */
export class Lane<Input, Output> {
  readonly #handle: (take: () => Input[]) => Promise<Output[]>;
  #waiting: Waiting<Input, Output>[] = [];
  #draining: Promise<void> | undefined;

  /** `handle` calls `take` once, as late as it can. */
  constructor(handle: (take: () => Input[]) => Promise<Output[]>) {
    this.#handle = handle;
  }

  submit(input: Input): Promise<Output> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ input, resolve, reject });
      this.#draining ??= this.#drain();
    });
  }

  async idle(): Promise<void> {
    await this.#draining;
  }

  async #drain(): Promise<void> {
    while (this.#waiting.length > 0) {
      await setImmediate();
      let taken: Waiting<Input, Output>[] | undefined;
      try {
        const outputs = await this.#handle(() => {
          taken = this.#waiting.splice(0);
          return taken.map(({ input }) => input);
        });
        for (const [at, { resolve }] of (taken ?? []).entries()) resolve(outputs[at]);
      } catch (error) {
        for (const { reject } of taken ?? this.#waiting.splice(0)) reject(error);
      }
    }
    this.#draining = undefined;
  }
}
