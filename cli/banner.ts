import { isLoopback, localAddresses } from '../gateway/local-addresses.ts';
import type { Address } from '../shared/address.ts';
import type { Server } from './host/server.ts';
import { VERSION } from './installation.ts';

/** What an operator needs to know of a server that has just started. */
export interface Whereabouts {
  /** Where DNS answers, the likeliest address first; null if it is turned off. */
  dns: Address[] | null;
  web: string;
  data: string;
}

export function whereaboutsOf(server: Server, host: Address): Whereabouts {
  const [address = '127.0.0.1'] = host === '0.0.0.0' ? localAddresses() : [host];
  return {
    dns: server.dns?.addresses() ?? null,
    web: `http://${address}:${server.httpPort}`,
    data: server.dataFolder,
  };
}

export function banner({ dns, web, data }: Whereabouts): string {
  return `
  Ringgate ${VERSION} is ready.

  Console's DNS   ${describeDns(dns)}
  Web address     ${web}
  Data            ${data}

  Press Ctrl-C to stop.
`;
}

/** The banner as a log's sentence. */
export function readySentence({ dns, web, data }: Whereabouts): string {
  return `Ringgate ${VERSION} is ready. Console's DNS: ${describeDns(dns)}. Web address: ${web}. Data: ${data}`;
}

function describeDns(addresses: Address[] | null): string {
  if (addresses === null) return 'turned off';
  if (addresses.length === 0) return 'not running (see the warning above)';

  const [likeliest, ...others] = addresses.filter((address) => !isLoopback(address));
  if (likeliest === undefined) return `${addresses[0]} (loopback, which no console can reach)`;
  return others.length === 0 ? likeliest : `${likeliest} (or, on another network, ${others.join(', ')})`;
}
