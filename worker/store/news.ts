import { desc, eq } from 'drizzle-orm';
import type { NewsItem } from '../boards/content.ts';
import type { Database } from './database.ts';
import { news } from './schema/boards.ts';

export function readLatestNews(db: Database, limit: number, offset = 0): Promise<NewsItem[]> {
  return db.select().from(news).orderBy(desc(news.publishedAt), desc(news.id)).limit(limit).offset(offset);
}

export async function readNewsItem(db: Database, id: number): Promise<NewsItem | undefined> {
  const [item] = await db.select().from(news).where(eq(news.id, id));
  return item;
}
