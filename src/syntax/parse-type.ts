import type { TypeNode } from "./ast.ts";
import type { Cursor } from "./cursor.ts";

export function parseType(cursor: Cursor): TypeNode {
  const level = cursor.enter();
  const { start } = cursor.token;
  let type: TypeNode;
  if (cursor.take("[")) {
    const of = parseType(cursor);
    type = { kind: "list", of, start, end: cursor.expect("]").end };
  } else if (cursor.take("{")) {
    const key = parseType(cursor);
    cursor.expect(":", "a map's type is written `{str: int}`");
    const of = parseType(cursor);
    type = { kind: "map", key, of, start, end: cursor.expect("}").end };
  } else {
    type = { kind: "name", path: cursor.path("a type"), start, end: cursor.lastEnd };
    if (cursor.continues && (cursor.is("<") || cursor.is("["))) {
      cursor.abandon("E005", cursor.token, "types take no parameters", {
        hint: "write a list as `[T]`, a map as `{str: T}` and an optional as `T?`",
      });
    }
  }
  if (cursor.take("?")) type = { kind: "optional", of: type, start, end: cursor.lastEnd };
  cursor.leave(level);
  return type;
}
