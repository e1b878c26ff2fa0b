import { and, count, desc, eq } from 'drizzle-orm';
import type { PlayerId } from '../../shared/profile.ts';
import type { Questionnaire, Tally } from '../boards/content.ts';
import type { Database } from './database.ts';
import { answers, questionnaires } from './schema/boards.ts';

export function readLatestQuestionnaires(db: Database, limit: number): Promise<Questionnaire[]> {
  return db.select().from(questionnaires).orderBy(desc(questionnaires.id)).limit(limit);
}

export async function readQuestionnaire(db: Database, id: number): Promise<Questionnaire | undefined> {
  const [questionnaire] = await db.select().from(questionnaires).where(eq(questionnaires.id, id));
  return questionnaire;
}

export async function readAnswer(
  db: Database,
  questionnaire: number,
  player: PlayerId,
): Promise<number | undefined> {
  const [answer] = await db
    .select()
    .from(answers)
    .where(and(eq(answers.questionnaire, questionnaire), eq(answers.player, player)));
  return answer?.choice;
}

/** Replaces the player's earlier answer. */
export async function saveAnswer(db: Database, answer: typeof answers.$inferInsert): Promise<void> {
  await db
    .insert(answers)
    .values(answer)
    .onConflictDoUpdate({ target: [answers.questionnaire, answers.player], set: { choice: answer.choice } });
}

export async function readTally(db: Database, questionnaire: number): Promise<Tally> {
  const rows = await db
    .select({ choice: answers.choice, players: count() })
    .from(answers)
    .where(eq(answers.questionnaire, questionnaire))
    .groupBy(answers.choice);
  return new Map(rows.map(({ choice, players }) => [choice, players]));
}
