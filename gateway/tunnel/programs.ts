import { execFile } from 'node:child_process';
import { readdir, readFile, readlink } from 'node:fs/promises';
import { promisify } from 'node:util';

const PATIENCE_MS = 5000;

/** Whether a program whose name matches is running with this machine's addresses. False if that cannot be told. */
export async function isRunning(name: RegExp): Promise<boolean> {
  try {
    if (process.platform === 'linux') return await isRunningOnLinux(name);
    return (await listPrograms()).some((program) => name.test(program));
  } catch {
    return false;
  }
}

/** Not every small system has `ps`. */
async function isRunningOnLinux(name: RegExp): Promise<boolean> {
  const ownNetwork = await networkOf('self');
  const processes = (await readdir('/proc')).filter((entry) => /^\d+$/.test(entry));

  for (const id of processes) {
    const program = await readFile(`/proc/${id}/comm`, 'utf8').catch(() => '');
    if (!name.test(program)) continue;

    // One in a container has ports of its own. Another user's cannot be asked, and most likely is in none.
    const network = await networkOf(id);
    if (network === null || network === ownNetwork) return true;
  }
  return false;
}

function networkOf(id: string): Promise<string | null> {
  return readlink(`/proc/${id}/ns/net`).catch(() => null);
}

/** Each line begins with a program's name. */
async function listPrograms(): Promise<string[]> {
  const [command, words] =
    process.platform === 'win32' ? ['tasklist', ['/nh']] : ['ps', ['-A', '-c', '-o', 'comm=']];

  const { stdout } = await promisify(execFile)(command, words, { timeout: PATIENCE_MS, windowsHide: true });
  return stdout.split('\n');
}
