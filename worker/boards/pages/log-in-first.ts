import { WORDS } from '../words/index.ts';
import { type Position, prose, sheetPage } from './layout.ts';

/** What a web visitor, or a console with no login, gets for a page that is all about its reader. */
export function logInFirstPage(at: Position, title: string, back: string): string {
  return sheetPage(at, { title, body: { rows: prose(WORDS[at.language].logInFirst) }, back });
}
