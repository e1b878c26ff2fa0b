import { z } from '@hono/zod-openapi';
import type { PlayerId } from '../../../shared/profile.ts';
import { planetOf, settingsOf } from '../../env.ts';
import { recoveryMessageRation, recoveryRation } from '../../rules/rations.ts';
import { CODE_LENGTH, codeFrom, readCode } from '../../rules/recovery.ts';
import { giveBackRations } from '../../store/rations.ts';
import { issueToken, redeemToken } from '../../store/tokens.ts';
import { newPasswordSchema, typedText } from '../account-fields.ts';
import { ANYONE } from '../callers.ts';
import { type Call, endpoint } from '../endpoint.ts';
import { LIMITED, ration, rationGuess, rationObjectCall } from '../limits.ts';
import {
  beginSession,
  refuseIfBanned,
  replacePassword,
  requireAccount,
  requireNamed,
} from '../own-account.ts';
import { fieldProblem, Problem } from '../problems.ts';
import { isoTime, sessionSchema, timeSchema } from '../values.ts';

const OUT_OF_REACH =
  'A code can only go to a console that is on the planet under that name right now, through a gateway in its own home. Ask the staff for a reset link.';

const recoveredSchema = z.object({ name: z.string(), ...sessionSchema.shape });

export const sendRecoveryCode = endpoint({
  method: 'post',
  path: '/recovery/codes',
  roles: ANYONE,
  summary: 'Send a code by messenger to the console on which a player is logged in',
  body: z.strictObject({ name: typedText }),
  status: 202,
  answer: z.object({ expiresAt: timeSchema }),
  refusals: {
    403: 'Recovery by messenger is turned off',
    404: 'Nobody has that name',
    409: 'No console can be sent the code',
    ...LIMITED,
  },

  async handle(call) {
    const { db, env, source } = call;
    const { recovery } = settingsOf(env);
    if (recovery === 'off')
      throw new Problem(403, 'This planet sends no codes. Ask the staff for a reset link.');

    const { player } = await requireNamed(call, call.body.name);
    const message = recoveryMessageRation(player);
    await rationObjectCall(call, 'accounts', recoveryRation(source));
    await ration(call, [message]);

    const code = codeFrom(crypto.getRandomValues(new Uint8Array(CODE_LENGTH)));
    if (!(await planetOf(env).sendRecoveryCode(player, code, recovery))) {
      await giveBackRations(db, [message]);
      throw fieldProblem(409, 'name', OUT_OF_REACH);
    }

    const { expiresAt } = await issueToken(db, 'recoveryCode', player, { token: tokenOf(player, code) });
    return { expiresAt: isoTime(expiresAt) };
  },
});

export const recoverWithCode = endpoint({
  method: 'post',
  path: '/recovery/by-code',
  roles: ANYONE,
  summary: 'Set a new password with a code from the messenger, and sign in',
  description: 'Every other login ends, web and console.',
  body: z.strictObject({ name: typedText, code: typedText, password: newPasswordSchema }),
  status: 201,
  answer: recoveredSchema,
  refusals: { 403: 'The code is wrong, used or expired', 404: 'Nobody has that name', ...LIMITED },

  async handle(call) {
    const { body, db } = call;
    const { player, name } = await requireNamed(call, body.name);

    // Apart from guesses at the password, which whoever comes here has probably used up.
    const redeemed = await rationGuess(call, `recovery:${name}`, () =>
      redeemToken(db, 'recoveryCode', tokenOf(player, readCode(body.code))),
    );
    if (redeemed === undefined) throw fieldProblem(403, 'code', 'That code is wrong, used or expired.');

    return recover(call, player, body.password);
  },
});

export const recoverWithLink = endpoint({
  method: 'post',
  path: '/recovery/by-link',
  roles: ANYONE,
  summary: 'Set a new password with the code in a link from the staff, and sign in',
  description: 'Every other login ends, web and console.',
  body: z.strictObject({ code: z.string(), password: newPasswordSchema }),
  status: 201,
  answer: recoveredSchema,
  refusals: { 403: 'The link has been used, or has expired' },

  // Staff vouch for whoever holds a link, so it works when the day's cap has been spent.
  async handle(call) {
    const player = await redeemToken(call.db, 'resetLink', call.body.code);
    if (player === undefined) throw fieldProblem(403, 'code', 'This link has been used, or has expired.');

    return recover(call, player, call.body.password);
  },
});

/** A code is short, so it counts only together with its player. */
function tokenOf(player: PlayerId, code: string): string {
  return `${player}/${code}`;
}

async function recover(
  call: Pick<Call, 'db' | 'env' | 'source'>,
  player: PlayerId,
  password: string,
): Promise<z.infer<typeof recoveredSchema>> {
  const { name } = await requireAccount(call, player);
  await refuseIfBanned(call, player);

  const passwordHash = await replacePassword(call, player, password);
  return { name, ...(await beginSession(call, player, passwordHash)) };
}
