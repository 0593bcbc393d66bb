import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { readClaims } from '../../../src/core/store/owned-rules';
import { RecordFolder } from '../../../src/core/store/record-folder';
import { storeFolder } from '../../../src/core/store/store-folder';
import { scratchFolder, writeFiles } from '../../support/scratch';
import { rowsOf, scratchSetup, tool } from '../engine/scratch-setup';
// What users have stored must open in every later release. These records are written by hand, as format 1 has them.

const hash = (value: unknown) =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 24);
const NO_CAPABILITIES = '44136fa3';

describe('a store of format 1', () => {
  it('keeps the approval of an entry that Claude Code has for one project alone', async () => {
    const setup = scratchSetup();
    const file = join(setup.home, '.claude.json');
    const notes = { command: 'node', args: ['server.mjs'] };
    writeFiles(setup.home, { '.claude.json': { projects: { [setup.project]: { mcpServers: { notes } } } } });
    const fingerprint = hash([file, 'notes', ['node', ['server.mjs'], [], false], [], []]);
    writeFiles(storeFolder(setup.context.machine), {
      [`approvals/${fingerprint}/1--0a.json`]: { version: 1, fingerprint, name: 'notes', file },
    });
    const [{ launch }] = await rowsOf(setup.open({ consent: 'nothing' }));
    assert.deepEqual([launch.consent, launch.inEmptyFolder], ['given', false]);
  });

  it("keeps an approval that covers an env file's text, also past a later comment", async () => {
    const setup = scratchSetup();
    const [file, envFile] = ['.vscode/mcp.json', '.env'].map((name) => join(setup.project, name));
    writeFiles(setup.project, {
      '.vscode/mcp.json': { servers: { notes: { command: 'run', envFile } } },
      '.env': 'A=1',
    });
    const fingerprint = hash([file, 'notes', ['run', [], [['A', '1']], false], [[envFile, 'A=1']], []]);
    writeFiles(storeFolder(setup.context.machine), {
      [`approvals/${fingerprint}/1--0a.json`]: { version: 1, fingerprint, name: 'notes', file },
    });
    const consent = async () => (await rowsOf(setup.open({ consent: 'nothing' })))[0].launch.consent;
    assert.equal(await consent(), 'given');
    writeFiles(setup.project, { '.env': '# Why\nA=1' });
    assert.equal(await consent(), 'given');
  });

  it('opens whole: approval, result, history and acknowledgement', async () => {
    const setup = scratchSetup();
    const file = join(setup.project, '.vscode', 'mcp.json');
    const notes = { command: 'notes-server', args: ['--quiet'], env: { MODE: 'read' } };
    writeFiles(setup.project, { '.vscode/mcp.json': { servers: { notes } } });

    const fingerprint = hash([
      file,
      'notes',
      ['notes-server', ['--quiet'], [['MODE', 'read']], false],
      [],
      [],
    ]);
    const place = hash([file, ['servers', 'notes'], 'notes']);
    const [first, second, third] = [0, 600, 1_300].map((words) => ({
      version: 1,
      tools: [tool('search', `Finds${' notes'.repeat(words)}`)],
    }));
    const now = Date.now();
    const history = [first, second, third].map((snapshot, index) => [
      `history/${place}/${now + index}-${NO_CAPABILITIES}.${hash(snapshot)}.0.0-0a.json`,
      { version: 1, file, name: 'notes', snapshot },
    ]);
    writeFiles(storeFolder(setup.context.machine), {
      [`approvals/${fingerprint}/${now}--0a.json`]: { version: 1, fingerprint, name: 'notes', file },
      [`results/${fingerprint}/${now}-${NO_CAPABILITIES}-0a.json`]: {
        version: 1,
        status: 'ok',
        snapshot: third,
        exact: true,
        transport: 'stdio',
        notes: [],
      },
      [`acknowledged/${place}/${now}--0a.json`]: { version: 1, seenAt: now + 1 },
      ...Object.fromEntries(history),
    });

    const engine = await setup.open({ context: setup.editorContext, consent: 'nothing' });
    const [{ status, launch, weighedAt, growth }] = await rowsOf(engine);
    assert.deepEqual([status, launch.consent, weighedAt, growth.unacknowledged], ['ok', 'given', now, 700]);
    assert.deepEqual(
      (await engine.history('notes')).map(({ diff }) => diff?.delta),
      [undefined, 600, 700],
    );
  });

  it('opens what trims claimed, and passes over a kind that it does not know', async () => {
    const file = 'settings.json';
    const claimed = [
      { file, path: ['permissions', 'deny'], kind: 'rule', name: 'mcp__notes__search' },
      { file, path: ['mcpServers', 'notes', 'tools'], kind: 'omission', name: 'search' },
      { file, path: ['mcpServers', 'notes', 'tools'], kind: 'replaced', value: '*' },
      { file, path: ['mcpServers', 'db', 'tools'], kind: 'replaced', value: null },
    ];
    const released = [{ file, path: [], kind: 'created' }];
    const record = { version: 1, claimed: [...claimed, { file, path: [], kind: 'later' }], released };
    const earlier = { version: 1, claimed: released, released: [] };
    const folder = scratchFolder({ 'claims/1--0a.json': earlier, 'claims/2--0b.json': record });
    assert.deepEqual((await readClaims(new RecordFolder(folder, assert.fail))).held(), claimed);
  });
});
