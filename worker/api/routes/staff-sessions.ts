import { z } from '@hono/zod-openapi';
import { hashPassword, verifyPassword } from '../../../shared/passwords.ts';
import { scryptOf } from '../../scrypt.ts';
import { auditEntry } from '../../store/audit.ts';
import {
  findStaffAccount,
  isUnchanged,
  readStaffAccount,
  type StaffAccount,
  saveStaffPassword,
} from '../../store/staff-accounts.ts';
import { issueToken } from '../../store/tokens.ts';
import { actorOf } from '../actors.ts';
import { ANYONE, STAFF } from '../callers.ts';
import { type Call, endpoint } from '../endpoint.ts';
import { rationGuess } from '../limits.ts';
import { fieldProblem } from '../problems.ts';
import { staffPasswordSchema, typedPasswordSchema } from '../staff-credentials.ts';
import { sessionSchema, showSession } from '../values.ts';

export const signInStaff = endpoint({
  method: 'post',
  path: '/staff/sessions',
  roles: ANYONE,
  summary: 'Sign in as staff',
  body: z.strictObject({ name: z.string().trim().normalize().max(100), password: typedPasswordSchema }),
  status: 201,
  answer: sessionSchema,
  refusals: { 401: 'The name or the password is wrong', 429: 'Too many guesses from this source' },

  async handle(call) {
    const { db, body } = call;
    const account = await findStaffAccount(db, body.name);

    const isRight = await checkPassword(call, body.name, account, body.password);
    if (!account || !isRight) throw fieldProblem(401, 'password', 'The name or the password is wrong.');

    await auditEntry(db, { role: 'staff', name: account.name }, { action: 'staff.signIn' });
    return showSession(await issueToken(db, 'staff', account.id, { onlyIf: isUnchanged(db, account) }));
  },
});

export const getStaffSelf = endpoint({
  method: 'get',
  path: '/staff/me',
  roles: STAFF,
  summary: 'Who this token speaks for',
  answer: z.object({ role: z.enum(['staff', 'owner']), name: z.string() }),

  handle: async (call) => ({ role: call.caller.role, name: (await actorOf(call)).name }),
});

export const changeStaffPassword = endpoint({
  method: 'put',
  path: '/staff/me/password',
  roles: ['staff'],
  summary: "Change one's own password, and end one's other sessions",
  body: z.strictObject({ currentPassword: typedPasswordSchema, newPassword: staffPasswordSchema }),
  refusals: { 403: 'The current password is wrong', 429: 'Too many guesses from this source' },

  async handle(call) {
    const { db, env, caller, body } = call;
    const account = await readStaffAccount(db, caller.staff);

    const isRight = await checkPassword(call, account?.name ?? '', account, body.currentPassword);
    if (!account || !isRight) throw fieldProblem(403, 'currentPassword', 'This is not your password.');

    const passwordHash = await hashPassword(body.newPassword, scryptOf(env));
    await saveStaffPassword(db, await actorOf(call), { ...account, passwordHash }, caller.session);
  },
});

/** Staff names are not public, so an unknown one takes as long to refuse as a wrong password. */
function checkPassword(
  call: Pick<Call, 'db' | 'env' | 'source'>,
  name: string,
  account: StaffAccount | undefined,
  password: string,
): Promise<boolean> {
  const attempt = async (): Promise<boolean> => {
    if (account) return verifyPassword(password, account.passwordHash, scryptOf(call.env));

    await hashPassword(password, scryptOf(call.env));
    return false;
  };
  return rationGuess(call, `staff:${name}`, attempt, 'staff');
}
