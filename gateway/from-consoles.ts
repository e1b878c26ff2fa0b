import type { Address } from '../shared/address.ts';
import { isDoorCommand } from '../shared/link/gateway-frames.ts';
import { commandCodec, replyCodec } from '../shared/protocol/codec.ts';
import { COMMANDS, type Command } from '../shared/protocol/commands.ts';
import type { OfType, Transport } from '../shared/protocol/declaration.ts';
import { MAX_MESSAGE_BYTES } from '../shared/protocol/fields.ts';
import { type Framed, OVERSIZED } from '../shared/protocol/framing.ts';
import type { Connection } from './console/connections.ts';
import type { Line } from './console/line.ts';
import type { Screen } from './console/screen.ts';
import type { Parts } from './parts.ts';

type DatagramCommand = OfType<
  Command,
  'heartbeat' | 'listPlayers' | 'listTables' | 'search' | 'sendMessage' | 'askCard' | 'askResult'
>;

function isDatagram(command: Command): command is DatagramCommand {
  return COMMANDS[command.type].transport === 'udp';
}

/** Reads what consoles say: answers what the mirror can, and passes on the rest. */
export class FromConsoles {
  constructor(private readonly parts: Parts) {}

  connected(address: Address, connection: Connection): void {
    const line = this.parts.lines.open(address);
    line.connections.add(connection);
    line.contact.connected();
    line.missed.connected(() => line.pump());
    this.parts.narrator.connected(address);
  }

  disconnected(address: Address, connection: Connection): void {
    const line = this.parts.lines.find(address);
    line?.connections.remove(connection);
    if (line && !line.connections.newest) line.contact.disconnected(performance.now());
  }

  tcpMessage(address: Address, connection: Connection, framed: Framed): void {
    const command = this.read(address, framed, 'tcp');
    if (!command || isDatagram(command)) return;

    const { outbox, lines, drops } = this.parts;
    const line = lines.open(address);
    line.contact.heard('tcp', performance.now());

    if (isDoorCommand(command)) line.missed.forget();
    else line.missed.tellAll();
    line.pump();

    const hadRoom =
      command.type === 'countTables'
        ? outbox.afterAnswers(address, () => this.countTables(line, connection, command))
        : outbox.command(address, command, connection);
    if (hadRoom) return;

    // To drop one command and take the next would break their order.
    drops.note(address, 'overflow', COMMANDS[command.type].code);
    connection.close();
  }

  datagram(address: Address, framed: Framed): void {
    const command = this.read(address, framed, 'udp');
    if (!command || !isDatagram(command)) return;

    const line = this.parts.lines.find(address);
    const screen = this.authorise(address, line, command);
    if (!line || !screen) return;

    line.contact.heard('udp', performance.now());
    line.reportContact();
    if (!this.serve(address, screen, command))
      this.parts.drops.note(address, 'overflow', COMMANDS[command.type].code);
    line.pump();
  }

  /** Says whether there was room for it. */
  private serve(address: Address, screen: Screen, command: DatagramCommand): boolean {
    const { outbox } = this.parts;

    switch (command.type) {
      case 'heartbeat':
        screen.heartbeat();
        return true;

      case 'listTables':
        screen.listTables();
        return true;

      case 'listPlayers': {
        screen.listPlayers();
        const isSearching = screen.list.matches !== null || outbox.isAwaiting(address, ['search']);
        return !isSearching || outbox.command(address, { type: 'endSearch' });
      }

      case 'search':
        screen.beginSearch();
        return outbox.command(address, command);

      default:
        return outbox.request(address, command);
    }
  }

  private countTables(line: Line, connection: Connection, command: OfType<Command, 'countTables'>): void {
    const { mirror } = this.parts;

    // Until the backend has spoken, a gateway that has restarted does not know who is logged in.
    if (!mirror.terms) {
      line.onceKnown = () => this.countTables(line, connection, command);
      return;
    }

    const screen = this.authorise(line.address, line, command);
    if (!line.screen) connection.close();
    if (!screen) return;

    line.pacer.answer(replyCodec.encode({ type: 'tableCount', tables: mirror.terms.tables }));
    line.pacer.afterwards(() => screen.tables.countSent(performance.now()));
    line.pump();
  }

  private authorise(address: Address, line: Line | undefined, command: Command): Screen | null {
    const screen = line?.screen ?? null;
    const isOwn = !('name' in command) || command.name === screen?.login.own.name;
    if (screen && isOwn) return screen;

    this.parts.drops.note(address, screen ? 'impersonation' : 'not-logged-in', COMMANDS[command.type].code);
    return null;
  }

  private read(address: Address, framed: Framed, transport: Transport): Command | null {
    if (framed === OVERSIZED) {
      this.parts.drops.note(address, 'oversized', `over ${MAX_MESSAGE_BYTES} bytes`);
      return null;
    }

    const decoded = commandCodec.decode(framed, transport);
    if (decoded.outcome === 'read') return decoded.message;
    if (decoded.outcome !== 'blank') this.parts.drops.note(address, decoded.outcome, decoded.detail);
    return null;
  }
}
