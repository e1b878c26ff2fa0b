import { integer, sqliteTable } from 'drizzle-orm/sqlite-core';

/**
 * How many results fall in each hour of the week. Triggers on `results` keep it, however results
 * come or go, so nothing else writes it and no backup holds it.
 */
export const playHours = sqliteTable('play_hours', {
  /** In UTC, from 0 at the start of Monday to 167. */
  hour: integer('hour').primaryKey(),
  results: integer('results').notNull(),
});
