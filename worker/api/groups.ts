import type { SomeEndpoint } from './endpoint.ts';
import * as news from './routes/news.ts';
import * as ownerLinks from './routes/owner-links.ts';
import * as rebuild from './routes/rebuild.ts';

/**
 * Every route, under its heading in the reference. A file of routes exports its endpoints and, types
 * aside, nothing else; each one's name is its operation's id.
 */
export const GROUPS: Record<string, Record<string, SomeEndpoint>> = {
  News: news,
  "The owner's link": ownerLinks,
  'Rebuilding the rankings': rebuild,
};
