import { eq } from 'drizzle-orm';
import type { Database } from './database.ts';
import { settings } from './schema/settings.ts';

export async function readSetting(db: Database, key: string): Promise<string | undefined> {
  const [row] = await db.select().from(settings).where(eq(settings.key, key));
  return row?.value;
}
