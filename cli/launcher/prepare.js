import { makeReady } from './make-ready.js';

// `npx ringgate` runs this script too, with its output hidden. The launcher follows, and can show its progress.
const isHiddenByNpx = process.env.npm_command === 'exec' && process.env.npm_lifecycle_event === 'prepare';

if (!isHiddenByNpx) makeReady();
