import type { Address } from '../../shared/address.ts';
import type { GatewayFrame } from '../../shared/link/gateway-frames.ts';
import type { Attempt, Candidate, FailureCause, PairEntry, PairReport } from '../../shared/link/tunnel.ts';
import type { Aliases } from './aliases.ts';
import { isWorthTelling, type Reading } from './drift.ts';
import type { TunnelNetwork } from './network.ts';
import { Passage } from './passage.ts';
import type { TunnelLog } from './tunnel-log.ts';

export interface MateParts {
  aliases: Aliases;
  network: TunnelNetwork;
  log: TunnelLog;
  /** A frame is lost if the link is down. */
  send(frame: GatewayFrame): void;
}

/** By then the backend has given up a mate whose line is down. */
const LONG_SILENCE_MS = 60_000;

/** One console's dealings with one distant mate, for the length of one attempt. */
export class Mate {
  alias: Address | null = null;
  private passage: Passage | null = null;
  private report: PairReport | null = null;
  /** Null until it has been up. */
  private told: Reading | null = null;

  constructor(
    private readonly parts: MateParts,
    private readonly own: { console: Address; name: string },
    readonly entry: PairEntry,
  ) {}

  get isOpen(): boolean {
    return this.passage !== null;
  }

  get isLongSilent(): boolean {
    return (this.passage?.conduit.silentMs ?? 0) >= LONG_SILENCE_MS;
  }

  open(attempt: Attempt, alias: Address): void {
    const { aliases, network, log, send } = this.parts;
    const { console } = this.own;

    this.alias = alias;
    this.passage = new Passage({
      attempt,
      console,
      alias,
      aliases,
      network,
      onOffer: (candidates) => send({ type: 'candidates', console, attempt: attempt.id, candidates }),
      onReport: (report) => this.hear(report),
      onTimed: (roundTripMs) => this.tellDrift(attempt, roundTripMs),
      onPortsRefused: (error) => {
        log.portsRefused(error);
        this.refuse('portsInUse');
      },
    });
  }

  /** An open passage stays so until the backend agrees, since a game may have begun with it meanwhile. */
  refuse(cause: FailureCause): void {
    this.tell({ state: 'failed', cause });
  }

  addCandidates(candidates: readonly Candidate[]): void {
    this.passage?.conduit.addCandidates(candidates);
  }

  /** After a new link, the backend begins afresh whatever it does not hold to be up. So only a failure can be news. */
  repeatFailure(): void {
    if (this.report?.state === 'failed') this.tell(this.report);
  }

  async close(): Promise<void> {
    const { passage } = this;
    if (!passage) return;

    this.passage = null;
    if (this.told) this.parts.log.closed(this.own.name, this.entry.name, passage.conduit.counts);
    await passage.close();
  }

  private hear(report: PairReport): void {
    if (report.state === 'up') this.told = { roundTripMs: report.roundTripMs, at: performance.now() };
    else if (this.told) this.parts.log.fellSilent(this.own.name, this.entry.name);
    this.tell(report);
  }

  private tellDrift({ id, leads }: Attempt, roundTripMs: number): void {
    const reading = { roundTripMs, at: performance.now() };
    if (!this.told || !isWorthTelling(reading, this.told)) return;

    this.told = reading;
    this.parts.log.drifted(this.own.name, this.entry.name, roundTripMs);
    // Both ends time the same path, so one speaks for the two.
    if (leads)
      this.parts.send({ type: 'pairRoundTrip', console: this.own.console, attempt: id, roundTripMs });
  }

  private tell(report: PairReport): void {
    const { attempt } = this.entry;
    this.report = report;
    if (attempt)
      this.parts.send({ type: 'pairReport', console: this.own.console, attempt: attempt.id, report });
  }
}
