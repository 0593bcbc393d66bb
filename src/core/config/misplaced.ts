import { basename } from 'node:path';
import { isObject, type Json, type KeyPath, valueAt } from '../../model/json';
import type { Definition, WrongPlaces } from './config-reader';
import { isServer } from './definitions';
import type { Search } from './search';

const USUAL_PLACES: readonly KeyPath[] = [
  ['mcpServers'],
  ['servers'],
  ['mcp_servers'],
  ['mcp'],
  ['mcp', 'servers'],
];

/** Warns of servers in files that the client is known to pass over. */
export function warnOfMisplaced(search: Search, wrong: WrongPlaces, loaded: readonly Definition[]): void {
  const names = new Set(loaded.map(({ name }) => name));
  // A file that only repeats what the client has, such as a template or the target of a link, hides nothing.
  const hidesServer = (servers: Json | undefined): boolean =>
    isObject(servers) && Object.entries(servers).some(([name, value]) => isServer(value) && !names.has(name));
  const message =
    `${search.clientName} does not load servers from this file, so they are not counted. ` +
    `It reads them from ${wrong.instead}.`;
  for (const file of wrong.paths(search).flatMap((path) => search.glance(path) ?? [])) {
    // A settings file has commands and addresses at its top that are no servers.
    const places = /mcp/.test(basename(file.path)) ? [...USUAL_PLACES, []] : USUAL_PLACES;
    const keyPath = places.find((place) => hidesServer(valueAt(file.value, place)));
    if (keyPath) search.warn(file, keyPath, message);
  }
}
