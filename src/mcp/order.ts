/** A slow call, or one that waits on a later one, holds up the next for no longer than this. */
export const MAX_WAIT_MS = 2000;

/** Calls that came one after another and may run together. */
interface Group {
  readonly kind: string;
  /** Undefined if nothing was running when the group began. */
  readonly turn: Promise<void> | undefined;
  open: number;
  onFinished?: () => void;
}

/**
 * Makes calls that a client sends without waiting take effect in order, so that a read sees the write before it.
 * Neighbours of one kind still run together, which lets a burst of writes share a flush to disk.
 */
export class CallOrder {
  #last: Group | undefined;

  async run<Result>(kind: string, call: () => Promise<Result>): Promise<Result> {
    const last = this.#last;
    const group: Group = last?.kind === kind ? last : { kind, turn: last?.open ? after(last) : undefined, open: 0 };
    this.#last = group;
    group.open++;
    try {
      if (group.turn) await group.turn;
      return await call();
    } finally {
      if (--group.open === 0) group.onFinished?.();
    }
  }
}

async function after(group: Group): Promise<void> {
  await group.turn;
  if (group.open === 0) return;
  const { promise, resolve } = Promise.withResolvers<void>();
  const timer = setTimeout(resolve, MAX_WAIT_MS);
  group.onFinished = resolve;
  await promise;
  clearTimeout(timer);
}
