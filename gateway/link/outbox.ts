import type { Address } from '../../shared/address.ts';
import type { GatewayFrame, NumberedCommand, Request } from '../../shared/link/gateway-frames.ts';
import { MAX_WAITING_COMMANDS } from '../../shared/link/link.ts';
import type { OfType } from '../../shared/protocol/declaration.ts';
import type { Connection } from '../console/connections.ts';

type CommandFrame = OfType<GatewayFrame, 'command'>;

interface Waiting {
  frame: OfType<GatewayFrame, 'command' | 'request'>;
  sent: boolean;
  /** The connection that the command came on. */
  origin?: Connection | undefined;
  /** What the gateway answers by itself once this command has been answered. */
  followers: Array<() => void>;
}

const MAX_WAITING_IN_ALL = 10_000;

/** What consoles have said that the backend has not yet got, in each console's own order. */
export class Outbox {
  /** Whether the backend is listening. */
  isOpen = false;
  private readonly queues = new Map<Address, Waiting[]>();
  private readonly withUnsent = new Set<Address>();
  private waitingInAll = 0;
  private lastNumber = 0;

  /** Called whenever there is something new to send. */
  onWork: () => void = () => {};

  get size(): number {
    return this.waitingInAll;
  }

  /** Keeps a command until it is acknowledged. Says whether there was room. */
  command(console: Address, command: NumberedCommand, origin?: Connection): boolean {
    return this.add({ type: 'command', console, number: ++this.lastNumber, command }, origin);
  }

  /** Keeps a request until it has been sent once. Says whether there was room. */
  request(console: Address, request: Request): boolean {
    return this.add({ type: 'request', console, request });
  }

  hasWaiting(console: Address): boolean {
    return this.queues.has(console);
  }

  /** Whether a command of this console's is unacknowledged: any, or one of these types. */
  isAwaiting(console: Address, types?: ReadonlyArray<NumberedCommand['type']>): boolean {
    return this.commandsOf(console).some(({ frame }) => types?.includes(frame.command.type) ?? true);
  }

  originOf(console: Address, number: number): Connection | undefined {
    return this.commandsOf(console).find(({ frame }) => frame.number === number)?.origin;
  }

  /** Runs an action once the console's commands so far have been answered. Says whether there was room. */
  afterAnswers(console: Address, action: () => void): boolean {
    const followers = this.commandsOf(console).at(-1)?.followers;
    if (followers && followers.length >= MAX_WAITING_COMMANDS) return false;

    if (followers) followers.push(action);
    else action();
    return true;
  }

  /** Gives the actions that were waiting for these commands. */
  acknowledge(console: Address, number: number): Array<() => void> {
    const done = this.remove(console, ({ frame }) => frame.type === 'command' && frame.number <= number);
    return done.flatMap(({ followers }) => followers);
  }

  takeUnsent(): GatewayFrame[] {
    if (!this.isOpen) return [];
    const frames: GatewayFrame[] = [];

    for (const console of this.withUnsent) {
      for (const waiting of this.queues.get(console) ?? []) {
        if (!waiting.sent) frames.push(waiting.frame);
        waiting.sent = true;
      }
      this.remove(console, ({ frame }) => frame.type === 'request');
    }
    this.withUnsent.clear();
    return frames;
  }

  /** On a new link, every unacknowledged command is sent again. */
  reopen(): void {
    for (const [console, queue] of this.queues) {
      for (const waiting of queue) waiting.sent = false;
      this.withUnsent.add(console);
    }
    this.isOpen = true;
    this.onWork();
  }

  private add(frame: Waiting['frame'], origin?: Connection): boolean {
    const queue = this.queues.get(frame.console) ?? [];
    if (queue.length >= MAX_WAITING_COMMANDS || this.waitingInAll >= MAX_WAITING_IN_ALL) return false;

    this.queues.set(frame.console, [...queue, { frame, sent: false, origin, followers: [] }]);
    this.withUnsent.add(frame.console);
    this.waitingInAll++;
    this.onWork();
    return true;
  }

  private remove(console: Address, isOver: (waiting: Waiting) => boolean): Waiting[] {
    const queue = this.queues.get(console) ?? [];
    const kept = queue.filter((waiting) => !isOver(waiting));

    if (kept.length === 0) this.queues.delete(console);
    else this.queues.set(console, kept);
    this.waitingInAll -= queue.length - kept.length;
    return queue.filter(isOver);
  }

  private commandsOf(console: Address): Array<Waiting & { frame: CommandFrame }> {
    const queue = this.queues.get(console) ?? [];
    return queue.filter(
      (waiting): waiting is Waiting & { frame: CommandFrame } => waiting.frame.type === 'command',
    );
  }
}
