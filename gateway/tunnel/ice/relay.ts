import { lookup } from 'node:dns/promises';
import { classes, Message, methods, StunOverTurnProtocol, type TurnProtocol } from 'werift-ice';

/** Seconds. */
export const ALLOCATION_LIFETIME = 600;
const RENEWAL_MS = 120_000;

/** An address on the TURN server, held until it is closed. */
export class Relay extends StunOverTurnProtocol {
  private renewals: NodeJS.Timeout | undefined;

  /** Fails if the server refuses or is silent. */
  async allocate(): Promise<TurnProtocol['relayedAddress']> {
    // Given a name, the client may pick an IPv6 address, which its socket cannot send to.
    const [host, port] = this.turn.server;
    this.turn.server = [(await lookup(host, { family: 4 })).address, port];
    if (this.turn.transport.closed) throw new Error('it was closed');

    await this.turn.connectionMade();
    this.renewals = setInterval(() => this.askToKeepFor(ALLOCATION_LIFETIME), RENEWAL_MS).unref();
    return this.turn.relayedAddress;
  }

  override async close(): Promise<void> {
    if (this.renewals) this.askToKeepFor(0);
    clearInterval(this.renewals);
    this.renewals = undefined;

    // That request is on its way by the next turn. Nobody waits for its answer, or for any other.
    await new Promise((resolve) => setImmediate(resolve));
    for (const transaction of Object.values(this.turn.transactions)) transaction.cancel();
    await super.close();
  }

  private askToKeepFor(seconds: number): void {
    const request = new Message(methods.REFRESH, classes.REQUEST).setAttribute('LIFETIME', seconds);

    // Several renewals fall within one lifetime, and a relay that has lapsed shows as silence.
    this.turn.requestWithRetry(request, this.turn.server).catch(() => {});
  }
}
