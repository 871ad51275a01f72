import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Plugin } from "esbuild";

const COPY = "server-copy";
const SERVER_SIDE = /src.mcp.(service|line-transport)\.ts$/;

/**
 * Gives the server its own copy of the MCP SDK. Shared with the client, that copy would have to build every schema
 * of the protocol, and the snapshot would carry them all.
 */
export const serverCopy: Plugin = {
  name: COPY,
  setup(build): void {
    const filter = /^(@modelcontextprotocol\/sdk\/|\.)/;
    build.onResolve({ filter }, async ({ path, importer, namespace, resolveDir, kind }) => {
      if (namespace !== COPY && !(SERVER_SIDE.test(importer) && path.startsWith("@"))) return undefined;
      return { ...(await build.resolve(path, { resolveDir, kind })), namespace: COPY };
    });
    build.onLoad({ filter: /./, namespace: COPY }, ({ path }) => ({
      contents: readFileSync(path),
      resolveDir: dirname(path),
    }));
  },
};
