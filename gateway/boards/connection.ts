import type { Socket } from 'node:net';
import { frameReply } from '../../shared/boards/replies.ts';
import { type BoardRequest, parseRequest, QUIET_MS, splitRequests } from '../../shared/boards/requests.ts';
import { startsLikeHttp } from '../sockets/http.ts';

const MAX_REQUEST_BYTES = 4096;

/** With this many unanswered, the console is not read from until it has caught up. */
const MAX_WAITING_REQUESTS = 32;

export type Answer = (request: BoardRequest) => Promise<Uint8Array>;

/** One console's connection. Replies carry no name, so they go strictly in the order of the requests. */
export class Connection {
  readonly #socket: Socket;
  readonly #answer: Answer;
  readonly #waiting: BoardRequest[] = [];
  #unended = '';
  #quiet: NodeJS.Timeout | undefined;
  #hasAsked = false;
  #isAnswering = false;

  /** The socket must allow half-open connections, or a client that hangs up its own side gets no reply. */
  constructor(socket: Socket, answer: Answer) {
    this.#socket = socket;
    this.#answer = answer;

    socket.on('data', (bytes) => this.#read(bytes.toString('latin1')));
    socket.on('end', () => this.#read('\0'));
    socket.on('close', () => clearTimeout(this.#quiet));
  }

  #read(text: string): void {
    const { ended, rest } = splitRequests(this.#unended + text);
    const isHttp = !this.#hasAsked && startsLikeHttp(ended[0] ?? rest);
    if (isHttp || [...ended, rest].some((request) => request.length > MAX_REQUEST_BYTES)) {
      this.#socket.destroy(new Error(isHttp ? 'it starts like HTTP' : 'a request is too long'));
      return;
    }

    this.#unended = rest;
    this.#waiting.push(...ended.flatMap((request) => parseRequest(request) ?? []));
    this.#hasAsked ||= this.#waiting.length > 0;

    if (this.#waiting.length >= MAX_WAITING_REQUESTS) this.#socket.pause();
    this.#awaitQuiet();
    this.#answerAll().catch((error: Error) => this.#socket.destroy(error));
  }

  #awaitQuiet(): void {
    clearTimeout(this.#quiet);
    // While nothing is read, silence says nothing about the console.
    if (this.#unended === '' || this.#socket.isPaused()) return;
    this.#quiet = setTimeout(() => this.#read('\0'), QUIET_MS);
  }

  async #answerAll(): Promise<void> {
    if (this.#isAnswering) return;
    this.#isAnswering = true;

    for (let request = this.#waiting.shift(); request !== undefined; request = this.#waiting.shift()) {
      const reply = frameReply(await this.#answer(request));
      if (this.#socket.destroyed) return;
      // Waiting for the write means that a console which never reads holds one reply's memory.
      await new Promise((resolve) => this.#socket.write(reply, resolve));
    }

    this.#isAnswering = false;
    if (this.#socket.readableEnded) {
      this.#socket.end();
    } else if (this.#socket.isPaused()) {
      this.#socket.resume();
      this.#awaitQuiet();
    }
  }
}
