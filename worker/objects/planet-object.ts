import { DurableObject } from 'cloudflare:workers';
import { readGatewayBatch } from '../../shared/link/gateway-frames.ts';
import type { PlayerId } from '../../shared/profile.ts';
import { attractionOf, databaseOf, type Env, settingsOf } from '../env.ts';
import { log } from '../log.ts';
import type { Target, Whereabouts } from '../planet/moderation.ts';
import { Planet } from '../planet/planet.ts';
import type { GatewayId } from '../rules/login.ts';
import { timersAt } from '../rules/presence.ts';
import { scryptOf } from '../scrypt.ts';
import { planetDatabaseIn } from '../store/services.ts';
import { LinkSockets } from './link-sockets.ts';
import { ObjectAlarm } from './object-alarm.ts';

export class PlanetObject extends DurableObject<Env> {
  private readonly sockets: LinkSockets;
  private wakeUp!: ObjectAlarm;
  private planet!: Planet;

  constructor(ctx: DurableObjectState, env: Env) {
    super(ctx, env);
    this.sockets = new LinkSockets(ctx);

    void ctx.blockConcurrencyWhile(async () => {
      const settings = settingsOf(env);
      this.wakeUp = await ObjectAlarm.open(ctx.storage);
      this.planet = new Planet({
        storage: ctx.storage.kv,
        alarm: this.wakeUp,
        links: this.sockets,
        database: planetDatabaseIn(() => databaseOf(env), settings),
        attraction: (name) => attractionOf(env, name),
        scrypt: scryptOf(env),
        log,
        tableCount: settings.tables,
        timers: timersAt(settings.timeScale),
      });
    });
  }

  /** Only the worker calls this, once it has checked the gateway's token. */
  override fetch(request: Request): Response {
    const query = new URL(request.url).searchParams;
    return this.sockets.open(Number(query.get('gateway')), JSON.parse(query.get('admission') ?? ''));
  }

  override async webSocketMessage(socket: WebSocket, message: string | ArrayBuffer): Promise<void> {
    const batch = typeof message === 'string' ? readGatewayBatch(message) : { fault: 'a binary message' };
    if ('fault' in batch) return this.refuse(socket, batch.fault);

    if (batch.frames[0]?.type === 'hello') this.sockets.greet(socket);
    const gateway = this.sockets.gatewayOn(socket);
    if (gateway === undefined) return this.refuse(socket, 'frames before its hello');

    this.sockets.noteHeard(gateway);
    await this.planet.receive(gateway, batch.frames);
  }

  override webSocketClose(socket: WebSocket): void {
    this.noteLoss(socket);
    this.sockets.shut(socket);
  }

  override webSocketError(socket: WebSocket): void {
    this.webSocketClose(socket);
  }

  override alarm(): Promise<void> {
    this.wakeUp.rang();
    return this.planet.onAlarm();
  }

  isLoggedInThrough(gateway: GatewayId, player: PlayerId): boolean {
    return this.planet.isLoggedInThrough(gateway, player);
  }

  tell(player: PlayerId, text: string): boolean {
    return this.planet.tell(player, text);
  }

  whereabouts(): Whereabouts[] {
    return this.planet.moderation.whereabouts();
  }

  kick(target: Target): Whereabouts[] {
    return this.planet.moderation.kick(target);
  }

  broadcast(text: string): number {
    return this.planet.moderation.broadcast(text);
  }

  private refuse(socket: WebSocket, fault: string): void {
    this.noteLoss(socket);
    this.sockets.refuse(socket, { code: 'bad-frame', reason: `The gateway sent ${fault}.`, retry: true });
  }

  private noteLoss(socket: WebSocket): void {
    const gateway = this.sockets.gatewayOn(socket);
    if (gateway !== undefined) this.planet.loseLink(gateway, this.sockets.lastHeard(gateway) ?? Date.now());
  }
}
