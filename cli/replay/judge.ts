import type { Likeness } from './likeness.ts';
import type { Step } from './recording.ts';
import type { Expectation } from './script.ts';

export interface Difference {
  /** The recorded reply, or else the last thing that a console had done. */
  near: Step;
  recorded?: Step | undefined;
  replayed?: Step | undefined;
}

interface Arrival extends Likeness {
  step: Step;
  after: Step;
}

/** What one console has heard in one lane. */
interface Lane {
  unclaimed: Arrival[];
  lastHeard?: Arrival;
  lastExpected?: Expectation;
}

/** Sets what a replay hears against what was recorded. */
export class Judge {
  readonly differences: Difference[] = [];
  private readonly lanes = new Map<string, Lane>();

  heard(step: Step, likeness: Likeness, after: Step): void {
    const lane = this.laneOf(step, likeness);
    lane.lastHeard = { ...likeness, step, after };
    lane.unclaimed.push(lane.lastHeard);
  }

  /** Whether waiting any longer could change the verdict. */
  canDecide(expected: Expectation): boolean {
    const lane = this.laneOf(expected.step, expected);
    return isMet(expected, lane) || (!expected.isState && lane.unclaimed.length > 0);
  }

  decide(expected: Expectation): void {
    const lane = this.laneOf(expected.step, expected);
    const wasMet = isMet(expected, lane);
    const isRepeat = this.isRepeat(expected);
    lane.lastExpected = expected;

    const position = lane.unclaimed.findIndex(({ gist }) => gist === expected.gist);
    if (wasMet) {
      const passedOver = lane.unclaimed.splice(0, position + 1).slice(0, -1);
      if (!expected.isState) this.noteUnexpected(passedOver);
    } else if (!expected.isFleeting && !isRepeat) {
      const replayed = expected.isState ? lane.unclaimed.splice(0).at(-1) : lane.unclaimed.shift();
      this.differences.push({ near: expected.step, recorded: expected.step, replayed: replayed?.step });
    }
  }

  /** A state is judged once, however often the recording repeats it. */
  isRepeat(expected: Expectation): boolean {
    return expected.isState && this.laneOf(expected.step, expected).lastExpected?.gist === expected.gist;
  }

  /** Where the recording has come to rest, whatever else the replay has heard is a difference. */
  settle(verdictOn: (arrival: Arrival) => 'early' | 'excused' | 'unexpected'): void {
    for (const lane of this.lanes.values()) {
      const { unclaimed, lastExpected } = lane;
      const extra = unclaimed.filter((arrival) => verdictOn(arrival) === 'unexpected');
      const last = extra.at(-1);
      lane.unclaimed = unclaimed.filter((arrival) => verdictOn(arrival) === 'early');

      if (!last?.isState) this.noteUnexpected(extra);
      else if (last === lane.lastHeard && last.gist !== lastExpected?.gist) this.noteUnexpected([last]);
    }
  }

  private noteUnexpected(arrivals: readonly Arrival[]): void {
    for (const { step, after } of arrivals) this.differences.push({ near: after, replayed: step });
  }

  private laneOf({ console }: Step, { lane }: Likeness): Lane {
    const found = this.lanes.get(`${console} ${lane}`) ?? { unclaimed: [] };
    this.lanes.set(`${console} ${lane}`, found);
    return found;
  }
}

function isMet({ gist, isState }: Expectation, { unclaimed, lastHeard }: Lane): boolean {
  return unclaimed.some((arrival) => arrival.gist === gist) || (isState && lastHeard?.gist === gist);
}
