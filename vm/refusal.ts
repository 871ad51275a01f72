/** A fault that is not ours, such as bad input or a limit. Its message names the cause and is shown with no stack. */
export class Refusal extends Error {
  /** 2 is "could not run"; 1 is a plain "no", such as tampering; 3 is "out of time". */
  readonly exitCode: 1 | 2 | 3;

  constructor(message: string, exitCode: 1 | 2 | 3 = 2) {
    super(message);
    this.exitCode = exitCode;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
