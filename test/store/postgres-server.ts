import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, cpSync, mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROOT } from "../support/cli.ts";

export async function freePort() {
  const probe = createServer();
  await new Promise((resolve) => probe.listen(0, "127.0.0.1", resolve));
  const { port } = probe.address();
  await new Promise((resolve) => probe.close(resolve));
  return port;
}

/** A database server of its own on loopback, from what .ci/install/postgres.sh installed. */
export async function startPostgres() {
  const folder = mkdtempSync(join(tmpdir(), "tardygrada-postgres-"));
  chmodSync(folder, 0o777);
  // PostgreSQL refuses to run as root, and "nobody" may be unable to reach the checkout.
  const as = { cwd: folder, stdio: "pipe", ...(process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {}) };
  let prefix = join(ROOT, "build/tools/postgres");
  if (spawnSync(join(prefix, "bin/postgres"), ["--version"], as).error?.code === "EACCES") {
    cpSync(prefix, join(folder, "prefix"), { recursive: true, verbatimSymlinks: true });
    prefix = join(folder, "prefix");
  }
  const tool = (name, ...args) => execFileSync(join(prefix, "bin", name), args, as);
  const [data, port] = [join(folder, "data"), await freePort()];
  const settings = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''`;
  const control = (...args) => tool("pg_ctl", "-D", data, "-l", join(folder, "log"), "-o", settings, "-w", ...args);
  tool("initdb", "-D", data, "-U", "owner", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync");
  control("start");
  let databases = 0;
  return {
    newDatabase() {
      const name = `store${++databases}`;
      tool("createdb", "-h", "127.0.0.1", "-p", String(port), "-U", "owner", name);
      return `postgres://owner:hunter2@127.0.0.1:${port}/${name}`;
    },
    /** With no orderly shutdown, so that it comes back through crash recovery. */
    crashAndRestart: () => control("restart", "-m", "immediate"),
    stop() {
      control("stop", "-m", "immediate");
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
