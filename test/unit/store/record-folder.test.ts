import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { RecordFolder } from '../../../src/core/store/record-folder';
import { storeFolder } from '../../../src/core/store/store-folder';
import { scratchFolder } from '../../support/scratch';

const WRITER = fileURLToPath(new URL('../../fixtures/store/writer.ts', import.meta.url));

function openJournal(folder = scratchFolder()) {
  const warnings: string[] = [];
  const journal = new RecordFolder(folder, (warning) => warnings.push(warning));
  const values = async (topic: string) => {
    const stamps = await journal.list(topic);
    const records = await Promise.all(stamps.map((stamp) => journal.read(stamp, ({ value }) => value)));
    return records.filter((value) => value !== null);
  };
  return { folder, journal, warnings, values };
}

function startWriter(folder: string, name: string, records: number, bytes: number) {
  const args = ['--import', 'tsx', WRITER, folder, name, String(records), String(bytes)];
  return spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
}

describe('the store', () => {
  it('keeps records in the order written, even within one millisecond', async () => {
    const { journal, values } = openJournal();
    for (const value of [1, 2, 3, 4, 5]) await journal.append('topic', '', { value });
    assert.deepEqual(await values('topic'), [1, 2, 3, 4, 5]);
  });

  it('loses only the record that is truncated, wherever it is cut, and never removes it', async () => {
    const { folder, journal } = openJournal();
    for (const value of ['a', 'b', 'c']) await journal.append('topic', '', { value });
    const file = join(folder, (await journal.list('topic'))[1].path);
    for (let length = statSync(file).size - 1; length >= 0; length--) {
      truncateSync(file, length);
      const reader = openJournal(folder);
      assert.deepEqual(await reader.values('topic'), ['a', 'c']);
      assert.deepEqual(reader.warnings, [`Skipped ${file} and left it as it is: it is damaged.`]);
    }
    await journal.discard(await journal.list('topic'));
    assert.equal(statSync(file).size, 0);
  });

  it('leaves a record of a newer format as it is', async () => {
    const { folder, journal, warnings, values } = openJournal();
    await journal.append('topic', '', { value: 'old' });
    const [stamp] = await journal.list('topic');
    const newer = JSON.stringify({ version: 2, value: 'new' });
    writeFileSync(join(folder, stamp.path), newer);

    await journal.append('topic', '', { value: 'later' });
    assert.deepEqual(await values('topic'), ['later']);
    await journal.discard([stamp]);
    assert.equal(readFileSync(join(folder, stamp.path), 'utf8'), newer);
    assert.match(warnings.join(), /a newer MCP Tare wrote it/);
  });

  it('keeps every record when two programs write at once', async () => {
    const { folder, values } = openJournal();
    await Promise.all(['a', 'b'].map((name) => once(startWriter(folder, name, 40, 10), 'exit')));
    assert.equal(new Set(await values('topic')).size, 80);
  });

  it('keeps every finished record, and no part of another, when the writer is killed', async () => {
    const { folder, warnings, values } = openJournal();
    const writer = startWriter(folder, 'a', Infinity, 2_000_000);
    const finished: string[] = [];
    writer.stdout.setEncoding('utf8').on('data', (lines: string) => {
      finished.push(...lines.trim().split('\n'));
      if (finished.length >= 3) writer.kill('SIGKILL');
    });
    await once(writer, 'close');
    assert.deepEqual((await values('topic')).slice(0, finished.length), finished);
    assert.deepEqual(warnings, []);
  });

  it('warns once, and goes on, when it cannot be written', async () => {
    const { journal, warnings } = openJournal(join(scratchFolder({ file: '' }), 'file', 'store'));
    assert.equal(await journal.append('topic', '', {}), false);
    assert.equal(await journal.append('topic', '', {}), false);
    assert.equal(warnings.length, 1);
    assert.match(warnings[0], /not being saved.*MCP_TARE_HOME/);
  });

  it("lives in each system's state folder, or in MCP_TARE_HOME", () => {
    const folderOn = (platform, env = {}) => storeFolder({ platform, home: 'home', env });
    assert.equal(folderOn('linux'), join('home', '.local', 'state', 'mcp-tare'));
    assert.equal(folderOn('linux', { XDG_STATE_HOME: 'state' }), join('state', 'mcp-tare'));
    assert.equal(folderOn('darwin'), join('home', 'Library', 'Application Support', 'mcp-tare'));
    assert.equal(folderOn('win32', { LOCALAPPDATA: 'local' }), join('local', 'mcp-tare'));
    assert.equal(folderOn('darwin', { MCP_TARE_HOME: 'mine' }), 'mine');
  });
});
