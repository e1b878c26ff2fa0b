import { Command } from 'commander';
import { OperatorError } from '../shared/operator-error.ts';
import { startCommand } from './commands/start.ts';
import { VERSION } from './installation.ts';

const program = new Command('ringgate')
  .description("A server for Planet Ring, Sega's online theme park for the Dreamcast")
  .version(VERSION)
  .addCommand(startCommand());

// A reader that has gone, as in `ringgate start | head`, is no reason to end everyone's game.
process.stdout.on('error', () => {});

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof OperatorError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
