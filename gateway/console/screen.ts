import type { LoginEntry } from '../../shared/link/feeds.ts';
import { isAttraction } from '../../shared/places.ts';
import { type Listing, listingOf, type Mirror } from '../mirror.ts';
import { ListView } from './list-view.ts';
import { SeatView } from './seat-view.ts';
import { TableView } from './table-view.ts';

/** Commands that the backend has not yet answered, and that make what the mirror holds unfit to send. */
export interface Unanswered {
  move: boolean;
  search: boolean;
}

/**
 * What one logged-in console shows, and the datagram that would next bring it up to date.
 * Nothing is queued, so a newer entry takes the place of an older one that was never sent.
 */
export class Screen {
  readonly seats = new SeatView();
  readonly tables = new TableView();
  readonly list: ListView;
  private own: Listing;
  private ownShown: string | null = null;
  /** The list waits until the console has shown that it is listening. */
  private listening = false;

  constructor(
    private readonly mirror: Mirror,
    public login: LoginEntry,
    now: number,
  ) {
    this.list = new ListView(mirror);
    this.own = listingOf(login.own);
    if (login.visit !== null) this.tables.arrive(now);
  }

  update(login: LoginEntry, now: number): void {
    if (login.visit === null) this.tables.leave();
    else if (login.visit !== this.login.visit) this.tables.arrive(now);
    if (!login.seating) this.seats.forget();

    this.login = login;
    this.own = listingOf(login.own);
  }

  heartbeat(): void {
    this.repeatOwn();

    const { activity } = this.login.own;
    if (activity === 'walking') this.tables.repeatAll();
    if (activity === 'seated') this.seats.repeatAll();
    if (activity !== 'playing') this.list.repeatSome();
  }

  listPlayers(): void {
    this.repeatOwn();
    this.list.refill();
  }

  beginSearch(): void {
    this.repeatOwn();
    this.list.restart();
  }

  listTables(): void {
    this.tables.demand(this.tablesHere().keys());
  }

  /** In order of urgency: the own table, the own entry, the other tables, the list. */
  next(now: number, unanswered: Unanswered): string | number {
    const { seating, own } = this.login;
    const isPlaying = own.activity === 'playing';
    const tablesAreOpen = now >= this.tables.opensAt && !unanswered.move;

    const urgent =
      (seating && this.seats.next(seating)) ??
      this.nextOwn() ??
      (tablesAreOpen ? this.tables.next(this.tablesHere(), { changesToo: !isPlaying }) : null);
    if (urgent !== null) return urgent;

    const listIsOpen = this.listening && !isPlaying && !unanswered.search;
    const listed = listIsOpen ? this.list.next(this.own, now) : Number.POSITIVE_INFINITY;
    if (typeof listed === 'string' || now >= this.tables.opensAt) return listed;
    return Math.min(listed, this.tables.opensAt);
  }

  private repeatOwn(): void {
    this.listening = true;
    this.ownShown = null;
  }

  private nextOwn(): string | null {
    if (!this.listening || this.ownShown === this.own.message) return null;
    this.ownShown = this.own.message;
    return this.ownShown;
  }

  private tablesHere(): ReadonlyMap<number, string> {
    const { place } = this.login.own;
    return isAttraction(place) ? this.mirror.tablesIn(place) : new Map();
  }
}
