import { randomInt } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';

/** Below every system's range for ports asked for as 0, so no later socket is given the one that we choose. */
const RANGE = [10_000, 32_768] as const;

/** A UDP port that nothing holds on any of this machine's addresses. */
export async function freeUdpPort(): Promise<number> {
  while (true) {
    const port = randomInt(...RANGE);
    const socket = createSocket('udp4');
    try {
      await once(socket.bind(port), 'listening');
      return port;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    } finally {
      await once(socket.close(), 'close');
    }
  }
}
