import { inArray } from 'drizzle-orm';
import type { Database } from './database.ts';
import { boardFiles } from './schema/boards.ts';

/** The file with the first of these names that exists. */
export async function readBoardFile(db: Database, names: string[]): Promise<Uint8Array | undefined> {
  const files = await db.select().from(boardFiles).where(inArray(boardFiles.name, names));
  return files.sort((a, b) => names.indexOf(a.name) - names.indexOf(b.name))[0]?.content;
}
