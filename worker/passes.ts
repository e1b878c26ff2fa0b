import { readPass } from '../shared/link/passes.ts';
import type { PlayerId } from '../shared/profile.ts';
import { databaseOf, type Env, planetOf } from './env.ts';
import { identifyGateway } from './gateway-tokens.ts';
import { personalPageRation } from './rules/rations.ts';
import { takeRations } from './store/rations.ts';

/** The player that a pass speaks for, if they are logged in through the gateway that made it. */
export async function readerOf(env: Env, pass: string): Promise<PlayerId | null> {
  const claim = readPass(pass);
  const gateway = claim && (await identifyGateway(env, claim.token));
  if (!claim || gateway?.status !== 'approved') return null;

  const spent = gateway.trusted
    ? undefined
    : await takeRations(databaseOf(env), [personalPageRation(gateway.id)]);
  if (spent) return null;

  return (await planetOf(env).isLoggedInThrough(gateway.id, claim.player)) ? claim.player : null;
}
