// The program that holds the database file. It lives no longer than the host does.
import Libsql, { type Database } from 'libsql';
import { type Answer, pipelineSchema, type Request, refusal } from './hrana.ts';
import { runPipeline } from './pipeline.ts';
import { toFailure } from './statement.ts';

/** How long to wait for an operator's own SQLite tool to let go of the file. Every query waits meanwhile. */
const BUSY_TIMEOUT_MS = 250;

function open(file: string): Database {
  const database = new Libsql(file);
  database.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
  database.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON');
  return database;
}

function close(database: Database): void {
  try {
    // The binding really closes only once its statements are collected, too late to fold the log into the file.
    database.exec('PRAGMA wal_checkpoint(TRUNCATE)');
  } finally {
    database.close();
  }
}

function answer(database: Database, body: string): Answer {
  let requests: Request[];
  try {
    ({ requests } = pipelineSchema.parse(JSON.parse(body)));
  } catch {
    return refusal(400, 'PROTOCOL_ERROR', 'The body is not a Hrana 2 pipeline that starts a new stream.');
  }

  const results = runPipeline(database, requests);
  return { status: 200, body: JSON.stringify({ baton: null, base_url: null, results }) };
}

/** A host that has been killed cannot be told anything, and that must not stand in the way of closing the file. */
function tell(message: Answer | { failure: string | null }): void {
  process.send?.(message, () => {});
}

// A service manager signals every process at once, and the host still has results to save.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});

try {
  const database = open(process.argv[2] ?? '');
  process.on('message', (body: string) => tell(answer(database, body)));
  process.once('disconnect', () => close(database));
  tell({ failure: null });
} catch (error) {
  tell({ failure: toFailure(error).message });
}
