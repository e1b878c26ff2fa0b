import type { PublicStatus } from '../../rules/public-status.ts';
import { foldIntoDay } from '../live/day.ts';
import { Hours } from '../live/hours.tsx';
import { Planet } from '../live/planet.tsx';
import { StatusFeed } from './feed.ts';
import { takeOver } from './take-over.ts';

function followPlanet(container: HTMLElement): void {
  const draw = takeOver(container);
  let latest: PublicStatus | undefined;

  new StatusFeed((feed, status) => {
    latest = status ?? latest;
    if (latest) draw(<Planet status={latest} feed={feed} />);
  }).start();
}

function showOwnHours(container: HTMLElement): void {
  const week: number[] = JSON.parse(container.dataset.week ?? '[]');
  const results = foldIntoDay(week, -new Date().getTimezoneOffset());
  takeOver(container)(<Hours results={results} zone="your time" />);
}

const planet = document.getElementById('planet');
if (planet) followPlanet(planet);

const hours = document.getElementById('hours');
if (hours) showOwnHours(hours);
