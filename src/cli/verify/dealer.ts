/** Does one job at a time. */
export type Hand<Job, Result> = (job: Job) => Promise<Result>;

/** Deals jobs to whichever hand is free, and gives back their results in the order of the jobs. */
export class Dealer<Job, Result> {
  readonly #jobs: Iterator<Job>;
  readonly #maxUnread: number;
  readonly #free: Hand<Job, Result>[] = [];
  readonly #unread: Promise<Result>[] = [];
  #stopped = false;

  /** With `maxUnread` jobs dealt whose results have not been taken, the hands wait. */
  constructor(jobs: Iterable<Job>, maxUnread: number) {
    this.#jobs = jobs[Symbol.iterator]();
    this.#maxUnread = maxUnread;
  }

  /** A hand may join at any time. */
  add(hand: Hand<Job, Result>): void {
    this.#free.push(hand);
    this.#deal();
  }

  /** Add a hand first. A job that fails throws here, in its turn. */
  async *results(): AsyncGenerator<Result> {
    try {
      while (this.#unread.length > 0) {
        yield await this.#unread[0];
        this.#unread.shift();
        this.#deal();
      }
    } finally {
      this.#stopped = true;
    }
  }

  #deal(): void {
    while (!this.#stopped && this.#free.length > 0 && this.#unread.length < this.#maxUnread) {
      const next = this.#jobs.next();
      if (next.done) return;
      const hand = this.#free.shift() as Hand<Job, Result>;
      const result = hand(next.value);
      this.#unread.push(result);
      result.then(
        () => this.add(hand),
        () => {},
      );
    }
  }
}
