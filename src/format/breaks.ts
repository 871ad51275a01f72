import { CLOSERS, isComment, OPENERS, type Piece } from "./pieces.ts";

/** At the start of a line, these would go on from the line above but for a semicolon. */
const CLAUSE_WORDS: readonly string[] = ["grounded_in", "consensus"];

function withoutIdleSemicolons(pieces: readonly Piece[]): Piece[] {
  const kept: Piece[] = [];
  let next: Piece | undefined;
  let endsLine = true;
  for (let index = pieces.length - 1; index >= 0; index--) {
    const piece = pieces[index];
    const isIdle = (endsLine || next?.kind === "}") && !CLAUSE_WORDS.includes(next?.text ?? "");
    if (piece.kind === ";" && isIdle && piece.breaks === 0 && index > 0 && !isComment(pieces[index - 1])) continue;
    kept.push(piece);
    endsLine = piece.breaks > 0 || (isComment(piece) && endsLine);
    if (!isComment(piece)) next = piece;
  }
  return kept.reverse();
}

function joinsLineAbove(piece: Piece, previous: Piece): boolean {
  if (isComment(previous)) return false;
  if (CLOSERS.has(piece.kind)) return OPENERS.has(previous.kind);
  if (piece.kind === "else" || piece.kind === "catch") return previous.kind === "}" && previous.breaks > 0;
  return piece.kind === "{" && piece.role !== "map";
}

/**
 * Line breaks are the writer's, since they end statements. Only those next to brackets are tidied: braces whose
 * content spans lines stand apart from it, and so does the closer of a bracket that ends its line.
 */
export function tidyBreaks(given: readonly Piece[]): Piece[] {
  const pieces = withoutIdleSemicolons(given);
  const open: { index: number; breaksBefore: number }[] = [];
  let breaks = 0;
  for (const [index, piece] of pieces.entries()) {
    const previous = pieces[index - 1];
    if (!previous || joinsLineAbove(piece, previous)) piece.breaks = 0;
    else if (OPENERS.has(previous.kind) || CLOSERS.has(piece.kind)) piece.breaks = Math.min(1, piece.breaks);
    breaks += piece.breaks;
    if (OPENERS.has(piece.kind)) open.push({ index, breaksBefore: breaks });
    const opener = CLOSERS.has(piece.kind) ? open.pop() : undefined;
    if (!opener || opener.breaksBefore === breaks) continue;
    let first = opener.index + 1;
    while (isComment(pieces[first]) && pieces[first].breaks === 0) first++;
    if (piece.kind === "}") pieces[first].breaks ||= 1;
    if (pieces[first].breaks > 0) piece.breaks = 1;
  }
  return pieces;
}
