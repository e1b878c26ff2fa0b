// The program that owns workerd. It lives exactly as long as both workerd and the host do.
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import type { RuntimeOrder, RuntimeReport } from './messages.ts';
import { miniflareOptions } from './options.ts';

async function startWorkerd(order: RuntimeOrder): Promise<RuntimeReport> {
  try {
    // Imported here, since it throws on a platform that workerd is not built for.
    const { Miniflare } = await import('miniflare');
    const miniflare = new Miniflare({ ...miniflareOptions(order), handleRuntimeStdio: passOutputOn });
    const url = await miniflare.unsafeGetDirectURL();
    return { port: Number(url.port) };
  } catch (error) {
    return { failure: error instanceof Error ? error.message : String(error) };
  }
}

function passOutputOn(stdout: Readable, stderr: Readable): void {
  stdout.pipe(process.stdout);
  stderr.pipe(process.stderr);

  // The end of its output is the only sign that miniflare gives of workerd's death.
  stdout.once('end', () => void started.then(() => setImmediate(leave)));
}

/** miniflare's own exit hook kills workerd and clears its temporary files. */
function leave(): void {
  process.exit();
}

// The channel closes however the host ends, even by SIGKILL.
process.once('disconnect', leave);

const started = once(process, 'message').then(async ([order]) => {
  const report = await startWorkerd(order);
  await new Promise((sent) => process.send?.(report, sent));
});
