import type { SomeEndpoint } from './endpoint.ts';
import * as accounts from './routes/accounts.ts';
import * as audit from './routes/audit.ts';
import * as backups from './routes/backups.ts';
import * as bans from './routes/bans.ts';
import * as boardFiles from './routes/board-files.ts';
import * as gateways from './routes/gateways.ts';
import * as imports from './routes/imports.ts';
import * as me from './routes/me.ts';
import * as messages from './routes/messages.ts';
import * as news from './routes/news.ts';
import * as ownGateways from './routes/own-gateways.ts';
import * as ownerLinks from './routes/owner-links.ts';
import * as ownerSettings from './routes/owner-settings.ts';
import * as pairs from './routes/pairs.ts';
import * as planet from './routes/planet.ts';
import * as players from './routes/players.ts';
import * as questionnaires from './routes/questionnaires.ts';
import * as rcon from './routes/rcon.ts';
import * as rconTokens from './routes/rcon-tokens.ts';
import * as rebuild from './routes/rebuild.ts';
import * as recovery from './routes/recovery.ts';
import * as restores from './routes/restores.ts';
import * as staffAccounts from './routes/staff-accounts.ts';
import * as staffNews from './routes/staff-news.ts';
import * as staffPlayers from './routes/staff-players.ts';
import * as staffResults from './routes/staff-results.ts';
import * as staffSessions from './routes/staff-sessions.ts';

/**
 * Every route, under its heading in the reference. A file of routes exports its endpoints and, types
 * aside, nothing else; each one's name is its operation's id.
 */
export const GROUPS: Record<string, Record<string, SomeEndpoint>> = {
  'The planet': planet,
  'Players and rankings': players,
  News: news,
  'Signing up and in': accounts,
  'My account': me,
  'A forgotten password': recovery,
  'Signing in as staff': staffSessions,
  'Managing players': staffPlayers,
  Bans: bans,
  'Messages from the staff': messages,
  'False results': staffResults,
  'Writing news': staffNews,
  Questionnaires: questionnaires,
  'Pages and images': boardFiles,
  'The audit log': audit,
  'Staff accounts': staffAccounts,
  RCon: { ...rcon, ...rconTokens },
  Settings: ownerSettings,
  "A household's gateway": ownGateways,
  Gateways: { ...gateways, ...pairs },
  "The owner's link": ownerLinks,
  Importing: imports,
  'Backing up': backups,
  Restoring: restores,
  'Rebuilding the rankings': rebuild,
};
