import { isAddress } from '../../shared/address.ts';

/** Whoever limits are counted against: an IPv4 address, or the /64 that one IPv6 subscriber has to pick from. */
export type Source = string;

export const UNKNOWN_SOURCE: Source = 'unknown';

const GROUPS_IN_IPV6 = 8;
const GROUPS_IN_NETWORK = 4;

export function sourceAt(address: string): Source {
  const ipv4 = address.replace(/^::ffff:/i, '');
  if (isAddress(ipv4)) return ipv4;

  const ipv6 = canonicalIpv6(address);
  if (ipv6 === undefined) return UNKNOWN_SOURCE;

  const [head = [], tail = []] = ipv6
    .split('::')
    .map((half) => half.split(':').filter((group) => group !== ''));
  const zeros = Array.from({ length: GROUPS_IN_IPV6 - head.length - tail.length }, () => '0');
  return `${[...head, ...zeros, ...tail].slice(0, GROUPS_IN_NETWORK).join(':')}::/64`;
}

function canonicalIpv6(address: string): string | undefined {
  try {
    return new URL(`http://[${address}]`).hostname.slice(1, -1);
  } catch {
    return undefined;
  }
}
