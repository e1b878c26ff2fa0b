const STOP_PATIENCE_MS = 10_000;
const PARENT_CHECK_MS = 200;

const FIRST_PARENT = process.ppid;
const IS_RUN_BY_NPM = /\bringgate\b/.test(process.env.npm_lifecycle_script ?? '');

/**
 * Resolves at Ctrl-C, or when a service manager or a closing terminal asks as much. A second signal
 * does not hurry things, since npm passes on the one that we have already had; a stop that hangs is cut short.
 */
export async function untilInterrupted(): Promise<void> {
  await new Promise<void>((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => resolve());
    if (IS_RUN_BY_NPM) whenOrphaned(resolve);
  });
  setTimeout(() => process.exit(1), STOP_PATIENCE_MS).unref();
}

/** npm passes a signal only to the shell between us, and Debian's shell dies of it without passing it on. */
function whenOrphaned(react: () => void): void {
  setInterval(() => {
    if (process.ppid !== FIRST_PARENT) react();
  }, PARENT_CHECK_MS).unref();
}
