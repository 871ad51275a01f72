/** Users' text, for XML or HTML, which cannot hold most control characters even when they are escaped. */
export function escaped(text: string): string {
  return text
    .toWellFormed()
    .replace(/(?![\t\n])[\p{Cc}\ufffe\uffff]/gu, "\ufffd")
    .replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export type Attributes = Readonly<Record<string, string | number | undefined>>;

/** `content` is markup already. Attributes are text. */
export function element(tag: string, attributes: Attributes, ...content: string[]): string {
  const listed = Object.entries(attributes).map(([name, value]) =>
    value === undefined ? "" : ` ${name}="${escaped(String(value)).replaceAll("\n", "&#10;")}"`,
  );
  return `<${tag}${listed.join("")}>${content.join("")}</${tag}>`;
}
