import type { Address } from '../shared/address.ts';
import type { Log } from '../shared/log.ts';
import type { SendDatagram } from './console/line.ts';
import { Lines } from './console/lines.ts';
import { Drops } from './drops.ts';
import { Outbox } from './link/outbox.ts';
import { Mirror } from './mirror.ts';
import { Narrator } from './narrator.ts';
import { PairLog } from './pair-log.ts';

/** The state that the console's side and the backend's side of a gateway share. */
export interface Parts {
  mirror: Mirror;
  outbox: Outbox;
  lines: Lines;
  drops: Drops;
  narrator: Narrator;
  pairLog: PairLog;
}

export function createParts(sendDatagram: SendDatagram, log: Log, publicAddress?: Address): Parts {
  const mirror = new Mirror();
  const outbox = new Outbox();
  const drops = new Drops(log);
  const lines = new Lines(mirror, outbox, drops, sendDatagram);
  const narrator = new Narrator(log, publicAddress);
  return { mirror, outbox, lines, drops, narrator, pairLog: new PairLog(log, lines) };
}
