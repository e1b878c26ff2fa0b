import { Command } from 'commander';
import { addBackendFlags, runningBackend } from '../client/connect.ts';
import { makeOwnerLink } from '../client/owner-link.ts';

export function ownerLinkCommand(): Command {
  const command = new Command('owner-link').description(
    'Print a link that signs the owner in to the site, once',
  );

  return addBackendFlags(command).action(async () => {
    console.log(await makeOwnerLink(await runningBackend(command)));
  });
}
