import { dirname, join } from 'node:path';
import { type JsonObject, stringsOf, valueAt } from '../../../model/json';
import type { Definition, Merging } from '../../config/config-reader';
import { serversAt } from '../../config/definitions';
import type { ConfigFile } from '../../config/entry';
import { pathKey } from '../../files/paths';
import { mergeDeep } from '../../config/precedence';
import { type Search, STRICT_JSON } from '../../config/search';
import { constantRule, folderRule, SEPARATOR_RULE } from '../../config/variables';
import { dialectWith } from './dialect';

export const MANIFEST = 'gemini-extension.json';

const SWITCHED_OFF = { code: 'disabled', message: 'Its extension is switched off in this folder.' };

/** Settings replace one another whole, and the winner then overrides an extension's entry field by field. */
export const MERGING: Merging = {
  launchKeys: ['command', 'url', 'httpUrl'],
  layersOf: (rivals) =>
    [
      rivals.find(({ scope }) => scope === 'plugin'),
      rivals.findLast(({ scope }) => scope !== 'plugin'),
    ].filter((layer) => layer !== undefined),
  merge,
  harmless: ['includeTools', 'excludeTools', 'timeout'],
};

export function findExtensions(
  search: Search,
  folder: string,
): { definitions: Definition[]; manifests: ConfigFile[] } {
  const enablement = search.read(join(folder, 'extension-enablement.json'), 'user', { isSettings: true });
  const paths = search.list(folder).map((extension) => join(extension, MANIFEST));
  const manifests = search.readAll(paths, 'plugin', { rejects: STRICT_JSON });
  const active = manifests.filter(({ value }) => {
    const name = valueAt(value, ['name']);
    return (
      typeof name !== 'string' ||
      isEnabled(search, stringsOf(valueAt(enablement?.value, [name, 'overrides'])))
    );
  });
  const definitions = manifests.flatMap((file) =>
    extensionServers(search, file).map((server) =>
      active.includes(file) ? server : { ...server, skipped: SWITCHED_OFF },
    ),
  );
  return { definitions, manifests: active };
}

export function extensionServers(search: Search, file: ConfigFile): Definition[] {
  const rules = [
    constantRule('extensionPath', dirname(file.path)),
    folderRule('workspacePath'),
    SEPARATOR_RULE,
  ];
  return serversAt(search, file, ['mcpServers'], dialectWith(rules));
}

/** A leading `!` switches off, a trailing `*` covers subfolders, and the last match decides. */
function isEnabled({ folder, machine }: Search, overrides: readonly string[]): boolean {
  const slashed = (path: string): string => `/${pathKey(path, machine)}/`.replace(/\/+/g, '/');
  const here = slashed(folder ?? machine.home);
  const last = overrides.findLast((rule) => {
    const path = slashed(rule.replace(/^!|\*$/g, ''));
    return rule.endsWith('*') ? here.startsWith(path) : here === path;
  });
  return !last?.startsWith('!');
}

function merge(lower: JsonObject, higher: JsonObject): JsonObject {
  const merged = { ...lower, ...higher, ...mergeDeep({ env: lower.env ?? {} }, { env: higher.env ?? {} }) };
  const lists: JsonObject = {};
  if (lower.includeTools && higher.includeTools) {
    const allowed = new Set(stringsOf(higher.includeTools));
    lists.includeTools = stringsOf(lower.includeTools).filter((tool) => allowed.has(tool));
  }
  if (lower.excludeTools && higher.excludeTools) {
    lists.excludeTools = [...new Set([...stringsOf(lower.excludeTools), ...stringsOf(higher.excludeTools)])];
  }
  return { ...merged, ...lists };
}
