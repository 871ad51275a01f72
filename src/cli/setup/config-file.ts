import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { applyEdits, type FormattingOptions, modify } from "jsonc-parser";
import writeFileAtomic from "write-file-atomic";
import { messageOf, Refusal } from "../../../vm/refusal.ts";
import type { JsonObject } from "../../engine/contract.ts";

const BOM = "\ufeff";
const BACKUP_MARK = ".before-tardygrada-";

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Another program's JSON settings. Edits keep the rest of the text, and reach the disk only by `save`. */
export class ConfigFile {
  readonly path: string;
  readonly #original: string | undefined;
  #text: string | undefined;
  #json: JsonObject;

  constructor(path: string) {
    this.path = path;
    try {
      this.#original = this.#text = fs.existsSync(path) ? readUtf8(path) : undefined;
      this.#json = parse(this.#text);
    } catch (error) {
      throw this.refusal(messageOf(error));
    }
  }

  get exists(): boolean {
    return this.#original !== undefined;
  }

  get changed(): boolean {
    return this.#text !== this.#original;
  }

  refusal(cause: string): Refusal {
    return new Refusal(`cannot use ${this.path}, so it is left as it is: ${cause}`);
  }

  /** The object under a top-level key, empty if there is none. */
  section(key: string): JsonObject {
    const section = this.#json[key] ?? {};
    if (!isObject(section)) throw this.refusal(`"${key}" is not an object`);
    return section;
  }

  get(key: string, name: string): unknown {
    const section = this.section(key);
    return Object.hasOwn(section, name) ? section[name] : undefined;
  }

  /** Sets `key.name`, or removes it for undefined, along with a section that this leaves empty. */
  set(key: string, name: string, value: unknown): void {
    if (isDeepStrictEqual(this.get(key, name), value)) return;
    const others = Object.keys(this.section(key)).filter((other) => other !== name);
    if (others.length > 0) this.#edit([key, name], value);
    else this.#edit([key], value === undefined ? undefined : { [name]: value });
    if (!isDeepStrictEqual(this.get(key, name), value)) throw this.refusal(`"${key}" or "${name}" is written twice`);
  }

  /** After an undo: goes back to the very bytes of a backup with the same settings, or to no file at all. */
  restoreLayout(): void {
    if (!this.changed) return;
    const same = this.#backups().find((text) => isDeepStrictEqual(settingsOf(parse(text)), settingsOf(this.#json)));
    if (same !== undefined) this.#text = same;
    else if (Object.keys(this.#json).length === 0 && !fs.lstatSync(this.path).isSymbolicLink()) this.#text = undefined;
  }

  /** Returns the path of the backup, if there was a file to back up. */
  save(): string | undefined {
    fs.mkdirSync(dirname(this.path), { recursive: true });
    let backup: string | undefined;
    if (this.#original !== undefined) {
      fs.accessSync(this.path, fs.constants.W_OK);
      if (readUtf8(this.path) !== this.#original) throw this.refusal("another program has just changed it; try again");
      backup = `${this.path}${BACKUP_MARK}${new Date().toISOString().replace(/[-:.]/g, "")}`;
      fs.writeFileSync(backup, this.#original, { mode: 0o600, flag: "wx" });
    }
    if (this.#text === undefined) fs.rmSync(this.path);
    else writeFileAtomic.sync(this.path, this.#text, this.exists ? {} : { mode: 0o600 });
    return backup;
  }

  #edit(path: string[], value: unknown): void {
    const bom = this.#text?.startsWith(BOM) ? BOM : "";
    const text = this.#text?.trim() ? this.#text.slice(bom.length) : "{}\n";
    this.#text = bom + applyEdits(text, modify(text, path, value, { formattingOptions: formattingOf(text) }));
    this.#json = parse(this.#text);
  }

  /** Newest first. */
  #backups(): string[] {
    const folder = dirname(this.path);
    const names = fs.readdirSync(folder).filter((name) => name.startsWith(basename(this.path) + BACKUP_MARK));
    return names
      .sort()
      .reverse()
      .map((name) => readUtf8(join(folder, name)));
  }
}

function readUtf8(path: string): string {
  return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(fs.readFileSync(path));
}

function parse(text: string | undefined): JsonObject {
  const json: unknown = JSON.parse(text?.trim() || "{}");
  if (!isObject(json)) throw new Error("it does not hold a JSON object");
  return json;
}

/** An empty section says the same as none. */
function settingsOf(json: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(json).filter(([, value]) => !isDeepStrictEqual(value, {})));
}

function formattingOf(text: string): FormattingOptions {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  return { insertSpaces: indent[0] === " ", tabSize: indent[0] === " " ? indent.length : 4 };
}
