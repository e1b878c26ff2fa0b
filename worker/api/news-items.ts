import { z } from '@hono/zod-openapi';
import type { NewsItem } from '../boards/content.ts';
import { isoTime, timeSchema } from './values.ts';

const textSchema = z.object({ title: z.string(), body: z.string() });

export const newsItemSchema = z
  .object({
    id: z.int(),
    ...textSchema.shape,
    translations: z.record(z.string(), textSchema).describe('By language: en, es, fr, de or it'),
    publishedAt: timeSchema,
  })
  .meta({ id: 'NewsItem' });

export function showNewsItem(item: NewsItem): z.infer<typeof newsItemSchema> {
  return { ...item, publishedAt: isoTime(item.publishedAt) };
}
