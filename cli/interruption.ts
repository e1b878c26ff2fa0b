const STOP_PATIENCE_MS = 10_000;

/**
 * Resolves at Ctrl-C, or when a service manager or a closing terminal asks as much. A second signal
 * does not hurry things, since npm passes on the one that we have already had; a stop that hangs is cut short.
 */
export async function untilInterrupted(): Promise<void> {
  await new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, resolve);
  });
  setTimeout(() => process.exit(1), STOP_PATIENCE_MS).unref();
}
