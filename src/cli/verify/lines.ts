import { messageOf, Refusal } from "../../../vm/refusal.ts";
import type { OfferedTriple, Verdict, VerifyRequest } from "../../../vm/verify/contract.ts";
import type { Options } from "../command.ts";
import type { Session } from "./session.ts";

export interface Line {
  readonly number: number;
  readonly text: string;
}

interface Failure {
  readonly id: string | number;
  readonly error: { readonly message: string };
}

export type Result = Verdict | Failure;

function tripleOf(given: unknown): OfferedTriple {
  const fields = Array.isArray(given) ? { subject: given[0], predicate: given[1], object: given[2] } : (given ?? {});
  const { subject, predicate, object, negated = false } = fields as Record<string, unknown>;
  const isValue = typeof object === "string" || typeof object === "number" || typeof object === "boolean";
  if (typeof subject === "string" && typeof predicate === "string" && isValue && typeof negated === "boolean")
    return { subject, predicate, object, negated };
  throw new Refusal('a triple is [subject, predicate, object] or {"subject", "predicate", "object"}');
}

function fieldsOf(text: string): Record<string, unknown> {
  if (!text.startsWith("{")) return { claim: text };
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Refusal(`not valid JSON: ${messageOf(error)}`);
  }
}

async function verifyLine({ number, text }: Line, session: Session, advise: boolean): Promise<Result> {
  let id: VerifyRequest["id"] = number;
  try {
    const { id: given, claim = "", triples = [] } = fieldsOf(text);
    if (typeof given === "string" || typeof given === "number") id = given;
    if (typeof claim !== "string" || !Array.isArray(triples))
      throw new Refusal('"claim" must be text, and "triples" a list');
    return await session.verify({ id, claim, triples: triples.map(tripleOf), advise });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { id, error: { message: `line ${number}: ${error.message}` } };
  }
}

/** The claims go to the reasoner together. A bad line gives a failure, and the rest go on. */
export function verifyLines(lines: readonly Line[], session: Session, options: Options): Promise<Result[]> {
  return Promise.all(lines.map((line) => verifyLine(line, session, options.explain === true)));
}
