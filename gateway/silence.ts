const SILENCES: Record<string, string> = {
  ECONNREFUSED: 'nothing is listening there',
  ENOTFOUND: 'its name is unknown',
  EAI_AGAIN: 'its name cannot be looked up',
  ECONNRESET: 'the connection was cut',
  UND_ERR_SOCKET: 'the connection was cut',
};

const TIMEOUTS = ['TimeoutError', 'AbortError'];

/** Why a request to a backend failed, in a sentence. `fetch` gives the reason as a cause, and `sendRequest` itself. */
export function explainSilence(url: string, error: unknown): string {
  const { name, cause = error } = error as Error;
  const { code, message } = cause as NodeJS.ErrnoException;
  const reason = TIMEOUTS.includes(name) ? 'it did not answer in time' : (SILENCES[code ?? ''] ?? code);

  return `The backend at ${url} cannot be reached: ${reason ?? message}.`;
}
