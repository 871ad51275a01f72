import { Failure } from "../interpreter/failure.ts";
import type { Machine } from "../interpreter/machine.ts";
import { show } from "../interpreter/show.ts";
import { reserveText, tooManyItems } from "../interpreter/support.ts";
import { Items, MAX_ITEMS, type Meter, type Value } from "../interpreter/values.ts";

const SURROGATE = /[\ud800-\udfff]/;
const INT_TEXT = /^[+-]?\d+$/;
const FLOAT_TEXT = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** Loops index the same text again and again, so the last answer is kept. */
let last: { text: string; points: string[] | undefined } = { text: "", points: undefined };

/** The text's code points, or undefined if each is one UTF-16 unit and the text can be indexed as it is. */
function codePoints(meter: Meter, text: string): string[] | undefined {
  if (text.length < 32) return SURROGATE.test(text) ? [...text] : undefined;
  if (last.text !== text)
    last = { text, points: SURROGATE.test(scanned(meter, text)) ? pieces(meter, [...text]).items : undefined };
  return last.points;
}

function lengthOf(meter: Meter, text: string): number {
  return (codePoints(meter, text) ?? text).length;
}

function scanned(meter: Meter, text: string): string {
  meter.spend(text.length >> 3);
  return text;
}

/** Charges for text that was just made. */
export function made(meter: Meter, text: string): string {
  reserveText(meter, text.length);
  meter.spend(text.length >> 1);
  return text;
}

function pieces(meter: Meter, parts: string[]): Items<string> {
  if (parts.length > MAX_ITEMS) tooManyItems();
  meter.spend(parts.length * 8);
  meter.allocate(parts.length * 32);
  return new Items(parts);
}

function split(meter: Meter, text: string, separator: string | RegExp): string[] {
  if (separator === "" && text.length > MAX_ITEMS * 2) tooManyItems();
  return separator === ""
    ? [...text]
    : scanned(meter, text).split(separator, text.length < MAX_ITEMS ? undefined : MAX_ITEMS + 1);
}

function padding(meter: Meter, text: string, width: number, fill: string): string {
  const missing = width - lengthOf(meter, text);
  if (missing <= 0 || fill === "") return "";
  reserveText(meter, missing);
  const points = [...fill];
  return fill.repeat(Math.floor(missing / points.length)) + points.slice(0, missing % points.length).join("");
}

function showTyped({ image: { program } }: Machine, value: Value, type: number): string {
  return typeof value === "string" ? value : show(value, program.types[type], program.definitions);
}

function shownAndCharged(vm: Machine, value: Value, type: number): string {
  const { kind } = vm.image.program.types[type];
  return kind === "int" || kind === "float" ? `${value}` : made(vm, showTyped(vm, value, type));
}

export const TEXT = {
  $show: shownAndCharged,
  "number.to_str": shownAndCharged,
  "list.join"(vm: Machine, list: Items, separator: string, type: number): string {
    const isText = vm.image.program.types[type].kind === "str";
    const parts = isText ? (list.items as string[]) : list.items.map((item) => shownAndCharged(vm, item, type));
    let length = parts.length * separator.length;
    for (const part of parts) length += part.length;
    reserveText(vm, length);
    vm.spend(parts.length * 4);
    return parts.join(separator);
  },
  "str.len": lengthOf,
  "str.is_empty": (_: Meter, text: string): boolean => text === "",
  "str.contains": (vm: Meter, text: string, part: string): boolean => scanned(vm, text).includes(part),
  "str.starts_with": (vm: Meter, text: string, part: string): boolean => text.startsWith(scanned(vm, part)),
  "str.ends_with": (vm: Meter, text: string, part: string): boolean => text.endsWith(scanned(vm, part)),
  "str.index_of"(vm: Meter, text: string, part: string): number | null {
    const index = scanned(vm, text).indexOf(part);
    return index < 0 ? null : lengthOf(vm, text.slice(0, index));
  },
  "str.slice"(vm: Meter, text: string, start: number, end: number | null): string {
    const points = codePoints(vm, text);
    return points ? made(vm, points.slice(start, end ?? undefined).join("")) : text.slice(start, end ?? undefined);
  },
  "str.split": (vm: Meter, text: string, separator: string): Items => pieces(vm, split(vm, text, separator)),
  "str.chars": (vm: Meter, text: string): Items => pieces(vm, split(vm, text, "")),
  "str.words": (vm: Meter, text: string): Items => pieces(vm, split(vm, text, /\s+/).filter(Boolean)),
  "str.lines"(vm: Meter, text: string): Items {
    const lines = split(vm, text, /\r\n?|\n/);
    if (lines.at(-1) === "") lines.pop();
    return pieces(vm, lines);
  },
  "str.trim": (vm: Meter, text: string): string => scanned(vm, text).trim(),
  "str.to_upper": (vm: Meter, text: string): string => made(vm, text.toUpperCase()),
  "str.to_lower": (vm: Meter, text: string): string => made(vm, text.toLowerCase()),
  "str.replace"(vm: Meter, text: string, old: string, replacement: string): string {
    const parts = pieces(vm, split(vm, text, old)).items;
    reserveText(vm, text.length + (parts.length - 1) * (replacement.length - old.length));
    return parts.join(replacement);
  },
  "str.repeat"(vm: Meter, text: string, times: number): string {
    if (times < 0) throw new Failure("argument", `cannot repeat text ${times} times`, "Give zero or more.");
    reserveText(vm, text.length * times);
    return text && scanned(vm, text.repeat(times));
  },
  "str.pad_start": (vm: Meter, text: string, width: number, fill: string): string =>
    made(vm, padding(vm, text, width, fill) + text),
  "str.pad_end": (vm: Meter, text: string, width: number, fill: string): string =>
    made(vm, text + padding(vm, text, width, fill)),
  "str.to_int": (vm: Meter, text: string): number | null =>
    INT_TEXT.test(scanned(vm, text).trim()) && Number.isSafeInteger(Number(text)) ? Number(text) + 0 : null,
  "str.to_float": (vm: Meter, text: string): number | null =>
    FLOAT_TEXT.test(scanned(vm, text).trim()) && Number.isFinite(Number(text)) ? Number(text) : null,
};
