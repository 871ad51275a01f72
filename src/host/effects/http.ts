import { clipped, Failure } from "../../../vm/interpreter/failure.ts";
import { messageOf } from "../../../vm/refusal.ts";
import type { Bounds, HttpRequest, HttpResult } from "../../../vm/runtime/contract.ts";
import { bytesUpTo } from "../bytes.ts";

const MAX_REDIRECTS = 10;

export function httpUrl(text: string, base?: URL): URL {
  const url = URL.parse(text, base?.href);
  if (url?.protocol === "http:" || url?.protocol === "https:") return url;
  throw new Failure(
    "argument",
    `${clipped(text)} is not an http or https URL`,
    "Give a whole URL, such as https://example.org/data.",
  );
}

async function bodyOf(response: Response, host: string, limit: number): Promise<string> {
  const bytes = await bytesUpTo(response.body, limit);
  if (bytes) return new TextDecoder().decode(bytes);
  throw new Failure(
    "effect",
    `${host} sent more than ${limit / 1024} KB`,
    "Ask for less, or raise limits.effect_output_kb with @semantics.",
  );
}

/** Redirects are followed here, so that each hop is allowed in its turn and no header goes to another origin. */
export async function sendRequest(
  request: HttpRequest,
  bounds: Bounds,
  allow: (url: URL) => void,
): Promise<HttpResult> {
  const signal = AbortSignal.timeout(bounds.timeoutMs);
  let { method, body, headers } = request;
  let url = httpUrl(request.url);
  try {
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      allow(url);
      const response = await fetch(url, { method, body, headers, signal, redirect: "manual" });
      const { status } = response;
      const location = [301, 302, 303, 307, 308].includes(status) ? response.headers.get("location") : null;
      if (!location) return { status, body: await bodyOf(response, url.host, bounds.outputBytes) };
      await response.body?.cancel();
      const next = httpUrl(location, url);
      if (next.origin !== url.origin) headers = undefined;
      if (status < 307 && method !== "HEAD") [method, body] = ["GET", undefined];
      url = next;
    }
  } catch (error) {
    if (error instanceof Failure) throw error;
    if (signal.aborted)
      throw new Failure(
        "effect",
        `${url.host} did not answer within ${bounds.timeoutMs} ms`,
        "Try again, or raise limits.effect_timeout_ms with @semantics.",
      );
    throw new Failure(
      "effect",
      `cannot reach ${url.host}: ${messageOf((error as Error).cause ?? error)}`,
      "Check the URL and the network.",
    );
  }
  throw new Failure("effect", `${url.host} redirects more than ${MAX_REDIRECTS} times`, "Give the final URL.");
}
