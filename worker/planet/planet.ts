import type { GatewayFrame, Request } from '../../shared/link/gateway-frames.ts';
import { MAX_WAITING_COMMANDS } from '../../shared/link/link.ts';
import { STATUS_REFUSALS } from '../../shared/link/refusals.ts';
import type { Standing } from '../../shared/link/standing.ts';
import type { PlayerId } from '../../shared/profile.ts';
import { causeOf } from '../log.ts';
import type { ConsoleId, GatewayId } from '../rules/login.ts';
import { type PlanetStatus, planetStatus } from '../rules/status.ts';
import { Lanes } from '../waiting.ts';
import { AccountChanges } from './account-changes.ts';
import { Announcer } from './announcer.ts';
import { Attractions } from './attractions.ts';
import { Closure } from './closure.ts';
import { Commands, type Envelope } from './commands.ts';
import { Door } from './door.ts';
import { Feeds } from './feeds.ts';
import { type GatewayReport, reportGateway } from './gateway-reports.ts';
import { Gateways } from './gateways.ts';
import { Logins } from './logins.ts';
import { Moderation } from './moderation.ts';
import { Pairings } from './pairings.ts';
import type { PlanetPorts } from './ports.ts';
import { Post } from './post.ts';
import { ProfileEdits } from './profile-edits.ts';
import { Requests } from './requests.ts';
import { Roster } from './roster.ts';
import { Searches } from './searches.ts';
import { Seatings } from './seatings.ts';
import { Starts } from './starts.ts';
import { consoleKey, PlanetState } from './state.ts';
import { StatusWriter } from './status-writer.ts';
import { Tunnels } from './tunnels.ts';

/** After a reconnect, a console's resent commands may queue behind their own first copies. */
const MAX_LANE_LENGTH = 3 * MAX_WAITING_COMMANDS;

/** Hears the gateways. Each console has a lane of its own, so one that waits holds up no other. */
export class Planet {
  readonly closure: Closure;
  readonly moderation: Moderation;
  readonly accounts: AccountChanges;
  readonly pairings: Pairings;
  private readonly state: PlanetState;
  private readonly post: Post;
  private readonly feeds: Feeds;
  private readonly status: StatusWriter;
  private readonly edits: ProfileEdits;
  private readonly attractions: Attractions;
  private readonly starts: Starts;
  private readonly tunnels: Tunnels;
  private readonly commands: Commands;
  private readonly requests: Requests;
  private readonly gateways: Gateways;
  private readonly lanes = new Lanes<string>();
  /** Rises when a gateway is sure to resend whatever of its commands has not begun. */
  private readonly resends = new Map<GatewayId, number>();

  constructor(private readonly ports: PlanetPorts) {
    const commit = (): void => this.commit();
    const settle = (): void => this.settle();
    const statusChanged = (): void => this.status.changed();
    const state = new PlanetState(ports.storage);
    const post = new Post(state, ports.links);
    const searches = new Searches(state, post);
    const announcer = ports.webhook && new Announcer(ports.webhook, ports, () => state.occupiedTables());
    const roster = new Roster(state, post, ports.links, searches, (before, after) => {
      statusChanged();
      announcer?.noticeChange(before, after);
    });
    const pairings = new Pairings(state, ports.ice);
    const seatings = new Seatings(state, pairings, post, ports.links);
    const feeds = new Feeds(state, post, roster, seatings, ports.tableCount, statusChanged);
    const logins = new Logins(state, feeds, roster, searches);
    const edits = new ProfileEdits(ports);
    const door = new Door(state, edits, ports);
    const starts = new Starts(state, pairings, seatings, logins, post, ports.alarm);
    const tunnels = new Tunnels(state, pairings, feeds, post, ports.links);
    const attractions = new Attractions(state, starts, tunnels, feeds, post, ports, commit);

    this.state = state;
    this.post = post;
    this.feeds = feeds;
    this.edits = edits;
    this.attractions = attractions;
    this.pairings = pairings;
    this.starts = starts;
    this.tunnels = tunnels;
    this.status = new StatusWriter(ports, () => planetStatus(roster.listed(), state.occupiedTables()));
    this.requests = new Requests(state, post, roster, edits, ports, commit);
    this.gateways = new Gateways(state, post, logins, feeds, searches, ports);
    this.closure = new Closure({
      state,
      post,
      logins,
      edits,
      attractions,
      gateways: this.gateways,
      ports,
      settle,
    });
    this.commands = new Commands({
      state,
      post,
      logins,
      door,
      closure: this.closure,
      edits,
      attractions,
      ports,
    });
    this.moderation = new Moderation(state, post, logins, ports.links, settle);
    this.accounts = new AccountChanges({ state, post, logins, door, edits, links: ports.links, settle });

    this.gateways.noticeLostLinks();
    this.settle();
  }

