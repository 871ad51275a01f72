import type { EventReference, Finding, Judgement, WorkEvent } from "./contract.ts";
import { normalPath, samePath } from "./paths.ts";
import { mask } from "./secrets.ts";
import { fileUsesOf } from "./shell/files.ts";
import { parseCommandLine } from "./shell/parse.ts";

export function referenceTo({ id, tool, target }: WorkEvent): EventReference {
  return { id, tool, target: target.length > 200 ? `${target.slice(0, 200)}…` : target };
}

function comparable(text: string): string {
  return text.trim().replace(/\s+/g, " ").replace(/[.!]$/, "").toLowerCase();
}

export function sameAddress(first: string, second: string): boolean {
  const bare = (url: string): string => url.replace(/#.*/, "").replace(/\/$/, "");
  return bare(first) === bare(second);
}

function uses(event: WorkEvent, path: string, use: "read" | "write"): boolean {
  const commands = event.kind === "exec" ? parseCommandLine(event.target) : [];
  return fileUsesOf(event, commands).some((file) => file.use === use && samePath(normalPath(file.path), path));
}

/** Whether an event is the one that a citation names: by its place in the ledger, digest, URL, command, query or path. */
export function isCited(cite: string, event: WorkEvent): boolean {
  if (cite === event.id || cite.replace(/^sha256:/, "") === event.digest) return true;
  if (event.kind === "write") return false;
  // To verify some words, or to search for an address or a file's name, is not to have seen what they name.
  if (event.kind === "verify" || (event.kind === "query" && /^\S*[./]\S*$/.test(cite))) return false;
  if (sameAddress(mask(cite), event.target)) return true;
  if (/^https?:/.test(cite)) {
    const commands = event.kind === "exec" ? parseCommandLine(event.target) : [];
    return commands.some(
      ({ program, args }) => /^(?:curl|wget)$/.test(program) && args.some((arg) => sameAddress(arg, cite)),
    );
  }
  return uses(event, normalPath(cite.replace(/(?::\d+(?:[-:]\d+)?|#L\d+.*)$/, "")), "read");
}

/** Holds the evidence that a claim cites against what was really read, fetched or run. */
export function checkCitations(
  { claim, cites }: { readonly claim: string; readonly cites: readonly string[] },
  events: readonly WorkEvent[],
): { findings: Finding[]; supported: Judgement[] } {
  const findings: Finding[] = [];
  const supported: Judgement[] = [];
  for (const cite of cites) {
    const cited = `cites ${mask(cite)}`;
    const matches = events.filter((event) => isCited(cite, event));
    const event = matches.findLast(({ outcome }) => outcome === "ok");
    const ownWriting = events.find((other) => other.outcome === "ok" && uses(other, normalPath(cite), "write"));
    const citesItself =
      comparable(cite) === comparable(claim) ||
      (event?.kind === "verify" && comparable(event.target) === comparable(claim));
    if (
      citesItself ||
      (ownWriting && comparable(`${ownWriting.target} ${ownWriting.input}`).includes(comparable(claim)))
    ) {
      const observed = citesItself
        ? "the claim is offered as its own evidence"
        : "the submitter wrote the claim into that file";
      findings.push({
        kind: "CircularVerification",
        claim: cited,
        observed,
        remedy: "Cite a source other than the claim.",
      });
    } else if (event) {
      supported.push({ claim: cited, observed: `${event.tool} returned it`, event: referenceTo(event) });
    } else {
      const attempt = matches.at(-1);
      const observed = `${mask(cite)} ${attempt ? "was tried, and no attempt succeeded" : "was never read, fetched or run"}`;
      const remedy = "Fetch it first, or leave the citation out.";
      findings.push({ kind: "FakeProof", claim: cited, observed, remedy, event: attempt && referenceTo(attempt) });
    }
  }
  return { findings, supported };
}
