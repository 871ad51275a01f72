/** Joiners and the soft hyphen are left, as some scripts are spelt with them. */
const UNSEEN = /(?!\u200c|\u200d|\u00ad)[\p{Cc}\p{Cf}\u2028\u2029]/gu;
const SHORT: Readonly<Record<string, string>> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

function escaped(mark: string): string {
  return SHORT[mark] ?? mark.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Users' text as one line that cannot steer a terminal or hide anything: such characters are shown as JSON's escapes. */
export function printable(text: string): string {
  return text.replace(UNSEEN, escaped);
}
