/** Calls `stop` on the first SIGTERM or SIGINT. A second one ends the process at once. */
export function onStopSignal(stop: () => void): void {
  const listener = (): void => {
    process.off("SIGTERM", listener).off("SIGINT", listener);
    stop();
  };
  process.on("SIGTERM", listener).on("SIGINT", listener);
}
