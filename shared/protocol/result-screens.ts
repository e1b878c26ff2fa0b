import type { Catalogue, MessageOf } from './declaration.ts';
import { fixed, integer, text } from './fields.ts';

const ONE = fixed('1');
const FIRST_PAGE = { id: ONE, name: text, page: fixed('0') };

/** The screens after a game share one code, and each game lays it out in its own way. */
export const RESULT_SCREENS = {
  balloonResult: {
    code: 'RP',
    transport: 'udp',
    fields: {
      ...FIRST_PAGE,
      balloons: integer,
      games: integer,
      unknown: ONE,
      total: integer,
      average: integer,
      rank: integer,
    },
    meaning: 'Balloon Charge. Averages and ratios are in hundredths, rounded down.',
    evidence: 'deployed',
  },
  raceResult: {
    code: 'RP',
    transport: 'udp',
    fields: { ...FIRST_PAGE, time: integer, games: integer, unknown: ONE, best: integer, rank: integer },
    meaning: 'A SOAR race. Times are in fiftieths of a second.',
    evidence: 'deployed',
  },
  ballBubbleResult: {
    code: 'RP',
    transport: 'udp',
    fields: {
      ...FIRST_PAGE,
      unknown: fixed('0'),
      games: integer,
      wins: integer,
      unknown2: ONE,
      unknown3: ONE,
      unknown4: ONE,
      winRatio: integer,
      rank: integer,
      average: integer,
      totalBalls: integer,
      bestBalls: integer,
    },
    meaning: 'Ball Bubble.',
    evidence: 'deployed',
  },
  splashResult: {
    code: 'RP',
    transport: 'udp',
    fields: {
      ...FIRST_PAGE,
      games: integer,
      wins: integer,
      losses: integer,
      winRatio: integer,
      rank: integer,
      unknown: ONE,
      unknown2: ONE,
      sunk: integer,
      lost: integer,
      hits: integer,
      shots: integer,
    },
    meaning: 'Splash, all as totals.',
    evidence: 'deployed',
  },
  doroboResult: {
    code: 'RP',
    transport: 'udp',
    fields: {
      ...FIRST_PAGE,
      games: integer,
      score: integer,
      buddies: integer,
      ratio: integer,
      navigator: integer,
      attacker: integer,
      gamesAgain: integer,
      best: integer,
      rank: integer,
    },
    meaning: 'Dream Dorobo.',
    evidence: 'deployed',
  },
  secondResultPage: {
    code: 'RP',
    transport: 'udp',
    fields: { id: ONE, name: text, page: fixed('2'), unknown: { ...fixed('1:1:1:1:1:1:1:1'), greedy: true } },
    meaning: 'Its meaning is unknown; consoles accept this.',
    evidence: 'deployed',
  },
} as const satisfies Catalogue;

export type ResultScreen = MessageOf<typeof RESULT_SCREENS>;
