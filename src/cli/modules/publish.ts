import { statSync } from "node:fs";
import { parse, resolve } from "node:path";
import semver from "semver";
import { Refusal } from "../../../vm/refusal.ts";
import { Instance } from "../../engine/instance.ts";
import { loadProgram } from "../../engine/load.ts";
import { passing, runTests } from "../../engine/testing.ts";
import { storePlace } from "../../host/places.ts";
import { openStore } from "../../host/store/open.ts";
import { digestOf, MANIFEST, mainFileOf, manifestIn, readPackage } from "../../modules/package.ts";
import { publishRelease } from "../../modules/publish.ts";
import { MODULE_NAME } from "../../modules/source.ts";
import { EXIT, type Handler, type Options } from "../command.ts";
import { launchOf, registryOf } from "../launch.ts";

/** A module that fails on its own would be refused by everyone who forks it. */
async function requireSound(main: string, options: Options): Promise<void> {
  const launch = launchOf(main, options);
  const loaded = await loadProgram(main, launch);
  const instance = new Instance(loaded, passing(launch));
  const [broken] = await instance.runtime
    .get()
    .then(({ slots }) => slots.broken.values())
    .finally(() => instance.close());
  const failure = broken ?? (await runTests(loaded, launch)).find((result) => result.failure)?.failure;
  if (failure) throw new Refusal(`nothing was published, since the module fails on its own: ${failure.message}`, 1);
}

export const publish: Handler = async ([given = "."], options) => {
  const registry = registryOf(options);
  if (!registry) throw new Refusal("name the registry with --registry, or set TARDYGRADA_REGISTRY");
  const path = resolve(given);
  const files = readPackage(path);
  const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory();
  const manifest = isFolder ? manifestIn(path) : undefined;
  const name = (options.name as string | undefined) ?? manifest?.name ?? parse(path).name;
  const version = semver.valid((options.asVersion as string | undefined) ?? manifest?.version);
  if (!MODULE_NAME.test(name))
    throw new Refusal(`"${name}" cannot name a module: give --name, with small letters, digits, - and _`);
  if (!version)
    throw new Refusal(`give a version such as 1.0.0, in the ${MANIFEST} of a module's folder or with --as-version`);
  await requireSound(mainFileOf(path), options);
  const store = await openStore(storePlace(options.store as string | undefined));
  try {
    const added = await publishRelease(registry, { name, version, files }, store.signer);
    const summary = {
      name,
      version,
      digest: await digestOf(files),
      publisher: store.signer.publicKey,
      files: [...files.keys()],
      added,
    };
    console.log(
      options.json
        ? JSON.stringify(summary)
        : `${added ? "published" : "already published:"} ${name}@${version} (${summary.files.join(", ")}) as ${summary.publisher}`,
    );
  } finally {
    await store.close();
  }
  return EXIT.yes;
};
