import { mkdirSync, rmdirSync } from "node:fs";
import { join } from "node:path";
import writeWhole from "write-file-atomic";
import type { Signer } from "../../vm/ledger/contract.ts";
import { messageOf, Refusal } from "../../vm/refusal.ts";
import { git, withClone } from "./git.ts";
import { digestOf, type Package } from "./package.ts";
import { folderReader, registryKind } from "./registry.ts";
import { archivePath, indexPath, packArchive, readIndex, signIndex } from "./registry-format.ts";
import { gitAddress } from "./source.ts";

export interface Release {
  readonly name: string;
  readonly version: string;
  readonly files: Package;
}

/** False if the registry has this very release already. */
async function addToFolder(folder: string, { name, version, files }: Release, signer: Signer): Promise<boolean> {
  const turn = join(folder, name, ".publishing");
  try {
    mkdirSync(join(folder, name), { recursive: true });
    mkdirSync(turn);
  } catch (error) {
    throw new Refusal(
      `cannot write to the registry: ${messageOf(error)}. If nobody else is publishing ${name}, remove ${turn}`,
    );
  }
  try {
    const bytes = await folderReader(folder)(indexPath(name));
    const index = bytes && readIndex(bytes, name);
    const digest = await digestOf(files);
    if (index && index.publisher !== signer.publicKey)
      throw new Refusal(`${name} belongs to the publisher ${index.publisher}, and your key is ${signer.publicKey}`, 1);
    if (index?.versions[version] === digest) return false;
    if (index?.versions[version])
      throw new Refusal(`${name}@${version} is already published with other content: raise the version`, 1);
    await writeWhole(join(folder, archivePath(name, digest)), packArchive(files));
    await writeWhole(join(folder, indexPath(name)), signIndex(name, { ...index?.versions, [version]: digest }, signer));
    return true;
  } finally {
    rmdirSync(turn);
  }
}

/** The first key to publish a name owns it, and a version never changes. False if there was nothing to add. */
export function publishRelease(registry: string, release: Release, signer: Signer): Promise<boolean> {
  const kind = registryKind(registry);
  if (kind === "http")
    throw new Refusal("an HTTP registry is only read: publish to the folder or git repository that the host serves");
  if (kind === "folder") return addToFolder(registry, release, signer);
  return withClone(gitAddress(registry), process.cwd(), async (folder) => {
    if (!(await addToFolder(folder, release, signer))) return false;
    await git(folder, "add", "--", release.name);
    await git(folder, "commit", "--quiet", "--message", `Publish ${release.name}@${release.version}`);
    await git(folder, "push", "--quiet", "origin", "HEAD");
    return true;
  });
}
