import { and, desc, eq, getTableColumns, gt, isNull, or, type SQL } from 'drizzle-orm';
import type { Address } from '../../shared/address.ts';
import type { PlayerId } from '../../shared/profile.ts';
import type { Database } from './database.ts';
import { accounts } from './schema/accounts.ts';
import { bans } from './schema/staff.ts';

/** Somebody who asks to come in, as far as they are known. */
export interface Entrant {
  player?: PlayerId | undefined;
  address?: Address | null | undefined;
}

/** `name` is the banned account's. */
export type Ban = typeof bans.$inferSelect & { name: string | null };

export function isInForce(): SQL | undefined {
  return or(isNull(bans.expiresAt), gt(bans.expiresAt, Date.now()));
}

/** The bans in force that also meet the condition, the newest first. */
export function readBans(
  db: Database,
  condition: SQL | undefined,
  page: { limit: number; offset: number } = { limit: -1, offset: 0 },
): Promise<Ban[]> {
  return db
    .select({ ...getTableColumns(bans), name: accounts.name })
    .from(bans)
    .leftJoin(accounts, eq(accounts.id, bans.player))
    .where(and(isInForce(), condition))
    .orderBy(desc(bans.id))
    .limit(page.limit)
    .offset(page.offset);
}

/** The ban that keeps this entrant out for longest, if there is one. */
export async function findBan(db: Database, { player, address }: Entrant): Promise<Ban | undefined> {
  const names = or(
    player === undefined ? undefined : eq(bans.player, player),
    address ? eq(bans.address, address) : undefined,
  );
  if (names === undefined) return undefined;

  const endOf = (ban: Ban): number => ban.expiresAt ?? Number.MAX_SAFE_INTEGER;
  return (await readBans(db, names)).sort((one, other) => endOf(other) - endOf(one))[0];
}
