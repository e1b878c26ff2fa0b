import { readGatewayBatch } from '../../shared/link/gateway-frames.ts';
import { PING, PONG } from '../../shared/link/link.ts';
import { ATTRACTIONS } from '../../shared/places.ts';
import { AttractionHost } from '../../worker/attraction/attraction.ts';
import { Planet } from '../../worker/planet/planet.ts';
import { timersAt } from '../../worker/rules/presence.ts';
import { planetDatabaseIn, rankingsIn } from '../../worker/store/services.ts';
import { MemoryAlarm, MemoryStorage, quickScrypt } from './memory.ts';

/** The real Planet and attractions, with memory for storage and function calls for a network. */
export class VirtualBackend {
  planet;
  storage = new MemoryStorage();
  alarm = new MemoryAlarm(() => this.planet.onAlarm());
  attractions = new Map();
  links = new Map();

  isDatabaseDown = false;
  /** How many of the attractions' next replies are lost after their commit. */
  repliesToLose = 0;

  constructor(
    readonly db,
    readonly log,
    readonly settings,
  ) {
    for (const name of ATTRACTIONS) {
      const alarm = new MemoryAlarm(() => this.attractions.get(name).host.onAlarm());
      this.attractions.set(name, { storage: new MemoryStorage(), alarm });
    }
    this.wake();
  }

  /** Every object loses its memory, as after hibernating. */
  wake() {
    const { log, settings } = this;
    const open = () => {
      if (this.isDatabaseDown) throw new Error('The database is down');
      return this.db;
    };

    for (const object of this.attractions.values()) {
      object.host = new AttractionHost({ ...object, rankings: rankingsIn(open), log });
    }

    this.planet = new Planet({
      storage: this.storage,
      alarm: this.alarm,
      links: {
        linked: () => [...this.links.keys()],
        lastHeard: (gateway) => this.links.get(gateway)?.heardAt ?? null,
        admissionOf: (gateway) => this.links.get(gateway)?.admission,
        send: (gateway, frames) => this.links.get(gateway)?.socket.send(JSON.stringify(frames)),
        close: (gateway) => {
          this.links.get(gateway)?.socket.close();
          this.links.delete(gateway);
        },
      },
      database: planetDatabaseIn(open, settings),
      attraction: (name) => this.stubOf(name),
      scrypt: quickScrypt,
      log,
      tableCount: settings.tables,
      timers: timersAt(1),
    });
  }

  /** The backend's end of a link. `socket` has `send` and `close`. */
  accept(gateway, socket, admission) {
    const link = { socket, admission, heardAt: Date.now() };

    return {
      received: (text) => {
        link.heardAt = Date.now();
        if (text === PING) return socket.send(PONG);

        const batch = readGatewayBatch(text);
        if ('fault' in batch) throw new Error(`The gateway sent ${batch.fault}`);
        if (batch.frames[0].type === 'hello') this.links.set(gateway, link);
        if (this.links.get(gateway) === link) void this.planet.receive(gateway, batch.frames);
      },

      closed: () => {
        if (this.links.get(gateway) !== link) return;
        this.links.delete(gateway);
        this.planet.loseLink(gateway, link.heardAt);
      },
    };
  }

  stubOf(name) {
    const { host } = this.attractions.get(name);

    return {
      showResult: (question) => host.showResult(question),
      handle: async (call) => {
        const journal = structuredClone(await host.handle(structuredClone(call)));
        if (this.repliesToLose === 0) return journal;

        this.repliesToLose--;
        throw new Error('The object was reset');
      },
    };
  }
}
