// Every npm script starts here, on whatever Node the machine has. This checks for the tools, installs the pinned
// packages (Node 24 among them), and runs the named script on that Node.
import { spawn, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const root = dirname(dirname(fileURLToPath(import.meta.url)));
const onWindows = process.platform === "win32";
const pinnedNode = join(root, "node_modules/node/bin", onWindows ? "node.exe" : "node");

function stop(message) {
  console.error(message);
  process.exit(2);
}

function has(command) {
  return spawnSync(`${command} --version`, { shell: true, stdio: "ignore" }).status === 0;
}

function checkTools() {
  const missing = [];
  if (Number.parseInt(process.versions.node, 10) < 20) {
    missing.push(`Node 20 or later (this is ${process.version}): https://nodejs.org`);
  }
  if (!has(process.env.CC || (onWindows ? "gcc" : "cc"))) {
    missing.push("a C compiler: apt install build-essential, xcode-select --install, or MinGW on Windows; or set CC");
  }
  // The vector index is C++. On Windows, cargo finds Visual Studio's compiler by itself.
  if (!onWindows && !has(process.env.CXX || "c++")) {
    missing.push("a C++ compiler: apt install build-essential, or xcode-select --install; or set CXX");
  }
  if (!has("cargo")) missing.push("cargo, with a current stable Rust: https://rustup.rs");
  if (missing.length > 0) stop(`Building Tardygrada needs:\n${missing.map((tool) => `  - ${tool}`).join("\n")}`);
}

function readManifest(folder) {
  const path = join(folder, "package.json");
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {};
}

function installPackages() {
  const current = Object.entries(readManifest(root).devDependencies).every(
    ([name, version]) => readManifest(join(root, "node_modules", name)).version === version,
  );
  if (current && existsSync(pinnedNode)) return;
  console.error("Installing packages");
  const verb = existsSync(join(root, "node_modules")) ? "install" : "ci";
  const flags = "--include=dev --include=optional --global=false --no-audit --no-fund --loglevel=error";
  const env = { ...process.env, TARDYGRADA_INSTALLING: "1" };
  if (spawnSync(`npm ${verb} ${flags}`, { cwd: root, env, shell: true, stdio: ["ignore", 2, 2] }).status !== 0) {
    stop("npm could not install the packages; its messages are above.");
  }
  if (!existsSync(pinnedNode)) stop('The package "node" was not set up: let npm run install scripts, and try again.');
}

/** npm also runs `prepare` on a plain install in a checkout, which should not cost minutes of building. */
function isPlainInstall() {
  const { npm_lifecycle_event, npm_command, npm_config_local_prefix, TARDYGRADA_INSTALLING } = process.env;
  if (npm_lifecycle_event !== "prepare") return false;
  return TARDYGRADA_INSTALLING || (/^(install|ci)$/.test(npm_command) && npm_config_local_prefix === root);
}

if (!isPlainInstall()) {
  const [script, ...args] = process.argv.slice(2);
  checkTools();
  installPackages();
  process.env.PATH = [dirname(pinnedNode), process.env.PATH].join(delimiter);
  const nodeArgs = ["--disable-warning=ExperimentalWarning", join(root, script), ...args];
  const child = spawn(pinnedNode, nodeArgs, { stdio: "inherit" });
  // The terminal sends its interrupt to the child as well.
  process.on("SIGINT", () => {}).on("SIGTERM", () => child.kill());
  child.on("exit", (code) => process.exit(code ?? 2));
}
