/** How far a long request has come. */
export interface Progress {
  readonly stage: string;
  readonly done: number;
  /** Zero when the end is not known. */
  readonly total: number;
}

/** The Rust process that holds graphs and vectors. It starts on the first request, and again after it dies. */
export interface Sidecar {
  /** Rejects with a `Refusal`: exit code 2 for bad input, 3 if the process died twice over this request. */
  request<Result>(method: string, params: object, onProgress?: (progress: Progress) => void): Promise<Result>;
  /** Counts starts. What was kept in the process is gone when this changes. */
  readonly generation: number;
  close(): void;
}
