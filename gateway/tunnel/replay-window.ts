/** How far behind the newest a datagram may come: about four seconds at the highest rate allowed. */
export const WINDOW_LENGTH = 1024;

/** Admits each number once, in any order, unless it is too old to be remembered. */
export class ReplayWindow {
  private readonly slots = new Float64Array(WINDOW_LENGTH).fill(-1);
  private newest = -1;

  admits(number: number): boolean {
    const slot = number % WINDOW_LENGTH;
    if (number <= this.newest - WINDOW_LENGTH || this.slots[slot] === number) return false;

    this.slots[slot] = number;
    this.newest = Math.max(this.newest, number);
    return true;
  }
}
