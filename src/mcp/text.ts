/** The longest start of a text that fits in so many bytes of UTF-8. */
export function headOf(text: string, bytes: number): string {
  if (text.length * 3 <= bytes) return text;
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(bytes)).read);
}

/** The text, or its start and an ellipsis. */
export function shortened(text: string, bytes: number): string {
  return Buffer.byteLength(text) <= bytes ? text : `${headOf(text, bytes - 3)}…`;
}
