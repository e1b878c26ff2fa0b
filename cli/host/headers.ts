import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';

const OF_ONE_CONNECTION = /^(connection|keep-alive|proxy-connection|te|trailer|upgrade|expect)$/;

/** Cloudflare's and miniflare's. The worker and its runtime believe these, so no caller may set them. */
const OF_THE_PLATFORM = /^(cf|mf)-/;

/** Transfer-Encoding stays, since without it Node would send a GET's body unframed, to be read as a new request. */
export function headersForWorker({ headers, socket }: IncomingMessage): IncomingHttpHeaders {
  const kept = without(headers, (name) => OF_ONE_CONNECTION.test(name) || OF_THE_PLATFORM.test(name));
  return { ...kept, 'cf-connecting-ip': socket.remoteAddress ?? '0.0.0.0' };
}

export function headersForClient({ headers }: IncomingMessage): IncomingHttpHeaders {
  return without(headers, (name) => OF_ONE_CONNECTION.test(name) || name === 'transfer-encoding');
}

/** For an upgraded socket, on which Node no longer speaks HTTP for us. */
export function writeHead(firstLine: string, headers: IncomingHttpHeaders): Buffer {
  const lines = Object.entries(headers).flatMap(([name, values = []]) =>
    [values].flat().map((value) => `${name}: ${value}`),
  );
  return Buffer.from([firstLine, ...lines, '', ''].join('\r\n'), 'latin1');
}

function without(headers: IncomingHttpHeaders, isDropped: (name: string) => boolean): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !isDropped(name)));
}
