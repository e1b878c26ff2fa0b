import { createServer, type Socket } from 'node:net';
import type { Address } from '../../shared/address.ts';
import type { Recorder } from '../recording/recorder.ts';
import { listenTcp, type TcpListener } from '../sockets/listen.ts';
import { Connection } from './connection.ts';
import { Library, type LibraryOptions } from './library.ts';

const MAX_CONNECTIONS = 8192;

/** A console needs one, but may dial again without having hung up. */
const MAX_CONNECTIONS_PER_ADDRESS = 4;

/** As long as a silent login lasts, since it is unknown whether a console dials the boards again. */
const IDLE_MS = 30 * 60_000;
const KEEPALIVE_MS = 60_000;

export interface BoardsOptions extends LibraryOptions {
  host: Address;
  port: number;
  /** The pass of the login at this address, if there is one. */
  passAt(address: Address): string | undefined;
  recorder?: Recorder | undefined;
}

/** Serves the information centre's three screens. */
export function startBoards(options: BoardsOptions): Promise<TcpListener> {
  const { host, port, log, passAt, recorder } = options;
  const library = new Library(options);
  /** Each address's connections, the oldest first. */
  const connections = new Map<Address, Socket[]>();

  function accept(socket: Socket): void {
    const address = socket.remoteAddress;
    if (address === undefined) {
      socket.destroy();
      return;
    }

    socket.on('error', ({ message }) =>
      log.debug({ address, cause: message }, 'A connection to the boards ended'),
    );
    socket.on('close', () => forget(address, socket));
    socket.setKeepAlive(true, KEEPALIVE_MS).setTimeout(IDLE_MS, () => socket.destroy());

    const sockets = [...(connections.get(address) ?? []), socket];
    if (sockets.length > MAX_CONNECTIONS_PER_ADDRESS) sockets.shift()?.destroy();
    connections.set(address, sockets);

    const record = recorder?.watchBoards(socket, address);
    new Connection(socket, async (request) => {
      const body = await library.answer(request, passAt(address));
      if (!socket.destroyed) record?.(body);
      return body;
    });
  }

  function forget(address: Address, socket: Socket): void {
    const others = connections.get(address)?.filter((other) => other !== socket) ?? [];
    if (others.length > 0) connections.set(address, others);
    else connections.delete(address);
  }

  const server = createServer({ allowHalfOpen: true, noDelay: true }, accept);
  server.maxConnections = MAX_CONNECTIONS;
  return listenTcp(server, host, port);
}
