import { eq } from 'drizzle-orm';
import { nameKey } from '../rules/names.ts';
import type { Database } from './database.ts';
import { rconUsers } from './schema/rcon.ts';

export type RconUser = typeof rconUsers.$inferSelect;

export async function findRconUser(db: Database, name: string): Promise<RconUser | undefined> {
  const [user] = await db
    .select()
    .from(rconUsers)
    .where(eq(rconUsers.nameKey, nameKey(name)));
  return user;
}
