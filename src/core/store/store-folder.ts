import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Machine } from '../base/machine';

/** Where approvals and history live. The extension, the CLI and the MCP server share it. */
export function storeFolder({ platform, home, env }: Machine): string {
  if (env.MCP_TARE_HOME) return env.MCP_TARE_HOME;
  const orDefault = (folder: string | undefined, ...fallback: string[]): string =>
    folder === undefined || folder === '' ? join(home, ...fallback) : folder;
  const stateFolder = {
    linux: orDefault(env.XDG_STATE_HOME, '.local', 'state'),
    darwin: join(home, 'Library', 'Application Support'),
    win32: orDefault(env.LOCALAPPDATA, 'AppData', 'Local'),
  }[platform];
  return join(stateFolder, 'mcp-tare');
}

/** When any program last approved an entry, or weighed one for the first time. It opens no record. */
export async function lastAdditionTo(store: string): Promise<number> {
  const topics = ['approvals', 'results'].map((topic) => stat(join(store, topic)).catch(() => null));
  return Math.max(...(await Promise.all(topics)).map((stats) => stats?.mtimeMs ?? 0));
}
