import { resolve } from 'node:path';
import { InputError } from '../core/base/input-error';
import { commandServer, type DirectServer, urlServer } from '../core/inventory/direct-server';
import type { NamedServers } from '../core/inventory/servers';
import { readSnapshots } from '../core/snapshots/read-snapshots';
import type { Flags } from './options';
import { workspaceOf } from './setup';

/** What the user named with `-c`, `--url`, `--tools-json` and `--`. Null when that is nothing. */
export async function namedServers(flags: Flags, command: string[] | null): Promise<NamedServers | null> {
  const configFiles = (flags.config ?? []).map((file) => resolve(file));
  const direct = directServer(flags, command);
  const saved = flags.toolsJson ? await readSnapshots(flags.toolsJson) : [];
  if (!flags.config && !flags.toolsJson) {
    // There is nothing to choose among, so `--server` is free to name it.
    return direct && { configFiles, saved, direct: [{ ...direct, name: flags.server?.[0] ?? direct.name }] };
  }
  return { configFiles, saved, direct: direct ? [direct] : [] };
}

function directServer(flags: Flags, command: string[] | null): DirectServer | null {
  if (flags.url !== undefined) {
    if (command)
      throw new InputError('Give either --url or -- COMMAND. To weigh both, put them in a config file.');
    return urlServer(flags.url, parseHeaders(flags.header ?? []), flags.sse ? 'sse' : 'http');
  }
  if (flags.header ?? flags.sse) throw new InputError(`${flags.header ? '--header' : '--sse'} needs --url.`);
  return command && commandServer(command, workspaceOf(flags), process.env);
}

function parseHeaders(texts: string[]): Record<string, string> {
  const headers = texts.map((text): [string, string] => {
    const colon = text.indexOf(':');
    if (colon < 1) throw new InputError("--header takes a name, a colon and a value: -H 'Name: value'");
    return [text.slice(0, colon).trim(), text.slice(colon + 1).trim()];
  });
  if (new Set(headers.map(([name]) => name.toLowerCase())).size < headers.length) {
    throw new InputError('A header is given twice. Give it once, with its values joined by commas.');
  }
  return Object.fromEntries(headers);
}
