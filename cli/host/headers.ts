import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import { callerAddress } from './caller-address.ts';

const OF_ONE_CONNECTION = /^(connection|keep-alive|proxy-connection|te|trailer|upgrade|expect)$/;

/** Cloudflare's and miniflare's. The worker and its runtime believe these, so no caller may set them. */
const OF_THE_PLATFORM = /^(cf|mf)-/;

/** What a proxy says of its caller. The front door has the last word on that. */
const OF_A_PROXY = /^(forwarded|x-forwarded-.*|x-real-ip)$/;

/** Transfer-Encoding stays, since without it Node would send a GET's body unframed, to be read as a new request. */
export function headersForWorker(
  incoming: IncomingMessage,
  trustedProxies: readonly string[],
): IncomingHttpHeaders {
  const kept = without(incoming.headers, (name) =>
    [OF_ONE_CONNECTION, OF_THE_PLATFORM, OF_A_PROXY].some((kind) => kind.test(name)),
  );
  return { ...kept, 'cf-connecting-ip': callerAddress(incoming, trustedProxies) };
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
