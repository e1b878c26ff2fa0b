/** A rate, and a second's worth of it at once. It keeps no clock: the time is passed in. */
export class Allowance {
  private left: number;
  private countedAt = 0;

  constructor(private readonly perSecond: number) {
    this.left = perSecond;
  }

  spend(amount: number, now: number): boolean {
    this.left = Math.min(this.perSecond, this.left + ((now - this.countedAt) * this.perSecond) / 1000);
    this.countedAt = now;
    if (amount > this.left) return false;

    this.left -= amount;
    return true;
  }
}

/** For one mate, one way. A modem carries 7 kB a second, and a game draws 60 frames. */
export const MAX_DATAGRAMS_PER_SECOND = 250;
export const MAX_BYTES_PER_SECOND = 64_000;

export class TrafficBound {
  private readonly datagrams = new Allowance(MAX_DATAGRAMS_PER_SECOND);
  private readonly bytes = new Allowance(MAX_BYTES_PER_SECOND);

  admits(length: number, now: number): boolean {
    return this.datagrams.spend(1, now) && this.bytes.spend(length, now);
  }
}