  /** Resolves once the commands among these frames have taken effect. */
  async receive(gateway: GatewayId, frames: readonly GatewayFrame[]): Promise<void> {
    await Promise.all(frames.map((frame) => this.receiveFrame(gateway, frame)));
  }

  loseLink(gateway: GatewayId, lastHeard: number): void {
    this.gateways.loseLink(gateway, lastHeard);
    this.commit();
  }

  async onAlarm(): Promise<void> {
    const hadConsoles = this.state.consoles.size > 0;
    this.gateways.watch();

    // With the last console goes the last sign that the status may still show somebody.
    if (hadConsoles && this.state.consoles.size === 0) this.status.changed();
    this.status.retry();
    this.settle();
    await this.edits.saveAll();
  }

  isLoggedInThrough(gateway: GatewayId, player: PlayerId): boolean {
    return this.state.sessionOf(player)?.record.gateway === gateway;
  }

  currentStatus(): PlanetStatus {
    return this.status.currentStatus();
  }

  /** Sends Latin-1 text by messenger, from the server's own name. False if the player's console is out of reach. */
  tell(player: PlayerId, text: string): boolean {
    const session = this.state.sessionOf(player);
    if (!session || this.ports.links.lastHeard(session.record.gateway) === null) return false;

    this.post.sendFromServer(session, text);
    this.commit();
    return true;
  }

  setStanding(gateway: GatewayId, standing: Standing): void {
    if (standing.status === 'approved') {
      this.gateways.setStanding(gateway, standing);
      this.settle();
      return;
    }

    // Its consoles hear that they are out before the link goes, and none of its waiting commands begins.
    this.expectResend(gateway);
    this.gateways.expel(gateway);
    this.settle();
    this.ports.links.send(gateway, [{ type: 'refused', ...STATUS_REFUSALS[standing.status] }]);
    this.ports.links.close(gateway);
  }

  reportGateways(gateways: readonly GatewayId[]): GatewayReport[] {
    return gateways.map((gateway) => reportGateway(this.state, this.ports.links, gateway));
  }

  private async receiveFrame(gateway: GatewayId, frame: GatewayFrame): Promise<void> {
    switch (frame.type) {
      case 'hello': {
        const hasRestarted = this.state.gateways.get(gateway)?.boot !== frame.boot;
        this.expectResend(gateway);
        // The backend may have been stopped before it had written the last change.
        if (this.state.consoles.size > 0) this.status.changed();
        this.gateways.greet(gateway, frame);
        this.tunnels.greeted(gateway, { hasRestarted });
        return this.settle();
      }

      case 'received':
        return this.gateways.noteReceived(gateway, frame.serial);

      case 'goodbye':
        this.gateways.sayGoodbye(gateway);
        this.settle();
        return this.ports.links.close(gateway);

      case 'command': {
        const boot = this.state.gateways.get(gateway)?.boot ?? '';
        return this.queueCommand({ ...frame, from: { gateway, address: frame.console }, boot });
      }

      case 'request':
        return this.queueRequest({ gateway, address: frame.console }, frame.request);

      case 'candidates':
        this.tunnels.passOffer(gateway, frame);
        return this.commit();

      case 'pairReport':
        this.tunnels.hearReport(gateway, frame);
        return this.commit();
    }
  }

  private async queueCommand(envelope: Envelope): Promise<void> {
    const { gateway } = envelope.from;
    const lane = consoleKey(envelope.from);
    if (this.lanes.length(lane) >= MAX_LANE_LENGTH)
      return this.askForResend(gateway, 'too many waiting commands');

    const resends = this.resends.get(gateway);
    await this.lanes.run(lane, async () => {
      if (this.resends.get(gateway) !== resends) return;

      try {
        await this.commands.run(envelope);
        this.gateways.keepWatching();
      } catch (error) {
        this.askForResend(gateway, causeOf(error));
      }
      this.settle();
    });
  }

  private async queueRequest(from: ConsoleId, request: Request): Promise<void> {
    if (this.lanes.length(consoleKey(from)) >= MAX_LANE_LENGTH) return;

    await this.lanes.run(consoleKey(from), async () => {
      this.requests.start(from, request);
      this.commit();
    });
  }

  /** No command may overtake one that failed. Closing the link makes the gateway send them again, in order. */
  private askForResend(gateway: GatewayId, cause: string): void {
    this.ports.log.error(
      { gateway, cause },
      'A command could not be carried out; its gateway will send it again',
    );
    this.expectResend(gateway);
    this.ports.links.close(gateway);
    this.gateways.loseLink(gateway, Date.now());
  }

  private expectResend(gateway: GatewayId): void {
    this.resends.set(gateway, (this.resends.get(gateway) ?? 0) + 1);
  }

  private settle(): void {
    this.commit();
    this.attractions.vacateInBackground();
  }

  /** Storage comes first: no frame may tell of something that a crash could undo. */
  private commit(): void {
    this.starts.announceDue();
    this.feeds.publish();
    this.state.write();
    this.post.flush();
  }
}
