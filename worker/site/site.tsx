import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { problemFor } from '../api/failures.ts';
import { assetRoutes } from './assets.ts';
import { formGuards, pageHeaders } from './guards.ts';
import { movingRoutes } from './moving/routes.ts';
import { type Page, servePage } from './page.ts';
import * as account from './pages/account.tsx';
import * as boards from './pages/boards.tsx';
import * as connect from './pages/connect.tsx';
import { ErrorPage } from './pages/error.tsx';
import * as home from './pages/home.tsx';
import * as myGateways from './pages/my-gateways.tsx';
import * as news from './pages/news.tsx';
import * as players from './pages/players.tsx';
import * as rankings from './pages/rankings.tsx';
import * as recovery from './pages/recovery.tsx';
import * as signingIn from './pages/signing-in.tsx';
import { Refusal } from './refusal.ts';
import { render } from './render.tsx';
import * as audit from './staff/audit.tsx';
import * as bans from './staff/bans.tsx';
import * as editor from './staff/editor.tsx';
import * as entry from './staff/entry.tsx';
import * as files from './staff/files.tsx';
import * as gateways from './staff/gateways.tsx';
import * as moving from './staff/moving.tsx';
import * as staffNews from './staff/news.tsx';
import * as overview from './staff/overview.tsx';
import * as ownAccount from './staff/own-account.tsx';
import * as pairs from './staff/pairs.tsx';
import * as playerFile from './staff/player-file.tsx';
import * as staffPlayers from './staff/players.tsx';
import * as questionnaires from './staff/questionnaires.tsx';
import * as rcon from './staff/rcon.tsx';
import * as settings from './staff/settings.tsx';
import * as team from './staff/team.tsx';
import type { SiteContext, SiteEnv } from './visit.ts';

type PageFiles = ReadonlyArray<Record<string, Page>>;

// Each of these files exports its pages and nothing else.
const FOR_EVERYONE: PageFiles = [
  account,
  boards,
  connect,
  home,
  myGateways,
  news,
  players,
  rankings,
  recovery,
  signingIn,
];

/** Their menu is in staff/layout.tsx. */
const FOR_STAFF: PageFiles = [
  audit,
  bans,
  editor,
  entry,
  files,
  gateways,
  pairs,
  moving,
  overview,
  ownAccount,
  playerFile,
  questionnaires,
  rcon,
  settings,
  staffNews,
  staffPlayers,
  team,
];

export const site = new Hono<SiteEnv>();

site.route('/assets', assetRoutes);
site.use(pageHeaders, formGuards);
site.route('/', movingRoutes);

for (const page of [...FOR_EVERYONE, ...FOR_STAFF].flatMap((file) => Object.values(file))) {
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
  if (error instanceof HTTPException && error.status === 403) {
    return { status: 403, message: 'That form was not sent from this site, so nothing was done.' };
  }
  return problemFor(error, context.env, context.req.routePath);
}
