import { CLOSERS, isComment, OPENERS, type Piece } from "./pieces.ts";

const INDENT = "    ";
const NO_SPACE_BEFORE: ReadonlySet<string> = new Set([")", "]", ",", ";", ":", "?", ".", "?.", ".."]);
const NO_SPACE_AFTER: ReadonlySet<string> = new Set(["(", "[", ".", "?.", "..", "!"]);
/** A line that starts with one of these, or follows one, goes on from the line above. */
const LINKS: ReadonlySet<string> = new Set([".", "?.", "..", "->", "=>", "=", "+=", "-=", "*=", "/=", "%=", ":", "|"]);
const HEADS: ReadonlySet<string> = new Set(["if", "while", "for", "match", "fn"]);

/** The inside of a bracket. */
interface Frame {
  readonly opener?: Piece;
  /** The depth of its closer. Its lines are one deeper. */
  readonly depth: number;
  /** Its lines are all continuations already, as its opener does not end a line. */
  readonly hangs?: boolean;
  /** The depth of the line that began the `if`, `fn` or the like whose block has yet to open. */
  head?: number;
}

function isSpaced(previous: Piece, piece: Piece, frame: Frame): boolean {
  if (isComment(previous) || isComment(piece)) return true;
  if (piece.role === "closing bar") return previous.role === "opening bar";
  if (NO_SPACE_BEFORE.has(piece.kind) || NO_SPACE_AFTER.has(previous.kind) || piece.role === "applied") return false;
  if (previous.role === "opening bar" || (previous.kind === "-" && previous.role !== "binary")) return false;
  if (piece.kind === "}") return previous.kind !== "{" && frame.opener?.role !== "map";
  if (previous.kind === "{") return previous.role !== "map";
  if (piece.kind !== "(") return true;
  return previous.kind === "name" ? previous.text === "remedy" : previous.text !== "@semantics";
}

function isLink(piece: Piece | undefined): boolean {
  return piece !== undefined && (piece.role === "binary" || (LINKS.has(piece.kind) && piece.role !== "opening bar"));
}

function continues(previousCode: Piece | undefined, code: Piece | undefined): boolean {
  if (!code || CLOSERS.has(code.kind)) return false;
  return isLink(previousCode) || isLink(code) || (code.text === "grounded_in" && previousCode?.kind === ")");
}

export function print(pieces: readonly Piece[]): string {
  const output: string[] = [];
  const frames: Frame[] = [{ depth: -1 }];
  let depth = 0;
  let previousCode: Piece | undefined;
  let nextCode = 0;
  for (const [index, piece] of pieces.entries()) {
    const frame = frames.at(-1) as Frame;
    // A comment stands as deep as the code that it is about.
    while (nextCode < index || isComment(pieces[nextCode])) nextCode++;
    if (piece.breaks > 0) {
      const goesOn = continues(previousCode, pieces[nextCode]);
      if (!goesOn) frame.head = undefined;
      depth = CLOSERS.has(piece.kind) ? frame.depth : frame.depth + (goesOn && !frame.hangs ? 2 : 1);
      output.push("\n".repeat(piece.breaks), INDENT.repeat(depth));
    } else if (index > 0 && isSpaced(pieces[index - 1], piece, frame)) output.push(" ");
    output.push(piece.text);

    if (HEADS.has(piece.kind)) frame.head = depth;
    else if (CLOSERS.has(piece.kind)) depth = (frames.pop() as Frame).depth;
    else if (piece.kind === "{" && piece.role !== "map") {
      frames.push({ opener: piece, depth: frame.head ?? depth });
      frame.head = undefined;
    } else if (OPENERS.has(piece.kind)) {
      const next = pieces[index + 1];
      frames.push({ opener: piece, depth, hangs: next.breaks === 0 && !isComment(next) });
    }
    if (!isComment(piece)) previousCode = piece;
  }
  return output.length > 0 ? `${output.join("")}\n` : "";
}
