import { Command } from 'commander';
import { examine } from '../doctor/doctor.ts';
import { addSettingFlags, loadSettings } from '../settings/options.ts';
import { spell } from './program.ts';

const PARTS = ['gateway', 'client'] as const;

export function gatewayDoctorCommand(parent: Command): Command {
  const command = new Command('doctor').description(
    "Check a console's path through this gateway, running or not",
  );

  return addSettingFlags(command, PARTS).action(() =>
    examine({ kind: 'household', settings: loadSettings(command, PARTS), startCommand: spell(parent) }),
  );
}
