import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './freshness.js';
import { fail, makeReady } from './make-ready.js';

/**
 * Asked for a global install from a git URL, npm links the package to its own temporary clone, and then deletes that.
 * @returns {boolean}
 */
function isLinkedToTemporaryClone() {
  const { _PACOTE_NO_PREPARE_: gitUrl, npm_config_global_prefix: prefix } = process.env;
  if (!gitUrl || !prefix) return false;

  const installed = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'ringgate');
  return existsSync(installed) && realpathSync(installed) === realpathSync(ROOT);
}

if (isLinkedToTemporaryClone()) {
  fail('To install Ringgate globally from a git URL, npm needs --install-links: add that, and try again.');
}

// `npx ringgate` runs this script too, with its output hidden. The launcher follows, and can show its progress.
const isHiddenByNpx = process.env.npm_command === 'exec' && process.env.npm_lifecycle_event === 'prepare';

if (!isHiddenByNpx) makeReady();
