import { getTableColumns, type SQL, sql } from 'drizzle-orm';
import type { SQLiteTable } from 'drizzle-orm/sqlite-core';

/**
 * A row for `insert().select()` that exists only if the condition holds.
 * With no interactive transactions, this is how a check and a write become one step.
 */
export function rowWhere<Table extends SQLiteTable>(
  table: Table,
  row: Table['$inferInsert'],
  condition: SQL | undefined,
): SQL {
  const given: Record<string, unknown> = row;
  const values = Object.entries(getTableColumns(table)).map(([name, column]) =>
    sql.param(given[name] ?? column.default ?? null, column),
  );
  return sql`select ${sql.join(values, sql`, `)} where ${condition ?? sql`true`}`;
}
