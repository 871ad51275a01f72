import { hash } from "node:crypto";
import { Refusal } from "../../../vm/refusal.ts";

/** Off loopback, anyone can guess at a token. */
export const MIN_PUBLIC_TOKEN_LENGTH = 16;
const TOKEN_LINE = /^("?)([^\s"=:,;]+)\1(?:\s*[=:,;]\s*|\s+)("?)((?!=)[!#-~]+)\3$/;
const HEADER_LINE = /^\W*(name|user|caller)\W+token\W*$/i;

export interface NamedToken {
  readonly name: string;
  readonly token: string;
}

/** One `name token` a line. No message shows a line, as it may hold a secret. */
export function parseTokenFile(text: string, file: string): NamedToken[] {
  const tokens = text.split(/\r\n|\r|\n/).flatMap((raw, index) => {
    const line = raw.trim();
    if (/^(#|[\s,;]*$)/.test(line) || HEADER_LINE.test(line)) return [];
    const match = TOKEN_LINE.exec(line);
    if (!match) throw new Refusal(`${file}:${index + 1}: expected a name and a token, with no space inside either`);
    return [{ name: match[2], token: match[4] }];
  });
  if (tokens.length === 0) throw new Refusal(`${file} holds no token: write one "name token" a line`);
  return tokens;
}

/** Says whose token a request bears. */
export class Tokens {
  // Keyed by digest, so the time that a look-up takes tells nothing about a token.
  readonly #names = new Map<string, string>();

  constructor(tokens: readonly NamedToken[], minLength: number) {
    for (const { name, token } of tokens) {
      if (!/^[!-~]+$/.test(token)) throw new Refusal(`the token of "${name}" must be printable ASCII with no spaces`);
      if (token.length < minLength) {
        throw new Refusal(
          `the token of "${name}" is too short for a server off loopback: use at least ${minLength} characters, ` +
            'as from "openssl rand -hex 24"',
        );
      }
      const digest = hash("sha256", token);
      const other = this.#names.get(digest) ?? name;
      if (other !== name) throw new Refusal(`"${other}" and "${name}" have the same token, so could not be told apart`);
      this.#names.set(digest, name);
    }
  }

  nameOf(authorization: string | undefined): string | undefined {
    const token = /^Bearer +(\S+)$/i.exec(authorization ?? "")?.[1];
    return token === undefined ? undefined : this.#names.get(hash("sha256", token));
  }
}
