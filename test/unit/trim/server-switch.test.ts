import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { relative } from 'node:path';
import { sceneOf } from './scene';

const db = { command: 'x' };
const defining = { mcpServers: { db } };
const local = { type: 'local', command: ['x'] };
const ENABLEMENT = 'home/.gemini/mcp-server-enablement.json';

interface Case {
  client: string;
  files: Record<string, unknown>;
  folder?: string;
  /** The file that is edited, with what it then holds. */
  edited: [file: string, value: unknown];
}

const SWITCHED: Record<string, Case> = {
  "a user's server in Gemini CLI": {
    client: 'gemini-cli',
    files: { 'home/.gemini/settings.json': defining, [ENABLEMENT]: { other: { enabled: false } } },
    edited: [ENABLEMENT, { other: { enabled: false }, db: { enabled: false } }],
  },
  "an extension's server in Gemini CLI": {
    client: 'gemini-cli',
    files: { 'home/.gemini/extensions/e/gemini-extension.json': { name: 'e', ...defining } },
    edited: [ENABLEMENT, { db: { enabled: false } }],
  },
  "a project's server in Gemini CLI": {
    client: 'gemini-cli',
    files: { 'home/.gemini/settings.json': defining, 'project/.gemini/settings.json': defining },
    edited: ['project/.gemini/settings.json', { ...defining, mcp: { excluded: ['db'] } }],
  },
  "a user's server in Copilot CLI": {
    client: 'copilot-cli',
    files: {
      'home/.copilot/mcp-config.json': defining,
      'home/.copilot/settings.json': { disabledMcpServers: ['other'] },
    },
    edited: ['home/.copilot/settings.json', { disabledMcpServers: ['other', 'db'] }],
  },
  "a project's server in Copilot CLI, from a subfolder": {
    client: 'copilot-cli',
    files: { 'project/.github/mcp.json': defining, 'project/sub/a': '' },
    folder: 'project/sub',
    edited: ['project/.github/copilot/settings.local.json', { disabledMcpServers: ['db'] }],
  },
  "a project's server in OpenCode, over the user's of that name": {
    client: 'opencode',
    files: {
      'home/.config/opencode/opencode.json': { mcp: { db: { ...local, enabled: true } } },
      'project/opencode.json': { mcp: { db: local } },
    },
    edited: ['project/opencode.json', { mcp: { db: { ...local, enabled: false } } }],
  },
};

const FILTERED: Record<string, Case> = {
  'a server whose name Gemini CLI cannot tell from another': {
    client: 'gemini-cli',
    files: { 'home/.gemini/settings.json': { mcpServers: { db, DB: db } } },
    edited: ['home/.gemini/settings.json', { mcpServers: { db: { ...db, excludeTools: ['read'] }, DB: db } }],
  },
  "a subfolder's server in Copilot CLI": {
    client: 'copilot-cli',
    files: { 'project/sub/.mcp.json': defining },
    folder: 'project/sub',
    edited: ['project/sub/.mcp.json', { mcpServers: { db: { ...db, tools: [] } } }],
  },
  "a project's server that a user's file of OpenCode keeps on": {
    client: 'opencode',
    files: {
      'home/.opencode/opencode.json': { mcp: { db: { enabled: true } } },
      'project/opencode.json': { mcp: { db: local } },
    },
    edited: ['project/opencode.json', { mcp: { db: local }, tools: { db_read: false } }],
  },
};

async function check({ client, files, folder, edited: [file, value] }: Case, isSwitched: boolean) {
  const scene = sceneOf(client, files, ['read'], { switchesServers: true, folder });
  const textNow = () => (existsSync(scene.path(file)) ? scene.text(file) : null);
  const original = textNow();
  const { edits, servers } = await scene.apply({ drop: ['db/read'] });
  assert.deepEqual(
    [
      edits.map((edit) => relative(scene.path(file), edit.file)),
      scene.json(file),
      servers[0]!.switched === 'off',
    ],
    [[''], value, isSwitched],
  );
  await scene.apply(isSwitched ? { switchOn: ['db'] } : 'undo');
  assert.equal(textNow(), original);
}

describe('the switch of a whole server', () => {
  for (const [name, scene] of Object.entries(SWITCHED))
    it(`turns off ${name}, and on again`, () => check(scene, true));

  for (const [name, scene] of Object.entries(FILTERED))
    it(`would reach too far for ${name}, so the filter is used`, () => check(scene, false));
});
