const SILENCES: Record<string, string> = {
  ECONNREFUSED: 'nothing is listening there',
  ENOTFOUND: 'its name is unknown',
  EAI_AGAIN: 'its name cannot be looked up',
  ECONNRESET: 'the connection was cut',
  UND_ERR_SOCKET: 'the connection was cut',
};

/** Why a `fetch` from a backend failed, in a sentence. */
export function explainSilence(url: string, error: unknown): string {
  const { name, message, cause } = error as Error & { cause?: NodeJS.ErrnoException };
  const reason =
    name === 'TimeoutError' ? 'it did not answer in time' : (SILENCES[cause?.code ?? ''] ?? cause?.code);

  return `The backend at ${url} cannot be reached: ${reason ?? cause?.message ?? message}.`;
}
