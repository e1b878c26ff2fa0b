import type { OpenAPIHono } from '@hono/zod-openapi';
import { API_PATH } from '../../../shared/api.ts';
import type { ApiEnv } from '../mount.ts';
import { renderReference } from './page.tsx';
import { REFERENCE_STYLE } from './style.ts';

const POLICY =
  "default-src 'none'; style-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const FRONT_MATTER = {
  openapi: '3.1.0',
  info: {
    title: 'Ringgate',
    version: '1',
    description:
      'Bodies are JSON, and times are ISO 8601 in UTC. A token is sent as "Authorization: Bearer TOKEN". ' +
      'A refusal is an RFC 9457 problem, which names each field at fault.',
  },
  servers: [{ url: API_PATH }],
};

/** Both are made when first asked for and then kept, since a request on the free plan has little CPU time. */
export function serveReference(api: OpenAPIHono<ApiEnv>): void {
  let json: string | undefined;
  let page: string | undefined;

  const documentText = (): string => {
    json ??= JSON.stringify(api.getOpenAPI31Document(FRONT_MATTER));
    return json;
  };

  api.get('/openapi.json', (context) =>
    context.body(documentText(), 200, { 'Content-Type': 'application/json' }),
  );

  api.get('/reference', async (context) => {
    page ??= await renderReference(JSON.parse(documentText()));
    return context.html(page, 200, { 'Content-Security-Policy': POLICY });
  });

  api.get('/reference.css', (context) => context.body(REFERENCE_STYLE, 200, { 'Content-Type': 'text/css' }));
  api.get('/', (context) => context.redirect(`${API_PATH}/reference`));
}
