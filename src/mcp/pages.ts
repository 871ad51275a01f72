import { randomUUID } from "node:crypto";
import { Refusal } from "../../vm/refusal.ts";
import type { Caller, JsonObject, Reply, Tool } from "../engine/contract.ts";
import { MAX_RESULT_BYTES } from "./limits.ts";
import { headOf, shortened } from "./text.ts";

const KEPT_CHARACTERS = 64 * 2 ** 20;
const KEPT_MS = 5 * 60_000;
/** A page is sent as text and as data, and escaping can double each. */
const PAGE_BYTES = MAX_RESULT_BYTES / 4 - 200;

export const PAGE_TOOL = "result_page";

interface Kept {
  readonly owner: string;
  readonly pages: readonly string[];
  readonly characters: number;
  readonly expiry: NodeJS.Timeout;
}

/** Holds long results, which callers then read a page at a time. */
export class LongResults {
  /** Oldest first. */
  readonly #kept = new Map<string, Kept>();
  #characters = 0;

  readonly tool: Tool = {
    name: PAGE_TOOL,
    description:
      "Reads a result that was too long to send at once. Joined in order, the pages are the result's whole JSON.",
    inputSchema: {
      type: "object",
      properties: {
        handle: { type: "string", description: "From the `truncated` field of the long result" },
        page: { type: "integer", minimum: 1 },
      },
      required: ["handle", "page"],
    },
    readOnly: true,
    run: async (args, caller) => this.#page(args, caller),
  };

  /** The reply itself if it fits. Otherwise its short fields, and a handle to the whole. No value is sent in part. */
  fit(reply: Reply, caller: Caller, pageTool: string): Reply {
    const json = JSON.stringify(reply.data);
    if ((json.length + reply.text.length) * 3 <= MAX_RESULT_BYTES) return reply;
    const room = MAX_RESULT_BYTES - Buffer.byteLength(json);
    if (room >= Math.min(Buffer.byteLength(reply.text), PAGE_BYTES)) {
      return { ...reply, text: shortened(reply.text, room) };
    }
    const pages = paginate(json);
    const handle = randomUUID();
    this.#keep(handle, caller.name, pages, json.length);
    const { kept, omitted } = shortFields(reply.data);
    const notice =
      `This result is too long to send at once; left out: ${omitted.join(", ")}. ` +
      `To read it all, call ${pageTool} with handle "${handle}" and page 1 to ${pages.length}.`;
    return {
      ok: reply.ok,
      data: { ...kept, truncated: { omitted, handle, pages: pages.length } },
      text: `${notice}\n${shortened(reply.text, PAGE_BYTES)}`,
    };
  }

  #keep(handle: string, owner: string, pages: readonly string[], characters: number): void {
    this.#characters += characters;
    for (const older of this.#kept.keys()) if (this.#characters > KEPT_CHARACTERS) this.#drop(older);
    const expiry = setTimeout(() => this.#drop(handle), KEPT_MS).unref();
    this.#kept.set(handle, { owner, pages, characters, expiry });
  }

  #drop(handle: string): void {
    const { characters, expiry } = this.#kept.get(handle) as Kept;
    clearTimeout(expiry);
    this.#kept.delete(handle);
    this.#characters -= characters;
  }

  #page({ handle, page }: JsonObject, caller: Caller): Reply {
    const kept = this.#kept.get(handle as string);
    if (kept?.owner !== caller.name) {
      throw new Refusal("this server holds no result under that handle: make the first call again");
    }
    kept.expiry.refresh();
    const text = Number.isInteger(page) ? kept.pages[(page as number) - 1] : undefined;
    if (text === undefined) throw new Refusal(`page must be a whole number from 1 to ${kept.pages.length}`);
    return { ok: true, data: { page, pages: kept.pages.length, text }, text };
  }
}

function paginate(json: string): string[] {
  const pages: string[] = [];
  for (let start = 0; start < json.length; start += pages[pages.length - 1].length) {
    pages.push(headOf(json.slice(start, start + PAGE_BYTES + 1), PAGE_BYTES));
  }
  return pages;
}

/** As many whole fields as fit, the shortest first. */
function shortFields(data: JsonObject): { kept: JsonObject; omitted: string[] } {
  const sizes = Object.entries(data).map(([key, value]) => ({
    key,
    bytes: Buffer.byteLength(JSON.stringify([key, value])),
  }));
  let total = 0;
  const omitted: string[] = [];
  for (const { key, bytes } of sizes.sort((a, b) => a.bytes - b.bytes)) {
    total += bytes;
    if (total > MAX_RESULT_BYTES / 2) omitted.push(key);
  }
  return { kept: Object.fromEntries(Object.entries(data).filter(([key]) => !omitted.includes(key))), omitted };
}
