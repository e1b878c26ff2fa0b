import { type Language, unpackLanguages } from '../../shared/profile.ts';
import type { Obstacle } from './seating.ts';

type Warnings = Record<Obstacle, string>;

const ENGLISH: Warnings = {
  noPublicAddress:
    'Players in other homes cannot reach your console, as no public IPv4 address is known for your gateway. This game is unlikely to work.',
  sharedRouter:
    'Another console at this table shares your router, and players outside can reach only one of you. Please take turns.',
};

/** The translations are model-written. */
const WARNINGS: Partial<Record<Language, Warnings>> = {
  English: ENGLISH,
  French: {
    noPublicAddress:
      "Les joueurs des autres foyers ne peuvent pas joindre ta console, car ta passerelle n'a pas d'adresse IPv4 publique connue. Cette partie risque d'échouer.",
    sharedRouter:
      "Une autre console à cette table partage ton routeur, et les joueurs de l'extérieur ne peuvent en joindre qu'une. Jouez à tour de rôle.",
  },
  German: {
    noPublicAddress:
      'Spieler in anderen Haushalten erreichen deine Konsole nicht, da für dein Gateway keine öffentliche IPv4-Adresse bekannt ist. Dieses Spiel klappt wohl nicht.',
    sharedRouter:
      'Eine weitere Konsole an diesem Tisch nutzt deinen Router, und von außen ist nur eine erreichbar. Bitte wechselt euch ab.',
  },
  Spanish: {
    noPublicAddress:
      'Los jugadores de otras casas no pueden llegar a tu consola, porque no se conoce una dirección IPv4 pública de tu pasarela. Es probable que esta partida falle.',
    sharedRouter:
      'Otra consola de esta mesa comparte tu router, y los jugadores de fuera solo pueden llegar a una. Jugad por turnos.',
  },
  Italian: {
    noPublicAddress:
      'I giocatori di altre case non possono raggiungere la tua console, perché non è noto un indirizzo IPv4 pubblico del tuo gateway. Questa partita potrebbe non funzionare.',
    sharedRouter:
      "Un'altra console a questo tavolo usa il tuo router, e i giocatori esterni possono raggiungerne solo una. Giocate a turno.",
  },
};

/** In the first of a profile's languages that we speak. */
export function warningOf(obstacle: Obstacle, languages: number): string {
  const [spoken = ENGLISH] = unpackLanguages(languages).flatMap((language) => WARNINGS[language] ?? []);
  return spoken[obstacle];
}
