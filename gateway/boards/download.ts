import { MEDIA_TYPES } from '../../shared/boards/replies.ts';
import { MAX_FILE_BYTES } from '../../shared/teml/limits.ts';

export interface Download {
  status: number;
  headers: Headers;
  body: Uint8Array;
}

export const NOT_MODIFIED = 304;

/** Throws unless the backend gives something that a console can be sent, or says that a copy still holds. */
export async function download(url: URL, request: RequestInit, timeoutMs: number): Promise<Download> {
  const response = await fetch(url, {
    ...request,
    redirect: 'error',
    signal: AbortSignal.timeout(timeoutMs),
  });
  const { status, headers } = response;

  const type = essenceOf(headers.get('Content-Type') ?? '');
  if (status !== NOT_MODIFIED && !Object.values(MEDIA_TYPES).map(essenceOf).includes(type)) {
    await response.body?.cancel();
    throw new Error(`The backend answered ${status}, with no page`);
  }
  return { status, headers, body: await readBody(response) };
}

async function readBody(response: Response): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let length = 0;

  for await (const chunk of response.body ?? []) {
    length += chunk.length;
    if (length > MAX_FILE_BYTES) throw new Error(`The backend sent more than ${MAX_FILE_BYTES} bytes`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function essenceOf(mediaType: string): string {
  return mediaType.replace(/\s*;.*/, '').toLowerCase();
}
