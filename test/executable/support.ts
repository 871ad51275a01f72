import { copyFileSync, existsSync, mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { onTestFinished } from "vitest";
import { scratch } from "../support/cli.ts";

export const BIN = process.env.TARDYGRADA_BIN;
/** These tests are about the built executable, which `npm test` names. */
export const isBuilt = BIN !== undefined && existsSync(BIN);

export const GRAPH = `@prefix : <https://example.org/> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
:capital a owl:FunctionalProperty ; rdfs:label "capital" .
:Norway rdfs:label "Norway" ; :capital :Oslo .
:Oslo rdfs:label "Oslo" .
:Bergen rdfs:label "Bergen" .
`;
export const TRUE_CLAIM = "Oslo is the capital of Norway";
export const FALSE_CLAIM = "Bergen is the capital of Norway";

export function copyAlone(folder = scratch()) {
  mkdirSync(folder, { recursive: true });
  const copy = join(folder, basename(BIN));
  copyFileSync(BIN, copy);
  return copy;
}

/** What a desktop client gives a server: a home, and no node on the PATH. */
export function bareEnv(home = scratch()) {
  return { PATH: "", HOME: home, USERPROFILE: home, LOCALAPPDATA: home, APPDATA: home };
}

/** The official client, starting its server from the root folder. */
export async function connect([command, ...args], options = {}) {
  const transport = new StdioClientTransport({ command, args, cwd: "/", env: bareEnv(), stderr: "pipe", ...options });
  const client = new Client({ name: "test", version: "1" });
  let errors = "";
  transport.stderr.on("data", (text) => {
    errors += text;
  });
  onTestFinished(() => client.close());
  await client.connect(transport).catch((error) => Promise.reject(new Error(`${error.message}\n${errors}`)));
  await client.listTools();
  const call = async (name, args) => (await client.callTool({ name, arguments: args })).structuredContent;
  return { client, call, errors: () => errors };
}
