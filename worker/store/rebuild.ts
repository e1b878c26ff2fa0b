import { and, asc, gt, inArray, or, type SQL, sql } from 'drizzle-orm';
import type { PlayerId } from '../../shared/profile.ts';
import { talliesOf } from '../rules/standings.ts';
import type { Database } from './database.ts';
import { rowWhere } from './insert-where.ts';
import { accountExists } from './results.ts';
import { accounts } from './schema/accounts.ts';
import { results, standings } from './schema/results.ts';

/** Small enough for one request to a Worker. */
const PLAYERS_PER_STEP = 10;
const MAX_ATTEMPTS = 5;

/** Rebuilds the standings of the next few players after this one, and gives those players. None means done. */
export async function rebuildStep(db: Database, after: PlayerId): Promise<PlayerId[]> {
  const rows = await db
    .select({ id: accounts.id })
    .from(accounts)
    .where(gt(accounts.id, after))
    .orderBy(asc(accounts.id))
    .limit(PLAYERS_PER_STEP);

  const players = rows.map(({ id }) => id);
  await rebuildStandings(db, players);
  return players;
}

/** Safe during play: the new standings are written only if no result of these players came or went meanwhile. */
export async function rebuildStandings(db: Database, players: readonly PlayerId[]): Promise<void> {
  const involved = or(inArray(results.player, players), inArray(results.opponent, players));
  const fingerprint = sql`(select count(*) || '/' || coalesce(max(id), 0) from ${results} where ${involved})`;

  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const raw = await db.select().from(results).where(involved).orderBy(asc(results.id));
    const unchanged = sql`${fingerprint} = ${`${raw.length}/${raw.at(-1)?.id ?? 0}`}`;

    const rows = players.flatMap((player) =>
      Array.from(talliesOf(player, raw), ([board, tally]) => ({ player, board, ...tally })),
    );
    if (await replaceStandings(db, players, rows, unchanged)) return;
  }
  throw new Error('Results kept arriving while standings were being rebuilt');
}

type StandingRow = typeof standings.$inferInsert;

/** Says whether the condition held. It is tested twice, not for each row: each test reads every result again. */
async function replaceStandings(
  db: Database,
  players: readonly PlayerId[],
  rows: readonly StandingRow[],
  condition: SQL,
): Promise<boolean> {
  const clear = db.delete(standings).where(and(inArray(standings.player, players), condition));
  const check = db.get<{ held: number }>(sql`select ${condition} as held`);

  // Where the old rows were not cleared they are newer than these, and must stay as they are.
  const inserts = rows.map((row) =>
    db
      .insert(standings)
      .select(rowWhere(standings, row, accountExists(db, row.player)))
      .onConflictDoNothing(),
  );

  const [{ held }] = await db.batch([check, clear, ...inserts]);
  return held === 1;
}
