export interface TagToken {
  kind: 'tag';
  line: number;
  /** As typed, with its slash if it closes. */
  name: string;
  values: string[];
}

export interface TextToken {
  kind: 'text';
  line: number;
  text: string;
}

/** A `<` with no `>` before the next `<`. */
interface UnfinishedToken {
  kind: 'unfinished';
  line: number;
}

export type Token = TagToken | TextToken | UnfinishedToken;

const PIECE = /<[^<>]*>|<|[^<\r\n]+|\r\n|[\r\n]/g;
const LINE_ENDING = /\r\n|[\r\n]/g;

export function lineAt(source: string, index: number): number {
  return 1 + countLineEndings(source.slice(0, index));
}

function countLineEndings(text: string): number {
  return text.match(LINE_ENDING)?.length ?? 0;
}

/** Line endings give no token, since only `<BR>` breaks a line on the screen. */
export function* readTokens(source: string): Generator<Token> {
  let line = 1;

  for (const [piece] of source.matchAll(PIECE)) {
    const endings = countLineEndings(piece);

    if (piece === '<') {
      yield { kind: 'unfinished', line };
    } else if (piece.startsWith('<')) {
      const [name = '', ...values] = piece.slice(1, -1).trim().split(/\s+/);
      yield { kind: 'tag', line, name, values };
    } else if (endings === 0) {
      yield { kind: 'text', line, text: piece };
    }
    line += endings;
  }
}
