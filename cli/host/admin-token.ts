import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { randomHex } from '../../shared/secrets.ts';
import { token as tokenKind } from '../../shared/settings/kinds.ts';

export function adminTokenFile(dataFolder: string): string {
  return join(dataFolder, 'admin-token');
}

/** The token that a server made for itself in this data folder, if it made one. */
export function readAdminToken(dataFolder: string): string | undefined {
  try {
    return tokenKind.parse(readFileSync(adminTokenFile(dataFolder), 'utf8').trim());
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}

export function keepAdminToken(dataFolder: string): string {
  const kept = readAdminToken(dataFolder);
  if (kept !== undefined) return kept;

  const token = randomHex(32);
  writeFileSync(adminTokenFile(dataFolder), `${token}\n`, { mode: 0o600 });
  return token;
}
