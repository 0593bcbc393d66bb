import { isObject, type JsonObject } from '../../model/json';
import { digest } from '../base/digest';
import type { Entry } from '../config/entry';
import type { Server } from '../inventory/servers';
import { placeKey } from './history';
import type { RecordFolder, Stamp } from './record-folder';
import { parseResult, recordOf, type Success } from './results';

const PARENT_TOPIC = 'sign-ins';
// A listing has no age limit, so only this clears away those of entries that are gone.
const MAX_BYTES = 100_000_000;

interface SignIn {
  /** One for each set of capabilities. */
  listings: Success[];
  /** The entry that was signed in with, and a hash of the app and the scopes that it named. */
  place: string | null;
  terms: string | null;
}

/** What each server listed at its latest sign-in. It is kept by identity, so that every client's entry finds it. */
export class SignIns {
  private readonly held = new Map<string, SignIn & { at: number }>();

  constructor(private readonly files: RecordFolder) {}

  /** Known once `add` or `load` has finished. */
  listingsOf({ identity, entries }: Server): readonly Success[] {
    const held = identity === null ? undefined : this.held.get(identity);
    if (!held) return [];
    const own = entries.filter((entry) => placeKey(entry) === held.place);
    return own.length > 0 && own.every((entry) => termsOf(entry) !== held.terms) ? [] : held.listings;
  }

  async load(identity: string): Promise<void> {
    const known = this.held.get(identity)?.at ?? 0;
    const stamps = (await this.files.list(`${PARENT_TOPIC}/${identity}`)).filter(({ at }) => at > known);
    const stored = await this.files.readNewest(stamps, parseSignIn);
    if (stored) this.held.set(identity, stored);
  }

  async add(identity: string, entry: Entry | null, listings: Success[]): Promise<void> {
    const topic = `${PARENT_TOPIC}/${identity}`;
    const source = { place: entry && placeKey(entry), terms: entry && termsOf(entry) };
    const records = listings.map((listing) => ({
      ...recordOf(listing),
      capabilitiesKey: listing.capabilitiesKey,
    }));
    const earlier = await this.files.list(topic);
    if (await this.files.append(topic, '', { ...source, listings: records }))
      await this.files.discard(earlier);
    // Stamped after the write, so that `load` does not take the stored copy for a newer one.
    const at = Date.now();
    this.held.set(identity, { ...source, at, listings: listings.map((listing) => ({ ...listing, at })) });
    await this.files.shrink(PARENT_TOPIC, MAX_BYTES);
  }
}

/** Another app, or other scopes, may be shown other tools. */
function termsOf({ oauth }: Entry): string | null {
  return oauth && 'client' in oauth ? digest([oauth.client.id, oauth.client.scope]) : null;
}

function parseSignIn({ listings, place, terms }: JsonObject, stamp: Stamp): SignIn & { at: number } {
  const parsed = (Array.isArray(listings) ? listings : []).map((listing) =>
    isObject(listing) && typeof listing.capabilitiesKey === 'string'
      ? parseResult(listing, { ...stamp, label: listing.capabilitiesKey })
      : null,
  );
  if (parsed.length === 0 || !parsed.every((listing) => listing?.status === 'ok'))
    throw new Error('it is not the listing of a sign-in');
  return {
    at: stamp.at,
    listings: parsed,
    place: typeof place === 'string' ? place : null,
    terms: typeof terms === 'string' ? terms : null,
  };
}
