import { expect, test } from 'vitest';
import { splitName } from './languages.ts';

test.each([
  ['n_home_s.teml', 'N_HOME', 'es', '.TEML'],
  ['A_HOME_G.TEML', 'A_HOME', 'de', '.TEML'],
  ['A_HOME_D.TEML', 'A_HOME', 'de', '.TEML'],
  ['A_HOME_J.TEML', 'A_HOME', 'en', '.TEML'],
  ['R_BB.TEML', 'R_BB', 'en', '.TEML'],
  ['N_BANNER_I.PNG', 'N_BANNER', 'it', '.PNG'],
  ['POLL1_F', 'POLL1', 'fr', ''],
])('splits %s', (name, stem, language, extension) => {
  expect(splitName(name)).toEqual({ stem, language, extension });
});

test('a home in a language that is no letter is English', () => {
  expect(splitName('r_home_0.teml')).toEqual({ stem: 'R_HOME', language: 'en', extension: '.TEML' });
});
