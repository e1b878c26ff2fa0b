import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { problemFor } from '../api/failures.ts';
import type { Env } from '../env.ts';
import { assetRoutes } from './assets.ts';
import { formGuards, pageHeaders } from './guards.ts';
import { type Page, servePage } from './page.ts';
import * as boards from './pages/boards.tsx';
import * as connect from './pages/connect.tsx';
import { ErrorPage } from './pages/error.tsx';
import * as home from './pages/home.tsx';
import * as myGateways from './pages/my-gateways.tsx';
import * as news from './pages/news.tsx';
import { Refusal } from './refusal.ts';
import { render } from './render.tsx';
import * as entry from './staff/entry.tsx';
import * as gateways from './staff/gateways.tsx';
import type { SiteContext } from './visit.ts';

/** Each of these files exports its pages and nothing else. A staff page also wants a line in staff/layout.tsx. */
const FILES: ReadonlyArray<Record<string, Page>> = [boards, connect, home, news, entry, gateways, myGateways];

export const site = new Hono<{ Bindings: Env }>();

site.route('/assets', assetRoutes);
site.use(pageHeaders, formGuards);

for (const page of FILES.flatMap((file) => Object.values(file))) {
  site.on(['GET', 'POST'], page.path, (context) => servePage(page, context));
}

site.all('*', () => {
  throw new Refusal(404, 'There is no page at this address.');
});

site.onError(async (error, context) => {
  const { status, message } = await explain(error, context);
  return render(context, <ErrorPage status={status} detail={message} />, status);
});

async function explain(error: Error, context: SiteContext): Promise<{ status: number; message: string }> {
  if (error instanceof Refusal) return error;
  if (!(error instanceof HTTPException)) return problemFor(error, context.env, context.req.routePath);

  return error.status === 413
    ? { status: 413, message: 'That is more than a form can send. Go back, and choose a smaller file.' }
    : { status: 403, message: 'That form was not sent from this site, so nothing was done.' };
}
