import { Refusal } from "../../../vm/refusal.ts";
import { openEngine } from "../../engine/open.ts";
import type { Handler } from "../command.ts";
import { launchOf } from "../launch.ts";
import { serveEngine } from "./engine.ts";

export const serve: Handler = async ([program], options) => {
  if (program === "-" && options.http === undefined) {
    throw new Refusal("standard input carries the client's messages, so the program must be a file");
  }
  return serveEngine(await openEngine({ ...launchOf(program, options), lasting: true }), options);
};
