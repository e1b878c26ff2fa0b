import * as z from 'zod';
import { printable } from '../../gateway/logging/lines.ts';
import { parseJson } from '../../shared/json.ts';
import { OperatorError } from '../../shared/operator-error.ts';

/** The backend answered, and said no. */
export class ApiProblem extends OperatorError {
  constructor(
    readonly status: number,
    sentence: string,
  ) {
    super(sentence);
  }
}

const problemSchema = z.object({ title: z.string(), detail: z.string().optional() });

const SILENCES: Record<string, string> = {
  ECONNREFUSED: 'nothing is listening there',
  ENOTFOUND: 'its name is unknown',
  EAI_AGAIN: 'its name cannot be looked up',
  ECONNRESET: 'the connection was cut',
  UND_ERR_SOCKET: 'the connection was cut',
};

export function explainRefusal(url: string, status: number, body: string): string {
  const problem = problemSchema.safeParse(parseJson(body)).data;

  if (problem && (status === 401 || status === 403)) {
    return `The backend at ${url} does not take this token as its owner's: check RINGGATE_ADMIN_TOKEN.`;
  }
  if (problem) return printable(problem.detail ?? problem.title);
  if (status >= 500)
    return `The backend at ${url} is not working (HTTP ${status}): ${url}/healthz may say why.`;
  return `${url} does not answer as a Ringgate backend does (HTTP ${status}): check RINGGATE_BACKEND.`;
}

export function explainSilence(url: string, error: unknown): string {
  const { name, message, cause } = error as Error & { cause?: NodeJS.ErrnoException };
  const reason =
    name === 'TimeoutError' ? 'it did not answer in time' : (SILENCES[cause?.code ?? ''] ?? cause?.code);

  return `The backend at ${url} cannot be reached: ${reason ?? cause?.message ?? message}.`;
}
