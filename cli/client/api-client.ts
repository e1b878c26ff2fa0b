import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { explainSilence } from '../../gateway/silence.ts';
import { API_PATH } from '../../shared/api.ts';
import { parseJson } from '../../shared/json.ts';
import { OperatorError } from '../../shared/operator-error.ts';
import { ApiProblem, explainRefusal } from './problems.ts';

export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

export interface Call<Reply> {
  /** Sent as JSON. */
  body?: unknown;
  /** What the answer must look like. Without it the answer is not read. */
  reply?: z.ZodType<Reply>;
  /** Whether doing it twice does no more than doing it once. GET, PUT and DELETE are taken to be. */
  repeatable?: boolean;
}

interface Answer {
  status: number;
  text: string;
  retryAfterMs: number;
}

const PATIENCE_MS = 90_000;
const RETRY_PAUSES_MS = [250, 1000, 2000, 4000, 8000];
const LONGEST_PAUSE_MS = 60_000;

/** The owner's way to a backend's API. Every failure is an `OperatorError` of one sentence. */
export class ApiClient {
  readonly url: string;

  constructor(
    url: string,
    private readonly token: string,
    private readonly retryPausesMs: readonly number[] = RETRY_PAUSES_MS,
  ) {
    this.url = new URL(url).origin;
  }

  /** `path` is what follows /api/v1. A refusal is thrown as an `ApiProblem`. */
  async call<Reply = unknown>(method: Method, path: string, call: Call<Reply> = {}): Promise<Reply> {
    const { status, text } = await this.askPatiently(method, path, call);
    if (status >= 300) throw new ApiProblem(status, explainRefusal(this.url, status, text));

    const reply = (call.reply ?? z.custom<Reply>()).safeParse(parseJson(text));
    if (reply.success) return reply.data;
    throw new OperatorError(
      `${this.url} gave an answer that this command cannot read: check that it is a Ringgate backend of the same version.`,
    );
  }

  private async askPatiently(method: Method, path: string, call: Call<unknown>): Promise<Answer> {
    const isRepeatable = call.repeatable ?? (method !== 'POST' && method !== 'PATCH');

    for (const pause of this.retryPausesMs) {
      const answer = await this.ask(method, path, call.body).catch((error) => {
        if (!isRepeatable) throw error;
      });
      if (answer && !isWorthRepeating(answer, isRepeatable)) return answer;
      await sleep(Math.max(pause, answer?.retryAfterMs ?? 0));
    }
    return this.ask(method, path, call.body);
  }

  private async ask(method: Method, path: string, body: unknown): Promise<Answer> {
    try {
      const response = await fetch(`${this.url}${API_PATH}${path}`, {
        method,
        headers: {
          authorization: `Bearer ${this.token}`,
          ...(body !== undefined && { 'content-type': 'application/json' }),
        },
        body: JSON.stringify(body),
        // The token is for this address alone.
        redirect: 'manual',
        signal: AbortSignal.timeout(PATIENCE_MS),
      });
      const retryAfterMs = (Number(response.headers.get('retry-after')) || 0) * 1000;
      return { status: response.status, text: await response.text(), retryAfterMs };
    } catch (error) {
      throw new OperatorError(explainSilence(this.url, error));
    }
  }
}

/** A 429 means that nothing was done. After a server's failure, nobody knows. */
function isWorthRepeating({ status, retryAfterMs }: Answer, isRepeatable: boolean): boolean {
  return retryAfterMs <= LONGEST_PAUSE_MS && (status === 429 || (status >= 500 && isRepeatable));
}
