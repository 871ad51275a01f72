import envPaths from "env-paths";

function userFolders(): ReturnType<typeof envPaths> {
  return envPaths("tardygrada", { suffix: "" });
}

/** The folder or postgres:// URL where state lives. */
export function storePlace(flag?: string): string {
  return flag || process.env.TARDYGRADA_STORE || userFolders().data;
}

/** Holds only what can be made again. */
export function cacheFolder(): string {
  return process.env.TARDYGRADA_CACHE || userFolders().cache;
}

/** A graph that is named so is a SPARQL endpoint, and not a file. */
export function isUrl(source: string): boolean {
  return /^https?:\/\//i.test(source);
}
