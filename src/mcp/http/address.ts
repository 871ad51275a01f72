import { isIP } from "node:net";
import { hostname } from "node:os";
import { Refusal } from "../../../vm/refusal.ts";

export interface Address {
  readonly host: string;
  readonly port: number;
}

/** `HOST:PORT`, or a port alone, which means loopback. */
export function parseAddress(text: string): Address {
  const [, bracketed, plain, port] = /^(?:(?:\[([\da-f:.]+)\]|([\w.-]*)):)?(\d{1,5})$/i.exec(text.trim()) ?? [];
  if (port === undefined || Number(port) > 65535) {
    throw new Refusal(`--http takes PORT or HOST:PORT, such as 8080, 0.0.0.0:8080 or [::1]:8080, not "${text}"`);
  }
  return { host: (bracketed || plain || "127.0.0.1").toLowerCase(), port: Number(port) };
}

export function isLoopback(host: string): boolean {
  return host === "localhost" || host === "::1" || (isIP(host) === 4 && host.startsWith("127."));
}

/** Stops web pages from reaching the server, whether from their own origin or by rebinding a DNS name to it. */
export class SiteCheck {
  readonly #names: Set<string>;
  readonly #origins: Set<string>;
  readonly #public: boolean;

  constructor(boundHost: string, hostNames: readonly string[], origins: readonly string[]) {
    this.#public = !isLoopback(boundHost);
    const given = hostNames.map((name) => hostOf(name) ?? refuse("--host-name", "tardy.example.com", name));
    this.#names = new Set([boundHost, ...given, ...(this.#public ? [hostname().toLowerCase()] : [])]);
    this.#origins = new Set(
      origins.map((origin) => originOf(origin) ?? refuse("--origin", "https://app.example.com", origin)),
    );
  }

  acceptsHost(header: string | undefined): boolean {
    const host = hostOf(header ?? "");
    // Rebinding needs a name, so a bare address is safe.
    return host !== undefined && (isLoopback(host) || this.#names.has(host) || (this.#public && isIP(host) > 0));
  }

  acceptsOrigin(origin: string, hostHeader: string | undefined): boolean {
    return this.#origins.has(origin) || origin === `http://${hostHeader}` || origin === `https://${hostHeader}`;
  }
}

function hostOf(authority: string): string | undefined {
  const match = /^(?:\[([\da-f:.]+)\]|([\w.-]+))(?::\d+)?$/.exec(authority.toLowerCase());
  return match ? (match[1] ?? match[2]) : undefined;
}

function originOf(url: string): string | undefined {
  const origin = URL.parse(url)?.origin;
  return origin === "null" ? undefined : origin;
}

function refuse(flag: string, example: string, given: string): never {
  throw new Refusal(`${flag} takes a value such as ${example}, not "${given}"`);
}
