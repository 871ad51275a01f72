import { messageOf, Refusal } from "../../../vm/refusal.ts";
import { readText } from "../../host/input.ts";

/** Room for the largest entry, escaped and in base64. */
const FILE_LIMIT = 64 * 2 ** 20;

/** A JSON file, or its member `part` if it is a reply that wraps what is wanted. */
export async function readJson(path: string, part: string): Promise<unknown> {
  const text = await readText(path, FILE_LIMIT);
  try {
    const value = JSON.parse(text);
    return value?.[part] ?? value;
  } catch (error) {
    throw new Refusal(`${path === "-" ? "standard input" : path} is not JSON: ${messageOf(error)}`);
  }
}
