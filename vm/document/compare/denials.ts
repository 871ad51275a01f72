import type { Dictionary } from "../../verify/english/dictionary.ts";
import { setOf } from "../../verify/english/tokens.ts";
import { bagOf, type Fact, headOf } from "./gaps.ts";
import { mark, type Term } from "./terms.ts";
import type { Clause } from "./verbs.ts";
import { OPPOSITES } from "./words.ts";

export const VAGUE = setOf("some many most few several other others another one certain various both either more such");

export function denialFacts(clause: Clause, dictionary: Dictionary): Fact[] {
  const { subject, tense, passive } = clause;
  let { negated, modal } = clause;
  const all = [...subject, ...clause.rest];
  if (all.some(({ word }) => VAGUE.has(word) || word === "not" || word === "or") || subject[0].value) return [];
  if (negated && all.some(({ word }) => /^(?:all|always|every|only|just|no)$/.test(word))) return [];
  const head = headOf(subject);
  if (modal === "may") {
    // Of anything but a person, "may" is a guess and not a permission.
    if (!head || !dictionary.entry(dictionary.analyse(head.word).nounLemma)?.person) return [];
    modal = "can";
  }
  const plain = (terms: readonly Term[], canDeny: boolean): Term[] =>
    terms.flatMap((term, at) => {
      const opposite = canDeny && at === 0 ? (OPPOSITES.get(term.word) ?? OPPOSITES.get(term.key)) : undefined;
      if (opposite === undefined && !(term.word === "no" && at === 0)) return term;
      negated = !negated;
      return opposite ? mark(opposite) : [];
    });
  const [who, said] = [plain(subject, false), plain(clause.verb === "be" ? clause.rest : [mark(clause.verb)], true)];
  const rest = clause.verb === "be" ? said : [...said, ...plain(clause.rest, false)];
  const by = passive ? rest.findIndex(({ word }) => word === "by") : -1;
  const hasAgent = by > 0 && rest[by + 1]?.key !== "default" && !rest[by + 1]?.value;
  const [agent, done] = hasAgent
    ? [bagOf(rest.slice(by + 1)), bagOf([...who, ...rest.slice(0, by)])]
    : [bagOf(who), bagOf(rest)];
  if (done.length === 0 || agent.length + done.length < 2) return [];
  const modals = modal === "must" && negated ? ["must", "can", ""] : [modal ?? ""];
  return modals.map((each) => ({
    kind: "denial",
    key: `${tense} ${each}|${agent.join(" ")}|${done.join(" ")}`,
    words: [...agent, ...done],
    text: negated ? "denied" : "stated",
    identity: String(negated),
    about: subject[0].word === "there" ? clause.rest : subject,
    clause,
  }));
}
