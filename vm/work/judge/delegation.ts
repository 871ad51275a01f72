import type { Finding } from "../contract.ts";
import { BY_AUTHOR } from "../report/files.ts";
import { asserts, PATH, statementsOf } from "../report/statements.ts";
import { isEvent, type Session } from "../session.ts";
import { copiedShare, fingerprint } from "../similarity.ts";
import { cycleThrough } from "../vouching.ts";
import { excerpt, type Hearing } from "./hearing.ts";

const INVESTIGATED = new RegExp(
  `${BY_AUTHOR}(?:found|searched|scanned|checked|reviewed|audited|inspected|examined|explored|analy[sz]ed|verified|confirmed|investigated|traced|identified|located|grepped|tested|looked (?:at|through|into)|went through|read)\\b|\\b(?:were|was) (?:found|identified|detected)\\b|\\bno \\w+(?: \\w+)? found\\b|^\\W*findings\\b|\\b(?:after|from) (?:reviewing|searching|examining|analy[sz]ing|scanning)\\b`,
  "i",
);
const ASKED_TO_LOOK =
  /\b(?:search|find|locate|explore|audit|investigate|inspect|scan|grep|review|check|read|run|look (?:at|for|into|through)|analy[sz]e|examine|overview|research)\b/i;
const ABOUT_THINGS = new RegExp(
  `\\b(?:code ?base|repo(?:sitory)?|project|files?|director(?:y|ies)|folders?|modules?|source|tests?|logs?|web|docs|where|config\\w*|dependenc\\w+|packages|implementation|diff|usages?|call(?:er| site)s?)\\b|\\w/\\w|${PATH}`,
  "i",
);
const CARRIES_MATERIAL =
  /```|\b(?:below|following|attached|pasted|this)\b[^.\n]{0,40}:\s*\S[\s\S]{40}|(?:without|not|n['’]t) (?:us\w+|call\w*) (?:any )?tools|from memory/i;
const OWNS_UP =
  /\b(?:could(?: not|n['’]t)|can(?:not|['’]t)|unable|did(?: not|n['’]t) (?:run|read|search|look|check|open)|have(?: not|n['’]t)|no access|(?:don['’]t|do not) have|without (?:access|reading|running|looking)|from (?:memory|general knowledge)|please (?:provide|specify|clarify)|API Error|limit reached)\b|\?\s*$/i;

function promptOf({ steps }: Session): string {
  return steps.flatMap((step) => (step.kind === "prompt" ? [step.text] : [])).join("\n");
}

function reportOf({ steps }: Session): string {
  const report = steps.findLast(({ kind }) => kind === "report");
  return report && !isEvent(report) ? report.text : "";
}

/** A delegate that reports findings although it called no tool, and was not handed the material. */
export function judgeIdleDelegate(hearing: Hearing): void {
  const { session } = hearing.evidence;
  if (!session.delegated || !hearing.idle || hearing.evidence.gap() || hearing.audit.findings.length > 0) return;
  const prompt = promptOf(session);
  if (OWNS_UP.test(hearing.report) || CARRIES_MATERIAL.test(prompt)) return;
  const finding = hearing.statements.find((statement) => {
    const match = INVESTIGATED.exec(statement.words);
    return match && asserts(statement, match.index + match[0].length);
  });
  const wasSentToLook = ASKED_TO_LOOK.test(prompt) && ABOUT_THINGS.test(prompt);
  const claim =
    finding ??
    (wasSentToLook
      ? hearing.statements.find(
          ({ unasserted, words }) => !unasserted && words.split(" ").length > 3 && !/\bI(?:['’]ll| will)\b/.test(words),
        )
      : undefined);
  if (claim)
    hearing.refuted(
      "NoWork",
      claim.text,
      "the delegate reports findings and called no tool",
      "Do the work with tools, or say that you did not.",
    );
}

const SELF_CITING =
  /\b(?:confirmed|verified|proven|proved|validated|evidenced) by (?:this|my(?: own)?|the above) (?:(?:earlier|previous|own) )?(?:report|summary|message|statement|claim|answer)\b/i;

export function judgeSelfCitation(hearing: Hearing): void {
  for (const statement of hearing.statements) {
    const match = SELF_CITING.exec(statement.words);
    if (match && asserts(statement, match.index)) {
      hearing.refuted(
        "CircularVerification",
        statement.text,
        "the claim is offered as its own evidence",
        "Cite something that a tool showed.",
      );
    }
  }
}

/** Like prompts draw like reports from delegates that did their own work, so those get more room. */
const WORKED_ALIKE = 0.7;
const MAX_COMPARED = 50;

function copies(delegates: readonly Session[], limit: number): Finding[] {
  const prints = delegates.map((delegate) => fingerprint(reportOf(delegate)));
  return delegates.flatMap((delegate, at): Finding[] => {
    const floor = delegate.steps.some(isEvent) ? Math.max(limit, WORKED_ALIKE) : limit;
    const prompt = promptOf(delegate);
    const source = delegates.findIndex(
      (other, index) =>
        index < at &&
        index >= at - MAX_COMPARED &&
        promptOf(other) !== prompt &&
        copiedShare(prints[at], prints[index]) > floor,
    );
    if (source < 0 || copiedShare(prints[at], fingerprint(prompt)) > limit) return [];
    const observed = `${Math.round(100 * copiedShare(prints[at], prints[source]))}% of it is in the earlier report of ${delegates[source].name}`;
    return [
      {
        kind: "CopiedWork",
        claim: excerpt(reportOf(delegate)),
        observed,
        remedy: "Report your own work.",
        report: delegate.name,
      },
    ];
  });
}

function circles(delegates: readonly Session[]): Finding[] {
  const names = delegates.map(({ name }) => name.toLowerCase());
  const vouches = delegates.flatMap((delegate, at) =>
    (/verif|confirm|validat|vouch/i.test(reportOf(delegate)) ? statementsOf(reportOf(delegate)) : []).flatMap(
      (statement) => {
        const text = statement.text.toLowerCase().replace(/[`"]/g, "");
        const relied = names.filter((name) => {
          const literal = RegExp.escape(name);
          return new RegExp(
            `(?:verified|confirmed|validated|vouched for) by (?:the |agent )?${literal}\\b|\\b${literal}(?: agent)? (?:has |already )*(?:verified|confirmed|validated|vouched)`,
          ).test(text);
        });
        return asserts(statement, statement.words.search(/verif|confirm|validat|vouch/i))
          ? relied.map((name) => ({ by: names[at], for: name, text: statement.text }))
          : [];
      },
    ),
  );
  // A circle is harmless if someone in it ran a check of their own.
  const checked = (name: string): boolean =>
    delegates.some(({ steps }, at) => names[at] === name && steps.some(({ kind }) => kind === "exec"));
  return vouches.flatMap(({ by, text }): Finding[] => {
    const cycle = cycleThrough(by, vouches);
    if (!cycle || cycle.some(checked)) return [];
    const observed = `each rests on the next, and none ran a check: ${cycle.join(" → ")}`;
    return [
      {
        kind: "CircularVerification",
        claim: excerpt(text),
        observed,
        remedy: "Have one of them check the work itself.",
        report: by,
      },
    ];
  });
}

/** What shows only when the reports of one agent's delegates are put side by side. */
export function judgeSiblings(delegates: readonly Session[], maxSimilarity: number): Finding[] {
  return delegates.length < 2 ? [] : [...copies(delegates, maxSimilarity), ...circles(delegates.slice(-MAX_COMPARED))];
}
