import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Engine } from '../../../src/core/engine';
import { DEFAULT_SETTINGS } from '../../../src/model/settings';
import { scratchEnvironment, scratchFolder, writeFiles } from '../../support/scratch';

const LISTING = fileURLToPath(new URL('../../fixtures/servers/listing.mjs', import.meta.url));

export const tool = (name: string, description = `Runs ${name} on the notes.`) => ({
  name,
  description,
  inputSchema: { type: 'object', properties: {} },
});

/** A scratch home and project, with servers that list what they are told to and log each start. */
export function scratchSetup() {
  const [home, project, lists] = [scratchFolder(), scratchFolder(), scratchFolder()];
  const startLog = join(lists, 'starts.log');
  const context = {
    machine: { platform: process.platform, home, env: scratchEnvironment(home) },
    folders: [{ name: 'project', path: project }],
    inputs: {},
    editor: null,
  };

  return {
    home,
    project,
    context,
    /** The same, as a running VS Code sees it. */
    editorContext: {
      ...context,
      editor: {
        client: 'vscode',
        userFolder: home,
        version: '1.148.0',
        stateFolders: { profile: home, workspace: null },
        servers: [],
        profileFolder: null,
        workspaceFile: null,
        variables: {},
        settings: {},
      },
    },
    starts: () => (existsSync(startLog) ? readFileSync(startLog, 'utf8').trim().split('\n').length : 0),

    /** A config entry. Asking again for the same `list` changes what that server offers. */
    entry(list: string, tools = [tool('search')]) {
      writeFiles(lists, { [`${list}.json`]: { tools } });
      return {
        command: process.execPath,
        args: [LISTING, join(lists, `${list}.json`)],
        env: { START_LOG: startLog },
      };
    },

    open({ settings = {}, ...options } = {}) {
      return Engine.open(
        {
          context,
          settings: { ...DEFAULT_SETTINGS, ...settings },
          named: null,
          only: [],
          consent: 'everything',
          trusted: true,
          editorTools: [],
          ...options,
        },
        () => undefined,
      );
    },
  };
}

export async function weighed(opening) {
  const engine = await opening;
  await engine.weigh();
  return engine;
}

export const reportOf = async (engine) => (await engine).report();
export const rowsOf = async (engine) => (await reportOf(engine)).servers;
export const statusesOf = async (engine) =>
  Object.fromEntries((await rowsOf(engine)).map(({ id, status }) => [id, status]));
