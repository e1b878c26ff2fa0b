import { isAddress, isPrivateAddress } from '../../shared/address.ts';
import { hashPassword } from '../../shared/passwords.ts';
import type { PlayerId } from '../../shared/profile.ts';
import { type Env, planetOf } from '../env.ts';
import type { AccountEnding } from '../planet/account-changes.ts';
import type { Account } from '../rules/login.ts';
import { scryptOf } from '../scrypt.ts';
import { type AccountRow, findAccount } from '../store/accounts.ts';
import { findBan } from '../store/bans.ts';
import { readAccountRow, savePassword, stillHasPassword } from '../store/own-account.ts';
import { issueToken } from '../store/tokens.ts';
import { sleep } from '../waiting.ts';
import type { Call } from './endpoint.ts';
import { fieldProblem, Problem } from './problems.ts';
import { isoTime, type Session, showSession } from './values.ts';

const RETRY_PAUSES_MS = [100, 500, 2000];

export async function requireAccount({ db }: Pick<Call, 'db'>, player: PlayerId): Promise<AccountRow> {
  const row = await readAccountRow(db, player);
  if (!row) throw new Problem(401, 'This account no longer exists.');
  return row;
}

export async function requireNamed({ db }: Pick<Call, 'db'>, name: string): Promise<Account> {
  const account = await findAccount(db, name);
  if (!account) throw fieldProblem(404, 'name', 'Nobody has that name.');
  return account;
}

export async function refuseIfBanned(
  { db, source }: Pick<Call, 'db' | 'source'>,
  player?: PlayerId,
): Promise<void> {
  const address = isAddress(source) && !isPrivateAddress(source) ? source : null;
  const ban = await findBan(db, { player, address });
  if (!ban) return;

  const term = ban.expiresAt === null ? '' : ` until ${isoTime(ban.expiresAt)}`;
  const isOwn = player !== undefined && ban.player === player;
  const reason = ban.reason === '' ? '.' : `: ${ban.reason}`;

  // Others may share an address, and the reason is none of their business.
  throw new Problem(403, isOwn ? `This account is banned${term}${reason}` : `This address is banned${term}.`);
}

/** `passwordHash` is the one that the player was checked against. */
export async function beginSession(
  { db }: Pick<Call, 'db'>,
  player: PlayerId,
  passwordHash: string,
): Promise<Session> {
  const onlyIf = stillHasPassword(db, player, passwordHash);
  return showSession(await issueToken(db, 'player', player, { onlyIf }));
}

/** Ends every login, web and console, but the session to `keep`. Gives the new hash. */
export async function replacePassword(
  { db, env }: Pick<Call, 'db' | 'env'>,
  player: PlayerId,
  password: string,
  keep?: string,
): Promise<string> {
  const passwordHash = await hashPassword(password, scryptOf(env));

  await savePassword(db, player, passwordHash, keep);
  await endConsoleLogin(env, player, 'password-changed');
  return passwordHash;
}

/** The database has already changed, so a Planet that is being reset is worth waiting for. */
export async function endConsoleLogin(env: Env, player: PlayerId, cause: AccountEnding): Promise<void> {
  for (const pause of RETRY_PAUSES_MS) {
    try {
      return await planetOf(env).endLogin(player, cause);
    } catch {
      await sleep(pause);
    }
  }
  return planetOf(env).endLogin(player, cause);
}
