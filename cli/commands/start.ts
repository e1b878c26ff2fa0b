import { Command } from 'commander';
import { createLog } from '../../gateway/logging/index.ts';
import { addSettingFlags, loadSettings, unknownVariables } from '../../gateway/settings/options.ts';
import { ALL_PARTS, type Settings } from '../../shared/settings/index.ts';
import { banner, readySentence, whereaboutsOf } from '../banner.ts';
import { startServer } from '../host/server.ts';
import { untilInterrupted } from '../interruption.ts';

export function startCommand(): Command {
  const command = new Command('start').description('Run the whole server on this machine');
  return addSettingFlags(command, ALL_PARTS).action(() => serve(loadSettings(command, ALL_PARTS)));
}

async function serve(settings: Settings): Promise<void> {
  const log = createLog(settings.logLevel);
  for (const variable of unknownVariables()) {
    log.warn(
      { variable },
      `${variable} is not a setting, and is ignored; "ringgate start --help" lists them`,
    );
  }

  // Until it has started, Ctrl-C simply ends the process: nobody is playing, and every part survives that.
  const server = await startServer({ settings, log });
  const interrupted = untilInterrupted();

  const whereabouts = whereaboutsOf(server, settings.host);
  if (process.stdout.isTTY) {
    console.log(banner(whereabouts));
  } else {
    log.info(whereabouts, readySentence(whereabouts));
  }

  await interrupted;
  await server.stop();
  log.info({}, 'Ringgate has stopped');
}
