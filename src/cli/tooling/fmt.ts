import writeWhole from "write-file-atomic";
import { messageOf, Refusal } from "../../../vm/refusal.ts";
import { MAX_BYTECODE_BYTES } from "../../bytecode/file.ts";
import { format } from "../../format/format.ts";
import { decodeText, readBytes } from "../../host/input.ts";
import { type Report, renderDiagnostics, reportsOf } from "../../syntax/render.ts";
import { EXIT, type Handler } from "../command.ts";
import { sourcePaths } from "./sources.ts";

export const fmt: Handler = async (operands, { check, json }) => {
  const changed: string[] = [];
  const diagnostics: Report[] = [];
  let piped: string | undefined;
  for (const path of sourcePaths(operands)) {
    const name = path === "-" ? "<stdin>" : path;
    const bytes = await readBytes(path, MAX_BYTECODE_BYTES);
    const file = { name, text: decodeText(bytes, name), base: 0 };
    const formatted = format(file);
    if (typeof formatted !== "string") {
      diagnostics.push(...reportsOf(formatted, [file]));
      if (!json) console.error(`${renderDiagnostics(formatted, [file])}\n\n${name} was left as it is`);
      continue;
    }
    const differs = !bytes.equals(Buffer.from(formatted));
    if (differs) changed.push(name);
    if (path === "-" && !check) piped = formatted;
    else if (differs) {
      if (!check) {
        await writeWhole(path, formatted).catch((error: unknown) => {
          throw new Refusal(`cannot write ${path}: ${messageOf(error)}`);
        });
      }
      if (!json) console.log(check ? `${name} is not formatted` : `formatted ${name}`);
    }
  }
  const ok = diagnostics.length === 0 && !(check && changed.length > 0);
  if (json) console.log(JSON.stringify({ ok, changed, diagnostics, text: piped }));
  else if (piped) process.stdout.write(piped);
  return ok ? EXIT.yes : EXIT.no;
};
