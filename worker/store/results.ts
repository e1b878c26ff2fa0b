import { and, eq, exists, notExists, type SQL, sql } from 'drizzle-orm';
import type { RawResult } from '../rules/results.ts';
import { type Credit, creditsOf, ranksByBestGame, TOTALS } from '../rules/standings.ts';
import { type Database, runTogether, type Statement } from './database.ts';
import { rowWhere } from './insert-where.ts';
import { accounts } from './schema/accounts.ts';
import { removedResults, results, standings } from './schema/results.ts';

/** Keeps each result and adds it to the standings in one transaction. A key that is known changes nothing. */
export async function recordResults(db: Database, batch: readonly RawResult[]): Promise<void> {
  await runTogether(
    db,
    batch.flatMap((result) => [
      ...creditsOf(result).map((credit) => addCredit(db, credit, result.key)),
      db.insert(results).select(rowWhere(results, result, isNew(db, result.key))),
    ]),
  );
}

export function accountExists(db: Database, player: number): SQL {
  return exists(db.select({ id: accounts.id }).from(accounts).where(eq(accounts.id, player)));
}

function isNew(db: Database, key: string): SQL | undefined {
  return and(
    notExists(db.select({ id: results.id }).from(results).where(eq(results.key, key))),
    notExists(db.select().from(removedResults).where(eq(removedResults.key, key))),
  );
}

/** The database's own form of `addTallies`. */
function addCredit(db: Database, { player, board, tally }: Credit, key: string): Statement {
  const isDue = and(isNew(db, key), accountExists(db, player));
  const sums = Object.fromEntries(TOTALS.map((count) => [count, sql`${standings[count]} + ${tally[count]}`]));
  const merit = ranksByBestGame(board)
    ? sql`max(${standings.merit}, ${tally.merit})`
    : sql`${standings.merit} + ${tally.merit}`;

  return db
    .insert(standings)
    .select(rowWhere(standings, { player, board: board.id, ...tally }, isDue))
    .onConflictDoUpdate({
      target: [standings.player, standings.board],
      set: {
        ...sums,
        best: sql`max(${standings.best}, ${tally.best})`,
        merit: sql`coalesce(${merit}, ${standings.merit}, ${tally.merit})`,
      },
    });
}
