import { Command } from 'commander';
import { runService, type Service } from '../../gateway/commands/service.ts';
import { addSettingFlags, loadSettings } from '../../gateway/settings/options.ts';
import type { Log } from '../../shared/log.ts';
import { ALL_PARTS, type Settings } from '../../shared/settings/index.ts';
import { banner, readySentence, whereaboutsOf } from '../banner.ts';
import { startServer } from '../host/server.ts';

export function startCommand(): Command {
  const command = new Command('start').description('Run the whole server on this machine');

  return addSettingFlags(command, ['host', 'gateway', 'backend']).action(() => {
    const settings = loadSettings(command, ALL_PARTS);
    return runService(command, settings.logLevel, (log) => start(settings, log));
  });
}

async function start(settings: Settings, log: Log): Promise<Service> {
  const server = await startServer({ settings, log });
  const whereabouts = whereaboutsOf(server, settings.host);

  return {
    banner: banner(whereabouts),
    ready: { facts: whereabouts, sentence: readySentence(whereabouts) },
    stop: server.stop,
  };
}
