import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import Libsql, { type Database } from 'libsql';
import { OperatorError } from '../../../shared/operator-error.ts';
import { isSameSecret, randomHex } from '../../../shared/secrets.ts';
import { type Failure, pipelineSchema, type Request } from './hrana.ts';
import { runPipeline } from './pipeline.ts';
import { toFailure } from './statement.ts';

export const MOST_BODY_BYTES = 32 * 1024 * 1024;

/** How long to wait for an operator's own SQLite tool to let go of the file. The whole host waits meanwhile. */
const BUSY_TIMEOUT_MS = 250;

export interface DatabaseAccess {
  url: string;
  token: string | undefined;
}

export interface DatabaseServer extends DatabaseAccess {
  stop(): Promise<void>;
}

type Answer = [status: number, body: object];

/** workerd cannot open a file, so the worker reaches this one as it would reach Turso. */
export async function serveDatabase(file: string): Promise<DatabaseServer> {
  const database = openDatabase(file);
  const token = randomHex(32);

  const server = createServer(async (request, response) => {
    const [status, body] = await answer(request, database, token).catch(
      (error): Answer => [500, toFailure(error)],
    );
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  });
  // If both ends timed out an idle connection, a query could be sent on one that was just closing.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, '127.0.0.1'), 'listening');

  async function stop(): Promise<void> {
    server.close().closeAllConnections();
    await once(server, 'close');
    closeDatabase(database);
  }

  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, token, stop };
}

function openDatabase(file: string): Database {
  try {
    const database = new Libsql(file);
    database.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
    database.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON');
    return database;
  } catch (error) {
    throw new OperatorError(`The database ${file} cannot be opened: ${toFailure(error).message}.`);
  }
}

function closeDatabase(database: Database): void {
  try {
    // The binding really closes only once its statements are collected, too late to fold the log into the file.
    database.exec('PRAGMA wal_checkpoint(TRUNCATE)');
  } finally {
    database.close();
  }
}

async function answer(request: IncomingMessage, database: Database, token: string): Promise<Answer> {
  if (!isSameSecret(request.headers.authorization ?? '', `Bearer ${token}`)) {
    return refusal(401, 'UNAUTHORIZED', 'The token is wrong.');
  }
  if (request.method !== 'POST' || request.url !== '/v2/pipeline') {
    return refusal(404, 'NOT_FOUND', 'Only POST /v2/pipeline is served.');
  }

  const body = await readBody(request);
  if (body === undefined) {
    return refusal(413, 'BODY_TOO_LARGE', `A pipeline may hold ${MOST_BODY_BYTES} bytes at most.`);
  }

  let requests: Request[];
  try {
    ({ requests } = pipelineSchema.parse(JSON.parse(body)));
  } catch {
    return refusal(400, 'PROTOCOL_ERROR', 'The body is not a Hrana 2 pipeline that starts a new stream.');
  }
  return [200, { baton: null, base_url: null, results: runPipeline(database, requests) }];
}

/** Past the limit it reads on without keeping anything, so that the sender gets to hear the refusal. */
async function readBody(request: IncomingMessage): Promise<string | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request) {
    size += chunk.length;
    if (size <= MOST_BODY_BYTES) chunks.push(chunk);
  }
  return size <= MOST_BODY_BYTES ? Buffer.concat(chunks).toString() : undefined;
}

function refusal(status: number, code: string, message: string): Answer {
  return [status, { code, message } satisfies Failure];
}
