import { hkdfSync } from 'node:crypto';
import type { Attempt } from '../../shared/link/tunnel.ts';

export type Keying = Pick<Attempt, 'key' | 'leads'>;

const KEY_BYTES = 32;

/** A key for each direction, so that nothing can be passed back to its sender as the other's. */
export function keysFor(
  purpose: 'datagrams' | 'ice',
  { key, leads }: Keying,
): { own: Buffer; mates: Buffer } {
  const derive = (isLeaders: boolean): Buffer => {
    const label = `ringgate tunnel 1 ${purpose} ${isLeaders ? 'leader' : 'follower'}`;
    return Buffer.from(hkdfSync('sha256', key, '', label, KEY_BYTES));
  };
  return { own: derive(leads), mates: derive(!leads) };
}
