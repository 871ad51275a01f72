import type { Sense } from "../notation.ts";

/** The words of a date's phrase count in any order, so each is written bare and stands for "H did so in V". */
export function dated(words: string): string {
  return words.replace(/\S+/g, "<$&:in,on");
}

export function event(same: string, given = "", implied = "", rest: Omit<Sense, "same"> = {}): Sense {
  return {
    ...rest,
    along: `date year occur happen undergo ${rest.along ?? ""}`,
    same: dated(same),
    given: dated(given),
    implied: dated(implied),
  };
}

export const START = "start begin commence";
export const END = "end finish stop cease";
