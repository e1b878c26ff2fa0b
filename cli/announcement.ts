import type { Service } from '../gateway/commands/service.ts';
import { banner, readySentence, whereaboutsOf } from './banner.ts';
import { ApiClient } from './client/api-client.ts';
import { makeOwnerLink } from './client/owner-link.ts';
import type { Backend, BackendOptions } from './host/backend.ts';

/** What is said of a server that has started. The owner's link is as good as a password, so no log gets one. */
export async function announce(server: Backend, settings: BackendOptions['settings']): Promise<Service> {
  const whereabouts = whereaboutsOf(server, settings.host);
  const showsLink = process.stdout.isTTY && settings.adminToken === undefined;

  // The server is running, and a missing link is no reason to stop it: the banner then says how to get one.
  const ownerLink = showsLink
    ? await makeOwnerLink(new ApiClient(server.url, server.adminToken, []), whereabouts.web).catch(
        () => undefined,
      )
    : undefined;

  return {
    banner: banner(whereabouts, ownerLink),
    ready: { facts: whereabouts, sentence: readySentence(whereabouts) },
    stop: server.stop,
  };
}
