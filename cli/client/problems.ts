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
