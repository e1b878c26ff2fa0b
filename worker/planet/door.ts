import type { NumberedCommand } from '../../shared/link/gateway-frames.ts';
import { hashPassword, verifyPassword } from '../../shared/passwords.ts';
import type { OfType } from '../../shared/protocol/declaration.ts';
import { causeOf } from '../log.ts';
import type { Account, ConsoleId } from '../rules/login.ts';
import { nameFault } from '../rules/names.ts';
import { checkRegistration } from '../rules/registration.ts';
import { drop, type Effect, reply } from '../rules/visit.ts';
import type { PlanetPorts } from './ports.ts';
import type { ProfileEdits } from './profile-edits.ts';
import { consoleKey, type PlanetState } from './state.ts';

export type DoorCommand = OfType<NumberedCommand, 'announceName' | 'register' | 'logIn'>;

/** Registration and login: the only commands that need no login, and that cannot do without the database. */
export class Door {
  constructor(
    private readonly state: PlanetState,
    private readonly edits: ProfileEdits,
    private readonly ports: PlanetPorts,
  ) {}

  async answer(from: ConsoleId, command: DoorCommand, id: string): Promise<Effect[]> {
    try {
      if (command.type !== 'register') return await this.admit(from, command);
      return (await this.isBanned(from))
        ? [reply({ type: 'nameRefused' })]
        : await this.register(command, id);
    } catch (error) {
      this.ports.log.error({ cause: causeOf(error) }, 'A login could not be served');

      // The game has no message for "try later".
      return [drop('unavailable', 'the backend cannot check accounts just now'), { type: 'hangUp' }];
    }
  }

  private async admit(
    from: ConsoleId,
    command: OfType<DoorCommand, 'announceName' | 'logIn'>,
  ): Promise<Effect[]> {
    const account = await this.edits.findAccount(command.name);
    if (await this.isBanned(from, account)) return [reply({ type: 'nameRefused' })];

    if (!account) {
      if (nameFault(command.name)) return [reply({ type: 'nameRefused' })];
      return [reply({ type: command.type === 'logIn' ? 'wrongPassword' : 'offerRegistration' })];
    }
    if (this.isLiveElsewhere(account, from)) return [reply({ type: 'nameInUse' })];
    if (command.type === 'announceName') return [reply({ type: 'askPassword' })];

    const isRight = await verifyPassword(command.password, account.passwordHash, this.ports.scrypt);
    if (!isRight) return [reply({ type: 'wrongPassword' })];

    // A ban or another console may have come while the password was being checked.
    if (await this.isBanned(from, account)) return [reply({ type: 'nameRefused' })];
    if (this.isLiveElsewhere(account, from)) return [reply({ type: 'nameInUse' })];
    return welcome(account, command.name, command.microphone);
  }

  private async register(form: OfType<DoorCommand, 'register'>, signUpId: string): Promise<Effect[]> {
    const profile = checkRegistration(form);
    if (typeof profile === 'string') return [reply({ type: profile })];

    const account = await this.ports.database.createAccount({
      name: form.name,
      passwordHash: await hashPassword(form.password, this.ports.scrypt),
      protectCode: form.protectCode.toUpperCase(),
      profile,
      createdAt: Date.now(),
      signUpId,
    });
    if (typeof account === 'string') return [reply({ type: account })];
    return welcome(account, form.name, form.microphone === true);
  }

  private isBanned(from: ConsoleId, account?: Account): Promise<boolean> {
    return this.ports.database.isBanned(account?.player, this.state.publicAddressOf(from));
  }

  private isLiveElsewhere(account: Account, from: ConsoleId): boolean {
    const session = this.state.sessionOf(account.player);
    if (!session || consoleKey(session.record) === consoleKey(from)) return false;

    // A gateway that has gone quiet cannot report its consoles' silence.
    const { gateway } = session.record;
    const gatewayHeardAt =
      this.ports.links.lastHeard(gateway) ?? this.state.gateways.get(gateway)?.seenAt ?? 0;
    return session.login.contact.silence === 'none' && Date.now() - gatewayHeardAt < this.ports.timers.short;
  }
}

function welcome(account: Account, typedName: string, microphone: boolean): Effect[] {
  return [{ type: 'beginLogin', account, typedName, microphone }, reply({ type: 'welcome' })];
}
