import type { Rankings } from '../attraction/result-outbox.ts';
import type { PlanetDatabase } from '../planet/ports.ts';
import { createAccount, findAccount, saveProfile } from './accounts.ts';
import { findBan } from './bans.ts';
import type { Database } from './database.ts';
import { giveBackRations, takeRations } from './rations.ts';
import { recordResults } from './results.ts';
import { readSignUpRules } from './sign-up-rules.ts';
import { readRecord } from './standings.ts';
import { saveStatus } from './status.ts';

// The objects' views of the database. It is opened for each call, so a missing setting fails that call alone.

export function planetDatabaseIn(open: () => Database, options: { uniqueCodes: boolean }): PlanetDatabase {
  return {
    findAccount: async (typedName) => findAccount(open(), typedName),
    signUpRules: async () => readSignUpRules(open(), options),
    createAccount: async (account, rules) => createAccount(open(), account, rules),
    takeRations: async (rations) => (await takeRations(open(), rations)) === undefined,
    giveBackRations: async (rations) => giveBackRations(open(), rations),
    isBanned: async (player, address) => (await findBan(open(), { player, address })) !== undefined,
    saveProfile: async (player, profile) => saveProfile(open(), player, profile),
    saveStatus: async (status) => saveStatus(open(), status),
  };
}

export function rankingsIn(open: () => Database): Rankings {
  return {
    record: async (results) => recordResults(open(), results),
    standingOf: async (player, board) => readRecord(open(), player, board),
  };
}
