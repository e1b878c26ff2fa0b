import type { StaffApi } from './staff-api.ts';

export interface Speaker {
  user: string;
  api: StaffApi;
}

export interface RconCommand {
  name: string;
  parameters: string;
  summary: string;
  /**
   * Gives the reply's text, or undefined for arguments that do not fit.
   * A reply's first word must hold no colon: BigBrotherBot takes the last one there for the command's end.
   */
  run(argumentText: string, speaker: Speaker): Promise<string | undefined> | string | undefined;
}
