import { LIMITS } from "../verify/contract.ts";
import type { Span } from "../verify/english/tokens.ts";
import { unitNamed } from "../verify/english/units.ts";

/** What a cell or a labelled line says: that the `property` of `owner` is `value`. */
export interface Entry {
  readonly owner?: string;
  /** The owner is only the heading above. */
  readonly isTopic?: boolean;
  readonly property: string;
  readonly value: string;
}

export interface Cell extends Span {
  readonly row: number;
  readonly entry: Entry;
  /** The row's first cell is not enough to say what the value is of. */
  readonly partial: boolean;
  readonly timed: boolean;
}

const VALUE_COLUMN = /^(?:|values?|details?|figures?|amount|answer|data|information|specification)$/i;
const PROPERTY_COLUMN =
  /^(?:|item|field|key|metric|measure|property|attribute|parameter|term|fact|detail|setting|specification|spec|feature)s?$/i;
const TIME_COLUMN = /^(?:year|date|month|quarter|period|week|day|time|as of|version|scenario)$/i;
const PERIOD = /^(?:(?:Q[1-4]|H[12]|FY) ?)?\d{4}$|^Q[1-4]$/;
const EMPTY = /^(?:[-–—?]*|n\/?a|tb[acd]|unknown)$/i;

/** Moves a unit from "Weight (kg)" to the number. */
export function entryOf(owner: string | undefined, heading: string, value: string): Entry {
  const [, property, bracketed] = /^(.*\S) ?\(([^()]+)\)$/.exec(heading.slice(0, 200)) ?? [];
  if (!bracketed || !unitNamed(bracketed)) return { owner, property: heading, value };
  return { owner, property, value: /\d$/.test(value) && /^[-−\d]/.test(value) ? `${value} ${bracketed}` : value };
}

export function sentenceOf({ owner, property, value }: Entry): string {
  const name = property.replace(/^\p{Lu}(?=\p{Ll})/u, (first) => first.toLowerCase());
  const stated = value.replace(/\.$/, "");
  if (owner && / (?:by|in|on|at|to|into|through|of)$/.test(name))
    return `${owner} ${/^\S+s /.test(name) ? "" : "is "}${name} ${stated}.`;
  return `The ${name}${owner ? ` of ${owner}` : ""} is ${stated}.`;
}

/** The cells of each row that say something. `topic` is what the table's section is about. */
export function* cellsOf(headerText: string, rows: readonly string[], topic: string | undefined): Generator<Cell> {
  // A heading is repeated in each cell's sentence. One cut here still makes that too long to check.
  const header = headerText.split("\t").map((name) => name.slice(0, LIMITS.characters));
  const first = /^(?:#|no\.?|rank)$/i.test(header[0]) && header.length > 2 ? 1 : 0;
  const uses = new Map<string, number>();
  for (const row of rows) {
    const name = row.split("\t", 2)[first];
    uses.set(name, (uses.get(name) ?? 0) + 1);
  }
  const isTimed = header.length > 2 && header.some((name, column) => column > first && TIME_COLUMN.test(name));
  const listsProperties = PROPERTY_COLUMN.test(header[first]);
  const entryAt = (name: string, column: string, value: string): Entry => {
    if (VALUE_COLUMN.test(column) && header.length === 2) return { ...entryOf(topic, name, value), isTopic: true };
    return PERIOD.test(column) || (listsProperties && !/^item/i.test(header[first]) && header.length > 2)
      ? entryOf(column, name, value)
      : entryOf(name, column, value);
  };
  for (const [row, text] of rows.entries()) {
    const values = text.split("\t");
    const name = values[first];
    let end = -1;
    for (const [column, value] of values.entries()) {
      const start = end + 1;
      end = start + value.length;
      if (column <= first || name === "" || EMPTY.test(value)) continue;
      const timed = isTimed && !TIME_COLUMN.test(header[column]);
      const partial = timed || uses.get(name) !== 1;
      yield {
        row,
        start,
        end,
        entry: entryAt(name.slice(0, LIMITS.characters), header[column], value),
        partial,
        timed,
      };
    }
  }
}
