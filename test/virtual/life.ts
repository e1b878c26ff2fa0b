const NEVER = new Promise(() => {});

/**
 * One stay of an object in memory. Code cannot be killed, so once the life has ended its writes and
 * frames go nowhere, and whatever it waits for never comes.
 */
export class Life {
  isOver = false;
  private readonly mourners = new Set();
  private callsUnderWay = 0;
  private busyAt = Date.now();

  constructor(private readonly delay) {}

  end() {
    this.isOver = true;
    for (const reject of this.mourners) reject(new Error('The object was reset'));
  }

  isIdleFor(ms) {
    return this.callsUnderWay === 0 && Date.now() - this.busyAt >= ms;
  }

  /** A caller's view of work that this object is doing. */
  unlessEnded(work) {
    return new Promise((resolve, reject) => {
      this.mourners.add(reject);
      work.then(resolve, reject).finally(() => this.mourners.delete(reject));
    });
  }

  limit(ports) {
    const { storage, alarm, links, database, rankings, attraction, scrypt } = ports;

    return {
      ...ports,
      storage: this.silenced(storage, ['put', 'delete']),
      alarm: this.silenced(alarm, ['noLaterThan']),
      links: links && this.silenced(links, ['send', 'close']),
      database: database && this.distantService(database),
      rankings: rankings && this.distantService(rankings),
      attraction: (name) => this.distantService(attraction(name)),
      scrypt: this.distant(scrypt),
    };
  }

  private silenced(port, writers) {
    return new Proxy(port, {
      get: (_, name) => {
        if (writers.includes(name)) this.busyAt = Date.now();
        return this.isOver && writers.includes(name) ? () => {} : port[name].bind(port);
      },
    });
  }

  private distantService(service) {
    return Object.fromEntries(Object.entries(service).map(([name, call]) => [name, this.distant(call)]));
  }

  /** A call that has left still takes effect, though nobody may be there to hear of it. */
  private distant(call) {
    return async (...values) => {
      if (this.isOver) return NEVER;

      this.callsUnderWay++;
      await this.travel();
      const [outcome] = await Promise.allSettled([call(...values)]);
      await this.travel();
      this.callsUnderWay--;
      this.busyAt = Date.now();

      if (this.isOver) return NEVER;
      if (outcome.status === 'rejected') throw outcome.reason;
      return outcome.value;
    };
  }

  private async travel() {
    const ms = this.delay();
    if (ms > 0) await new Promise((resolve) => setTimeout(resolve, ms));
  }
}
