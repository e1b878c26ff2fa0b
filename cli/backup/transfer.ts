import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { type Piece, pieceSchema, snapshotSchema } from '../../shared/moving/backup.ts';
import { OperatorError } from '../../shared/operator-error.ts';
import type { ApiClient } from '../client/api-client.ts';
import { ApiProblem } from '../client/problems.ts';
import { withProgress } from '../client/progress.ts';
import { counted } from '../client/words.ts';
import type { Contents } from './file.ts';

export const ALL_OR_NONE = 'The backend has all of the backup or none: run the command again to be sure.';

const takenSchema = snapshotSchema.extend({ isComplete: z.boolean() });

export function download(api: ApiClient): Promise<Contents & { isComplete: boolean }> {
  return inTransfer(api, async (transfer) => {
    const snapshot = await api.call('PUT', `/backups/${transfer}`, { reply: takenSchema });
    const pieces: Piece[] = [];

    await withProgress('Backing up', snapshot.pieces, async (advance) => {
      while (pieces.length < snapshot.pieces) {
        pieces.push(
          await api.call('GET', `/backups/${transfer}/pieces/${pieces.length}`, { reply: pieceSchema }),
        );
        advance();
      }
    });
    return { ...snapshot, pieces };
  });
}

export function upload(
  api: ApiClient,
  { pieces, ...shape }: Contents,
  replacePlayers: boolean,
): Promise<void> {
  return inTransfer(api, async (transfer) => {
    await withProgress('Uploading', pieces.length, async (advance) => {
      for (const [position, piece] of pieces.entries()) {
        await api.call('PUT', `/restores/${transfer}/pieces/${position}`, { body: piece });
        advance();
      }
    }).catch((error) => {
      throw withOutlook(error, 'Nothing was restored: run the command again.');
    });

    const body = { ...shape, pieces: pieces.length, replacePlayers };
    await api.call('PUT', `/restores/${transfer}`, { body }).catch((error) => {
      if (error instanceof ApiProblem && error.status < 500) throw error;
      throw withOutlook(error, ALL_OR_NONE);
    });
  });
}

/** "8 accounts and 36 results". */
export function describeContents({ pieces }: Contents): string {
  const rowsOf = (name: string): number =>
    pieces.filter(({ table }) => table === name).reduce((sum, { rows }) => sum + JSON.parse(rows).length, 0);

  return `${counted(rowsOf('accounts'), 'account')} and ${counted(rowsOf('results'), 'result')}`;
}

async function inTransfer<Result>(
  api: ApiClient,
  work: (transfer: string) => Promise<Result>,
): Promise<Result> {
  const transfer = randomUUID();
  try {
    return await work(transfer);
  } finally {
    // Not worth insisting on: a later backup or restore discards abandoned pieces.
    await api.call('DELETE', `/backups/${transfer}`, { repeatable: false }).catch(() => {});
  }
}

function withOutlook(error: unknown, outlook: string): unknown {
  return error instanceof OperatorError ? new OperatorError(`${error.message} ${outlook}`) : error;
}
