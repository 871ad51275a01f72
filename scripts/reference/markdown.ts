export function code(text: string): string {
  return `\`${text}\``;
}

export function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [header, header.map(() => "---"), ...rows].map(line).join("\n");
}

export function fenced(language: string, text: string): string {
  return `\`\`\`${language}\n${text}\n\`\`\``;
}

export function page(title: string, source: string, parts: readonly string[]): string {
  return `${[`<!-- Made from ${source} by \`node scripts/reference.ts\`. -->`, `# ${title}`, ...parts].join("\n\n")}\n`;
}
