import { Command } from 'commander';
import { printable } from '../../gateway/logging/lines.ts';
import type { ApiClient } from '../client/api-client.ts';
import { addBackendFlags, withBackend } from '../client/connect.ts';
import { counted } from '../client/words.ts';
import { type CDatabase, readCDatabase } from '../import/c-database.ts';
import { readSource, type Source } from '../import/source.ts';
import { type JudgedAccount, sendAccounts, sendResults } from '../import/transfer.ts';

export function importCommand(): Command {
  const command = new Command('import')
    .description("Bring in the accounts and results of the C server's database")
    .argument('<file>', 'Its planetring.db, which is only read')
    .option('--dry-run', 'Only report what would happen');

  return addBackendFlags(command).action((file: string, { dryRun = false }: { dryRun?: boolean }) => {
    const database = readCDatabase(file);
    return withBackend(command, (api) => bringIn(api, database, dryRun), dryRun ? 'pretend' : 'create');
  });
}

async function bringIn(api: ApiClient, database: CDatabase, isDryRun: boolean): Promise<void> {
  const source = readSource(database);
  const accounts = await sendAccounts(api, source.accounts, isDryRun);

  const accepted = new Set(
    accounts.filter(({ status }) => status !== 'refused').map(({ offer }) => offer.key),
  );
  const wanted = source.results.filter(({ player }) => accepted.has(player));
  const results = await sendResults(api, wanted, isDryRun);

  const remarks = [...accounts.flatMap((account) => remarkOn(account, source)), ...source.remarks];
  for (const remark of remarks) console.log(printable(remark));

  const added = accounts.filter(({ status }) => status === 'new').length;
  const summarise = (title: string, rows: number, counts: { added: number; known: number }): string =>
    `${title}: ${counts.added} ${isDryRun ? 'to import' : 'imported'}, ${counts.known} imported before, ${rows - counts.added - counts.known} skipped.`;

  console.log(summarise('Accounts', database.accounts.length, { added, known: accepted.size - added }));
  console.log(summarise('Results', database.results.length, results));
  console.log(
    isDryRun
      ? 'This was a dry run: nothing was changed.'
      : "Standings are worked out from the results, not copied from the C server's totals.",
  );
}

function remarkOn({ offer, status, remark }: JudgedAccount, { results }: Source): string[] {
  if (remark === null) return [];
  if (status !== 'refused') return [`${offer.name}: ${remark}.`];

  const theirs = results.filter(({ player }) => player === offer.key);
  return [`${offer.name} is skipped, with ${counted(theirs.length, 'result')}: ${remark}.`];
}
