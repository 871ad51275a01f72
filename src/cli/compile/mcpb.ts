import { crc32, deflateRawSync } from "node:zlib";
import { Zip, type ZipInputFile } from "fflate";

const DEFLATE = 8;
const UNIX = 3;
const REGULAR_FILE = 0o100000;

/** An MCP bundle, which Claude Desktop installs with a double click: a zip of a manifest and the executable. */
export function bundleOf(name: string, description: string, executable: Buffer): Uint8Array[] {
  const slug = name.toLowerCase().replace(/[^a-z0-9]+/g, "-");
  const entry = `server/${slug}${process.platform === "win32" ? ".exe" : ""}`;
  const manifest = {
    manifest_version: "0.3",
    name: slug,
    display_name: name,
    version: "1.0.0",
    description: description || `The Tardygrada program ${name}`,
    author: { name: "Compiled with Tardygrada" },
    server: { type: "binary", entry_point: entry, mcp_config: { command: `\${__dirname}/${entry}`, args: [] } },
    tools_generated: true,
    compatibility: { platforms: [process.platform] },
  };
  const chunks: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk);
  });
  // Node's own zlib is several times quicker than fflate's, which matters for an executable of this size.
  const add = (filename: string, bytes: Buffer, mode: number): void => {
    const attrs = (REGULAR_FILE | mode) << 16;
    const file: ZipInputFile = {
      filename,
      size: bytes.length,
      crc: crc32(bytes),
      compression: DEFLATE,
      os: UNIX,
      attrs,
    };
    zip.add(file);
    file.ondata?.(null, deflateRawSync(bytes, { level: 2, chunkSize: 2 ** 20 }), true);
  };
  add("manifest.json", Buffer.from(JSON.stringify(manifest, null, 2)), 0o644);
  add(entry, executable, 0o755);
  zip.end();
  return chunks;
}
