import { readFileSync, writeFileSync } from "node:fs";
import type { Figure, Suite } from "./suite.ts";

function row({ what, ours, peer, target, met }: Figure): string {
  const outcome = met === undefined ? "" : met ? ": met" : ": **missed**";
  return `| ${what} | ${ours} | ${peer ?? ""} | ${target ? target + outcome : ""} |`;
}

/** Replaces the suite's section of the figures page, or adds it. */
export function writeSection(page: string, name: string, suite: Suite, figures: readonly Figure[]): void {
  const command = `\`npm run bench -- ${name}\``;
  const table = ["| Measure | Tardygrada | Peer or floor | Target |", "| --- | --- | --- | --- |", ...figures.map(row)];
  const section = `${suite.title}\n\n${command}. ${suite.method}\n\n${table.join("\n")}\n`;
  const sections = readFileSync(page, "utf8").split("\n## ");
  const index = sections.findIndex((text, position) => position > 0 && text.includes(command));
  sections[index < 0 ? sections.length : index] = section;
  writeFileSync(page, sections.join("\n## "));
}
