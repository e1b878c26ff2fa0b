import { OperatorError } from '../shared/operator-error.ts';
import { databaseOf, type Env } from './env.ts';
import { causeOf } from './log.ts';
import { accounts } from './store/schema/accounts.ts';

/** Says in a sentence why nobody could log in, or gives null if they can. */
export async function findFault(env: Env): Promise<string | null> {
  try {
    await databaseOf(env).select({ id: accounts.id }).from(accounts).limit(1);
    return null;
  } catch (error) {
    if (error instanceof OperatorError) return error.message;
    return causeOf(error).includes('no such table')
      ? 'The database has not been migrated.'
      : 'The database cannot be reached.';
  }
}
