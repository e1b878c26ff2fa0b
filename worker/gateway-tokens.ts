import { type Address, isAddress } from '../shared/address.ts';
import { isSameSecret } from '../shared/secrets.ts';
import { type Env, settingsOf } from './env.ts';
import type { GatewayId } from './rules/login.ts';

/** The gateway that holds `RINGGATE_GATEWAY_TOKEN`. */
export const OPERATORS_GATEWAY: GatewayId = 0;

export function bearerToken(request: Request): string {
  return /^Bearer (.+)$/i.exec(request.headers.get('Authorization') ?? '')?.[1] ?? '';
}

/** Null for a caller on IPv6, which no console could send to. */
export function seenAddressOf(request: Request): Address | null {
  const address = request.headers.get('CF-Connecting-IP')?.replace(/^::ffff:/i, '') ?? '';
  return isAddress(address) ? address : null;
}

export async function identifyGateway(env: Env, token: string): Promise<GatewayId | null> {
  const { gatewayToken } = settingsOf(env);
  return gatewayToken !== undefined && isSameSecret(token, gatewayToken) ? OPERATORS_GATEWAY : null;
}
