export async function serveLanguage(): Promise<number> {
  return 2;
}
