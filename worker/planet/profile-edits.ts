import { verifyPassword } from '../../shared/passwords.ts';
import type { PlayerId, Profile } from '../../shared/profile.ts';
import type { Command } from '../../shared/protocol/commands.ts';
import type { OfType } from '../../shared/protocol/declaration.ts';
import { causeOf } from '../log.ts';
import type { Account, Login } from '../rules/login.ts';
import { profileFrom } from '../rules/registration.ts';
import { drop, type Effect } from '../rules/visit.ts';
import { Lanes } from '../waiting.ts';
import type { PlanetPorts } from './ports.ts';
import { StoredMap } from './stored-map.ts';

interface Edit {
  player: PlayerId;
  profile: Profile;
}

const RETRY_MS = 30_000;

/** An edit gets no reply, so a console would never know that it failed: it is kept until the database has it. */
export class ProfileEdits {
  private readonly unsaved: StoredMap<PlayerId, Edit>;
  private readonly lanes = new Lanes<PlayerId>();

  constructor(private readonly ports: PlanetPorts) {
    this.unsaved = new StoredMap(ports.storage, 'unsaved-profile');
  }

  async check(login: Login, form: OfType<Command, 'editProfile'>): Promise<Effect[]> {
    const profile = profileFrom(form);
    if (!profile) return [drop('malformed', 'PM has an impossible entry')];

    const isRight = await verifyPassword(form.password, login.passwordHash, this.ports.scrypt);
    return isRight ? [{ type: 'storeProfile', profile }] : [drop('wrong-password', 'PM')];
  }

  store(player: PlayerId, profile: Profile): void {
    this.unsaved.set(player, { player, profile });
    this.unsaved.write();
    void this.save(player);
  }

  /** An account as it stands with any edit that the database still lacks. */
  async findAccount(typedName: string): Promise<Account | undefined> {
    // An edit that is saved during the read may be missing from the read and from the list afterwards.
    const edits = this.unsaved.values();
    const account = await this.ports.database.findAccount(typedName);
    const edit = edits.find(({ player }) => player === account?.player);
    return account && edit ? { ...account, profile: edit.profile } : account;
  }

  async saveAll(): Promise<void> {
    await Promise.all(this.unsaved.values().map(({ player }) => this.save(player)));
  }

  private save(player: PlayerId): Promise<void> {
    this.ports.alarm.noLaterThan(Date.now() + RETRY_MS);

    return this.lanes.run(player, async () => {
      const edit = this.unsaved.get(player);
      if (!edit) return;

      try {
        await this.ports.database.saveProfile(player, edit.profile);
        if (this.unsaved.get(player) === edit) this.unsaved.delete(player);
        this.unsaved.write();
      } catch (error) {
        this.ports.log.warn(
          { cause: causeOf(error) },
          'The database did not take a profile; it is kept for later',
        );
      }
    });
  }
}
