/** Offsets into the one range that all of a program's files share. The end is excluded. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface SourceFile {
  readonly name: string;
  readonly text: string;
  /** The offset of its first character. */
  readonly base: number;
}

export const SOURCE_LIMITS = {
  characters: 16 * 2 ** 20,
  tokens: 4_000_000,
  /** Of brackets, blocks, types and chained operators together. */
  nesting: 500,
  errors: 100,
} as const;

export function lineStartsOf({ text, base }: SourceFile): number[] {
  const starts = [base];
  for (const { index, 0: ending } of text.matchAll(/\r\n?|\n/g)) starts.push(base + index + ending.length);
  return starts;
}
