import { GAP_MS } from './pacer.ts';

/** How long after an arrival the tables are sent even though the console has not asked how many there are. */
const COUNT_PATIENCE_MS = 2000;

/** The tables of its attraction that a console has been shown. */
export class TableView {
  /** A table that arrives before their count is drawn in the wrong place. */
  opensAt = Number.POSITIVE_INFINITY;
  private readonly shown = new Map<number, string>();
  private readonly demanded = new Set<number>();

  leave(): void {
    this.opensAt = Number.POSITIVE_INFINITY;
    this.shown.clear();
    this.demanded.clear();
  }

  arrive(now: number): void {
    this.leave();
    this.opensAt = now + COUNT_PATIENCE_MS;
  }

  countSent(now: number): void {
    if (Number.isFinite(this.opensAt)) this.opensAt = now + GAP_MS;
  }

  repeatAll(): void {
    this.shown.clear();
  }

  /** The console has asked for these, so they are sent even during a game. */
  demand(tables: Iterable<number>): void {
    for (const table of tables) this.demanded.add(table);
  }

  next(tables: ReadonlyMap<number, string>, { changesToo }: { changesToo: boolean }): string | null {
    const changed = changesToo
      ? [...tables.keys()].filter((table) => this.shown.get(table) !== tables.get(table))
      : [];

    // Taking turns keeps a busy table from starving the others.
    const neverShown = changed.filter((table) => !this.shown.has(table));
    const longestUnsent = [...this.shown.keys()].filter((table) => changed.includes(table));

    for (const table of [...this.demanded, ...longestUnsent, ...neverShown]) {
      const message = tables.get(table);
      this.demanded.delete(table);
      this.shown.delete(table);
      if (message === undefined) continue;

      this.shown.set(table, message);
      return message;
    }
    return null;
  }
}
