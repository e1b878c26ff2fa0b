import { Hono } from 'hono';
import { API_PATH } from '../shared/api.ts';
import { LINK_PATH } from '../shared/link/link.ts';
import { METRICS_PATH } from '../shared/metrics.ts';
import { api } from './api/app.ts';
import { boardRoutes } from './boards/routes.ts';
import type { Env } from './env.ts';
import { findFault } from './health.ts';
import { linkRoute } from './link-route.ts';
import { causeOf, log } from './log.ts';
import { metricsRoute } from './metrics-route.ts';
import { requireReadiness } from './readiness.ts';
import { site } from './site/site.tsx';
import { discardUnreadBody } from './unread-body.ts';

export const app = new Hono<{ Bindings: Env }>();

app.use(discardUnreadBody);

app.get('/healthz', async (context) => {
  const fault = await findFault(context.env);
  context.header('Cache-Control', 'no-store');
  return fault === null ? context.text('ok\n') : context.text(`${fault}\n`, 503);
});

app.route(METRICS_PATH, metricsRoute);

app.use(requireReadiness);

app.route(LINK_PATH, linkRoute);
app.route('/teml', boardRoutes);
app.route(API_PATH, api);

// The site has a page, if only an error page, for every address that nothing else claims.
app.notFound((context) => site.fetch(context.req.raw, context.env));

app.onError((error, context) => {
  log.error({ path: context.req.routePath, cause: causeOf(error) }, 'A request failed');
  return context.text('The server could not answer this request.\n', 500);
});
