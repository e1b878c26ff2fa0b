import type { Address } from '../../shared/address.ts';
import type { NumberedCommand } from '../../shared/link/gateway-frames.ts';
import type { Parts } from '../parts.ts';

const DEPARTURES: ReadonlyArray<NumberedCommand['type']> = [
  'standUp',
  'exitGame',
  'leavePlace',
  'enterPlace',
  'logOut',
  'logOutFromTable',
  'logIn',
  'register',
];

/** Whether a console has left its table or been switched off, as far as a gateway can tell with no backend. */
export function seemsToHaveLeft(console: Address, { lines, outbox, mirror }: Parts): boolean {
  const line = lines.find(console);
  if (!line || !mirror.terms || outbox.isAwaiting(console, DEPARTURES)) return true;

  const { disconnected, udpSilent } = line.contact.contactAt(performance.now(), mirror.terms.silence);
  return disconnected && udpSilent;
}
