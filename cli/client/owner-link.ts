import * as z from 'zod';
import type { ApiClient } from './api-client.ts';

/** A link that signs the owner in, once. `site` is the address at which a browser reaches the backend. */
export async function makeOwnerLink(api: ApiClient, site = api.url): Promise<string> {
  const reply = z.object({ path: z.string() });
  const { path } = await api.call('POST', '/owner/links', { reply, repeatable: true });
  return `${site}${path}`;
}
