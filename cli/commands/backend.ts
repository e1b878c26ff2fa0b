import { Command } from 'commander';
import { runService, type Service } from '../../gateway/commands/service.ts';
import { addSettingFlags, loadSettings } from '../../gateway/settings/options.ts';
import type { Log } from '../../shared/log.ts';
import { banner, readySentence, whereaboutsOf } from '../banner.ts';
import { type BackendOptions, startBackend } from '../host/backend.ts';

const PARTS = ['host', 'backend'] as const;

export function backendCommand(): Command {
  const command = new Command('backend').description(
    'Run the backend alone, for gateways elsewhere to link to',
  );

  return addSettingFlags(command, PARTS).action(() => {
    const settings = loadSettings(command, PARTS);
    return runService(command, settings.logLevel, (log) => start(settings, log));
  });
}

async function start(settings: BackendOptions['settings'], log: Log): Promise<Service> {
  const backend = await startBackend({ settings, log });
  const whereabouts = whereaboutsOf(backend, settings.host);

  return {
    banner: banner(whereabouts),
    ready: { facts: whereabouts, sentence: readySentence(whereabouts) },
    stop: backend.stop,
  };
}
