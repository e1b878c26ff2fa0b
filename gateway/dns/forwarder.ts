import { createSocket } from 'node:dgram';
import { isIPv6 } from 'node:net';
import { failureFor, type Query } from './packets.ts';
import type { Upstream } from './upstreams.ts';

export const MOST_PENDING = 128;

/** A resolver that forwards back to us keeps returning one question, and this is where that circle ends. */
export const MOST_PENDING_ALIKE = 8;

const PATIENCE_MS = 2000;
const HEADER_BYTES = 12;

/** Passes queries on unchanged, and their answers back. */
export class Forwarder {
  /** For each query under way, its question. */
  readonly #pending = new Map<AbortController, string>();

  /** Tries each upstream in turn. Whatever happens, the asker gets an answer. */
  async forward(query: Query, datagram: Buffer, upstreams: readonly Upstream[]): Promise<Buffer> {
    const question = `${query.question.type} ${query.question.name.toLowerCase()}`;
    if (!this.#hasRoomFor(question)) return failureFor(query, 'serverFailure');

    const attempt = new AbortController();
    this.#pending.set(attempt, question);

    let answer: Buffer | undefined;
    for (const upstream of upstreams) {
      if (answer === undefined && !attempt.signal.aborted)
        answer = await ask(upstream, datagram, attempt.signal);
    }

    this.#pending.delete(attempt);
    return answer ?? failureFor(query, 'serverFailure');
  }

  stop(): void {
    for (const attempt of this.#pending.keys()) attempt.abort();
  }

  #hasRoomFor(question: string): boolean {
    const alike = [...this.#pending.values()].filter((other) => other === question);
    return this.#pending.size < MOST_PENDING && alike.length < MOST_PENDING_ALIKE;
  }
}

/** A connected socket for each query: its port is hard to guess, and it hears nobody but the upstream. */
function ask(
  { address, port }: Upstream,
  datagram: Buffer,
  signal: AbortSignal,
): Promise<Buffer | undefined> {
  const socket = createSocket(isIPv6(address) ? 'udp6' : 'udp4');
  let timer: NodeJS.Timeout;

  return new Promise<Buffer | undefined>((resolve) => {
    const giveUp = (): void => resolve(undefined);
    timer = setTimeout(giveUp, PATIENCE_MS);
    signal.addEventListener('abort', giveUp);

    socket.on('error', giveUp);
    socket.on('connect', () => socket.send(datagram));
    socket.on('message', (answer) => {
      if (answer.length >= HEADER_BYTES && answer.readUInt16BE(0) === datagram.readUInt16BE(0))
        resolve(answer);
    });
    socket.connect(port, address);
  }).finally(() => {
    clearTimeout(timer);
    socket.close();
  });
}
