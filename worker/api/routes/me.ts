import { z } from '@hono/zod-openapi';
import { verifyPassword } from '../../../shared/passwords.ts';
import { planetOf } from '../../env.ts';
import { enforceStandings } from '../../gateway-tokens.ts';
import { exportRation } from '../../rules/rations.ts';
import { scryptOf } from '../../scrypt.ts';
import { readGatewaysOf } from '../../store/gateways.ts';
import { deleteAccount, saveShowsBirthday } from '../../store/own-account.ts';
import {
  accountSchema,
  newPasswordSchema,
  profileChangesSchema,
  readProfileChanges,
  showAccount,
  typedText,
} from '../account-fields.ts';
import { PLAYERS } from '../callers.ts';
import { endpoint } from '../endpoint.ts';
import { LIMITED, ration, rationGuess, rationObjectCall } from '../limits.ts';
import { refuseIfBanned, replacePassword, requireAccount, withConsoleLoggedOut } from '../own-account.ts';
import { gatherPersonalData, personalDataSchema } from '../personal-data.ts';
import { fieldProblem } from '../problems.ts';

export const getMe = endpoint({
  method: 'get',
  path: '/me',
  roles: PLAYERS,
  summary: "The player's own account",
  answer: accountSchema,

  handle: async (call) => showAccount(await requireAccount(call, call.caller.player)),
});

export const changeMe = endpoint({
  method: 'patch',
  path: '/me',
  roles: PLAYERS,
  summary: 'Change the profile, or opt in to the birthday page',
  description: 'What is left out stays as it is. A console that is logged in gets the change at once.',
  body: z.strictObject({ profile: profileChangesSchema, showsBirthday: z.boolean() }).partial(),
  answer: accountSchema,
  refusals: { 403: 'The player is banned', ...LIMITED },

  async handle(call) {
    const { caller, body, db, env } = call;
    const changes = readProfileChanges(body.profile ?? {});

    if (Object.keys(changes).length > 0) {
      await refuseIfBanned(call, caller.player);
      await rationObjectCall(call, 'accounts');
      await planetOf(env).amendProfile(caller.player, changes);
    }
    if (body.showsBirthday !== undefined) await saveShowsBirthday(db, caller.player, body.showsBirthday);

    return showAccount(await requireAccount(call, caller.player));
  },
});

export const changePassword = endpoint({
  method: 'put',
  path: '/me/password',
  roles: PLAYERS,
  summary: 'Change the password',
  description: 'Every other login ends, web and console.',
  body: z.strictObject({ currentPassword: typedText, newPassword: newPasswordSchema }),
  refusals: { 403: 'The current password is wrong', ...LIMITED },

  async handle(call) {
    const { caller, body, env } = call;
    const { name, passwordHash } = await requireAccount(call, caller.player);

    const isRight = await rationGuess(call, name, () =>
      verifyPassword(body.currentPassword, passwordHash, scryptOf(env)),
    );
    if (!isRight) throw fieldProblem(403, 'currentPassword', 'That is not the current password.');

    await replacePassword(call, caller.player, body.newPassword, { keep: caller.session });
  },
});

export const exportMe = endpoint({
  method: 'get',
  path: '/me/export',
  roles: PLAYERS,
  summary: 'All that the database holds about the player, but for the hashes of their secrets',
  answer: personalDataSchema,
  refusals: LIMITED,

  async handle(call) {
    const { caller, db } = call;

    await ration(call, [exportRation(caller.player)]);
    return gatherPersonalData(db, await requireAccount(call, caller.player));
  },
});

export const deleteMe = endpoint({
  method: 'delete',
  path: '/me',
  roles: PLAYERS,
  summary: 'Delete the account for good',
  description: 'Every login ends, the standings and gateways go, and the name is free again.',
  refusals: { 403: 'The player is banned', ...LIMITED },

  async handle(call) {
    const { caller, db, env } = call;

    await refuseIfBanned(call, caller.player);
    await rationObjectCall(call, 'accounts');

    const gateways = (await readGatewaysOf(db, caller.player)).filter(({ status }) => status !== 'revoked');
    await withConsoleLoggedOut(env, caller.player, 'account-deleted', () => deleteAccount(db, caller.player));
    await enforceStandings(
      env,
      gateways.map((gateway) => ({ ...gateway, status: 'revoked' })),
    );
  },
});
