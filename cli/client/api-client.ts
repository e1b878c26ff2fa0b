import { explainSilence } from '../../gateway/silence.ts';
import { API_PATH } from '../../shared/api.ts';
import { OwnerClient } from '../../shared/moving/client.ts';
import { explainRefusal } from './problems.ts';

/** A command's way to a backend's API, with the admin token. */
export class ApiClient extends OwnerClient {
  readonly url: string;

  constructor(address: string, token: string, retryPausesMs?: readonly number[]) {
    const url = new URL(address).origin;

    super(
      {
        base: `${url}${API_PATH}`,
        headers: { authorization: `Bearer ${token}` },
        explainSilence: (error) => explainSilence(url, error),
        explainRefusal: (status, body) => explainRefusal(url, status, body),
        unreadable: `${url} gave an answer that this command cannot read: check that it is a Ringgate backend of the same version.`,
      },
      retryPausesMs,
    );
    this.url = url;
  }
}
