import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createClient } from '@libsql/client/web';
import { afterAll, describe, expect, test } from 'vitest';
import { startBackend } from '../cli/host/backend.ts';
import { apologyPage } from '../shared/boards/apologies.ts';
import { fromLatin1, toLatin1 } from '../shared/latin1.ts';
import { fromEnvironment, readSettings } from '../shared/settings/index.ts';
import { parsePage } from '../shared/teml/parser.ts';
import { bannerOf } from '../worker/boards/banners/banners.ts';
import { recordingLog } from './recording-log.ts';

const folder = mkdtempSync(join(tmpdir(), 'ringgate-'));
const log = recordingLog();
const variables = { RINGGATE_DATA: folder, RINGGATE_HOST: '127.0.0.1', RINGGATE_HTTP_PORT: '0' };
const settings = readSettings(['host', 'backend'], [fromEnvironment(variables)]);
const backend = await startBackend({ settings, log });
const database = createClient({ url: backend.database.url, authToken: backend.database.token });

afterAll(async () => {
  await backend.stop();
  rmSync(folder, { recursive: true, force: true });
});

const request = (name, options) => fetch(`${backend.url}/teml/${name}`, options);
const textOf = async (response) => fromLatin1(new Uint8Array(await response.arrayBuffer()));
const read = async (name) => textOf(await request(name));

describe('on the web', () => {
  test('a page comes in Latin-1, in any letter case, and can be checked by its ETag', async () => {
    const response = await request('n_News_s.teml');
    expect(await textOf(response)).toContain('<LINK N_ITEM1_S.TEML>¡Bienvenidos');
    expect(response.headers.get('Cache-Control')).toBe('public, max-age=5');

    const again = await request('N_NEWS_S.TEML', {
      headers: { 'If-None-Match': response.headers.get('ETag') },
    });
    expect([again.status, again.headers.get('Cache-Control')]).toEqual([304, 'public, max-age=5']);
  });

  test.each(['NOTHING.TEML', '..%2Fpackage.json', 'a/b.teml', '%ff'])('%s is missing', async (name) => {
    const response = await request(name);
    expect([response.status, await textOf(response)]).toEqual([404, apologyPage('missing', 'en')]);
  });

  test('a made-up pass reads and answers as nobody', async () => {
    const headers = { Authorization: 'Bearer 1.made-up' };
    expect(await textOf(await request('N_FORTUNE.TEML', { headers }))).toContain('Log in');
    expect((await request('N_POLL1_E', { method: 'POST', headers, body: 'ANSWER=1' })).status).toBe(401);
  });

  test("the guide's examples work", async () => {
    const guide = readFileSync(new URL('../docs/teml.md', import.meta.url), 'utf8');
    const page = /^<TEML>.*^<\/TEML>/ms.exec(guide)[0];
    const banner = bannerOf('R_BANNER', 'it');
    const literal = (bytes) => `x'${Buffer.from(bytes).toString('hex')}'`;

    // Only the sqlite3 program has readfile.
    const statements = /```sql\n(.*?)```/s
      .exec(guide)[1]
      .replace("readfile('club.teml')", literal(toLatin1(page)))
      .replace("readfile('banner.png')", literal(banner));
    await database.executeMultiple(statements);

    expect(parsePage(page).problems).toEqual([]);
    expect(await read('CLUB.TEML')).toBe(page);
    expect(await read('N_BANNER_F.PNG')).toBe(fromLatin1(banner));
    expect(await read('N_NEWS_S.TEML')).toMatch(/SOAR race on Sunday.*Noche de carreras.*Bienvenidos/s);
    expect(await read('N_CONTACT.TEML')).toContain('staff@example.org');
    expect(await read('N_STAFF.TEML')).toContain('Sunday club');
    expect(await read('N_POLL1.TEML')).toContain('closed');
    expect(await read('N_POLL2.TEML')).toContain('ANSWER 1 2 1>');
  });
});
