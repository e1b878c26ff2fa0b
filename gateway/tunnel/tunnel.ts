import type { Address } from '../../shared/address.ts';
import type { BackendFrame } from '../../shared/link/backend-frames.ts';
import { type Attempt, type PairEntry, TUNNEL_CAPABILITY } from '../../shared/link/tunnel.ts';
import type { Log } from '../../shared/log.ts';
import type { PeerPorts } from '../../shared/ports.ts';
import type { Line } from '../console/line.ts';
import type { Parts } from '../parts.ts';
import { Aliases } from './aliases.ts';
import { seemsToHaveLeft } from './departure.ts';
import { FlycastWatch } from './flycast-watch.ts';
import { Mate, type MateParts } from './mate.ts';
import type { TunnelNetwork } from './network.ts';
import { TunnelLog } from './tunnel-log.ts';

export interface TunnelOptions {
  network: TunnelNetwork;
  ports: PeerPorts;
  spareAddresses: readonly Address[];
}

/** Keeps a passage open for each pair that the backend lists with a login, and for no other. */
export class Tunnel {
  private readonly parts: MateParts;
  private readonly matesByConsole = new Map<Address, Mate[]>();
  private readonly closing = new Set<Promise<void>>();
  private readonly flycast: FlycastWatch;

  constructor(
    private readonly options: TunnelOptions,
    private readonly gateway: Parts,
    log: Log,
  ) {
    const { network, ports, spareAddresses } = options;
    this.parts = {
      aliases: new Aliases(network.bind, ports),
      network,
      log: new TunnelLog(log),
      send: (frame) => gateway.outbox.pass(frame),
    };
    this.flycast = new FlycastWatch(network, this.parts.log, () => this.giveUpPorts());
    void this.flycast.lookIfDue();

    const usable = this.usableSpares();
    for (const spare of spareAddresses) {
      if (!usable.includes(spare)) this.parts.log.missingSpare(spare);
    }
  }

  /** How many distant mates each console can be shown: one at the gateway's own address, and one at each spare. */
  get aliasCount(): number {
    return 1 + this.usableSpares().length;
  }

  /** The lines must have been given these frames already. */
  receive(frames: readonly BackendFrame[]): void {
    const terms = frames.find((frame) => frame.type === 'accepted');
    const consoles = new Set(terms ? this.matesByConsole.keys() : []);

    for (const frame of frames) {
      if (frame.type === 'login') this.flycast.noteLogin(frame.console, frame.login.own.name);
      if (frame.type === 'login' || frame.type === 'logout') consoles.add(frame.console);
    }

    if (terms) {
      this.parts.log.accepted(terms.capabilities.includes(TUNNEL_CAPABILITY));
      for (const mate of this.allMates()) mate.repeatFailure();
    }
    for (const console of consoles) this.follow(console);

    for (const frame of frames.filter((each) => each.type === 'candidates')) {
      const mates = this.matesByConsole.get(frame.console);
      mates?.find(({ entry }) => entry.attempt?.id === frame.attempt)?.addCandidates(frame.candidates);
    }
  }

  patrol(): void {
    const { lines, outbox } = this.gateway;
    if (!outbox.isOpen) this.closeAbandoned();

    // A game keeps the ports whatever is found, and nobody else can want them until somebody has logged in.
    const isAnyoneAbout = [...lines.all()].some(({ login }) => login && login.own.activity !== 'playing');
    if (isAnyoneAbout) void this.flycast.lookIfDue();
  }

  async stop(): Promise<void> {
    for (const mate of this.allMates()) this.close(mate);
    this.matesByConsole.clear();
    await Promise.all(this.closing);
  }

  private follow(console: Address): void {
    const line = this.gateway.lines.find(console);
    const entries = line?.login?.pairs ?? [];
    const mates: Mate[] = [];

    for (const mate of this.matesByConsole.get(console) ?? []) {
      if (entries.some((entry) => isSameAttempt(entry, mate.entry))) mates.push(mate);
      else this.close(mate);
    }

    for (const entry of entries) {
      if (!entry.attempt || mates.some((known) => isSameAttempt(entry, known.entry))) continue;

      const mate = new Mate(this.parts, { console, name: line?.login?.own.name ?? '' }, entry);
      this.open(mate, entry.attempt, this.freeAlias(line, mates));
      mates.push(mate);
    }

    if (mates.length > 0) this.matesByConsole.set(console, mates);
    else this.matesByConsole.delete(console);
  }

  private open(mate: Mate, attempt: Attempt, freeAlias: Address | undefined): void {
    if (attempt.alias !== null) mate.open(attempt, attempt.alias);
    else if (this.flycast.needsPorts) mate.refuse('portsInUse');
    else if (freeAlias === undefined) mate.refuse('noAlias');
    else mate.open(attempt, freeAlias);
  }

  private freeAlias(line: Line | undefined, mates: readonly Mate[]): Address | undefined {
    const dialled = line?.connections.newest?.local.address;
    const aliases = [...(dialled ? [dialled] : []), ...this.usableSpares()];
    return aliases.find((alias) => mates.every((mate) => mate.alias !== alias));
  }

  private usableSpares(): Address[] {
    const own = this.options.network.ownAddresses();
    return this.options.spareAddresses.filter((spare) => own.includes(spare));
  }

  private giveUpPorts(): void {
    for (const mate of this.allMates()) mate.refuse('portsInUse');
  }

  /** With no link nobody says when a pair has parted. And at the backend, a tunnel that is up keeps a seat. */
  private closeAbandoned(): void {
    for (const [console, mates] of this.matesByConsole) {
      const hasLeft = seemsToHaveLeft(console, this.gateway);

      for (const mate of mates.filter((each) => each.isOpen && (hasLeft || each.isLongSilent))) {
        mate.refuse('unreachable');
        this.close(mate);
      }
    }
  }

  private close(mate: Mate): void {
    const closed = mate.close().finally(() => this.closing.delete(closed));
    this.closing.add(closed);
  }

  private allMates(): Mate[] {
    return [...this.matesByConsole.values()].flat();
  }
}

function isSameAttempt(one: PairEntry, other: PairEntry): boolean {
  return one.mate === other.mate && one.attempt?.id === other.attempt?.id;
}
