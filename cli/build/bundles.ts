import type { BuildOptions } from 'esbuild';

/** The one bundle that runs on Cloudflare and under the local host alike. */
const WORKER: BuildOptions = {
  entryPoints: ['worker/index.ts'],
  outfile: 'dist/worker/index.js',
  platform: 'browser',
  conditions: ['workerd', 'worker'],
  external: ['cloudflare:*', 'node:*'],
  target: 'es2024',
};

/** Packages stay outside, since libSQL and workerd are native. */
const COMMAND_LINE: BuildOptions = {
  entryPoints: { main: 'cli/main.ts', runtime: 'cli/host/runtime/process.ts' },
  outdir: 'dist/cli',
  platform: 'node',
  packages: 'external',
  target: 'node20',
};

export const BUNDLES: readonly BuildOptions[] = [WORKER, COMMAND_LINE];
