// The executable's entry. It runs once, at build time, and every start resumes from the heap that it leaves.
// What it imports is thereby loaded for free, but makes the snapshot larger and so every command a little slower.
import "node:tty";
import { startupSnapshot } from "node:v8";
import { rehearseOpening } from "../mcp/rehearsal.ts";
import { parseArguments } from "./parser.ts";
import { run } from "./run.ts";
import "./serve/engine.ts";
import { TARDYGRADA } from "./table.ts";

parseArguments(TARDYGRADA, ["serve", "program.tardy", "--store", "folder"]);
void rehearseOpening();

startupSnapshot.setDeserializeMainFunction(() => run(process.argv.slice(2)));
