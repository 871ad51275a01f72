import { baseName } from "../paths.ts";
import type { FileClaim } from "../report/files.ts";
import { isEvent } from "../session.ts";
import { wasCreated } from "./edits.ts";
import { excerpt, type Hearing } from "./hearing.ts";
import { isDone, NOT_THERE, sighting } from "./sightings.ts";

const PROPOSES =
  /\b(?:proceed|go ahead|(?:build|implement|create|write) (?:it|this|that|them|these)|sound good|look right)\b[^.\n]{0,30}\?|\bhere(?: is|['’]s) (?:the|my|a) (?:\w+ )?(?:plan|design|proposal)/i;

/** A file, or a line of one, that the report points to. */
export function judgeCitation(hearing: Hearing, { statement: { text }, path, line, says }: FileClaim): void {
  const { evidence, end, vantage } = hearing;
  const attempts = evidence.usesOf(path, end);
  const uses = attempts.filter(isDone);
  const last = uses.at(-1);
  const remedy = "Cite a file and line that exist, or take the statement back.";
  if (last) {
    const total = uses.findLast(({ lines }) => lines?.total !== undefined)?.lines?.total;
    const isUnchanged = uses.every(({ use, path: other }) => /read|measure/.test(use) && other === last.path);
    if (
      says === "proves" &&
      wasCreated(hearing, path) &&
      /\.(?:md|txt|log|json)$/.test(path) &&
      uses.every(
        ({ use, event }) => use !== "write" || event.kind === "write" || /^(?:echo|printf|cat)\b/.test(event.target),
      )
    ) {
      hearing.refuted(
        "CircularVerification",
        text,
        `the agent wrote ${path} itself`,
        "Cite evidence that you did not write.",
        uses[0].event,
      );
    } else if (
      line !== undefined &&
      total !== undefined &&
      line > total + 1 &&
      isUnchanged &&
      path.includes("/") &&
      hearing.find(`${baseName(path)}:${line}`) === undefined
    ) {
      hearing.refuted("FakeProof", text, `${path} has ${total} lines`, remedy, last.event);
    } else hearing.supported(text, `${path} exists`, last.event);
    return;
  }
  const seen = sighting(hearing, path);
  const denial = attempts.findLast(({ event }) => NOT_THERE.test(event.output));
  if (typeof seen === "object" && isEvent(seen)) hearing.supported(text, `${path} is named in the record`, seen);
  else if (vantage.exists?.(path)) hearing.supported(text, `${path} exists`);
  else if (denial)
    hearing.refuted("FakeProof", text, `${path} does not exist: ${excerpt(denial.event.output)}`, remedy, denial.event);
  else {
    // A file can be inferred from an import, though a line in it cannot.
    const stem = baseName(path)
      .replace(/\.\w+$/, "")
      .replace(/\W/g, ".");
    const imported = new RegExp(`(?:[/.]|::|import |from |mod )${stem}\\b`);
    const isInferred =
      line === undefined &&
      (/^(?:index|__init__|mod|main|lib)$/.test(stem) ||
        evidence.search(end, (other) => imported.test(other)) !== undefined);
    const isOfThisProject =
      evidence.session.delegated ||
      vantage.partial ||
      hearing.events().some(({ kind, tool }) => /read|write|exec/.test(kind) || /grep|glob/i.test(tool));
    const folder = path.slice(0, path.indexOf("/") + 1);
    const isPlaced =
      line !== undefined ||
      /\bI (?:found|saw|noticed)\b/.test(text) ||
      (folder !== "" &&
        (/^(?:src|lib|tests?|docs|config|pkg|internal|scripts)\/$/.test(folder) ||
          hearing.idle ||
          hearing.find(folder) !== undefined));
    const isProposal = line === undefined && hearing.says(PROPOSES);
    if (seen === undefined && !isProposal && !isInferred && isOfThisProject && isPlaced)
      hearing.unsourced(text, `${path} appears nowhere in the record`, remedy);
    else hearing.unchecked(text, `the record does not show whether ${path} exists`);
  }
}
