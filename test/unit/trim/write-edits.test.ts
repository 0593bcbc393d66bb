import assert from 'node:assert/strict';
import {
  chmodSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { join } from 'node:path';
import { writeEdits } from '../../../src/core/trim/write-edits';
import { scratchFolder } from '../../support/scratch';
import { spawnSync } from 'node:child_process';

const edit = (folder: string, name = 'a.json') => ({
  file: join(folder, name),
  before: '{"é":1}',
  after: '{"é":2}',
});
const textOf = (folder: string, name = 'a.json') => readFileSync(join(folder, name), 'utf8');
const onPosix = process.platform === 'win32' ? it.skip : it;

describe('writing edits', () => {
  const encodings = {
    'UTF-8': (text: string) => Buffer.from(text),
    'UTF-8 with a byte-order mark': (text: string) => Buffer.from(`\ufeff${text}`),
    'UTF-16 LE': (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le'),
    'UTF-16 BE': (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
  };
  for (const [name, encode] of Object.entries(encodings)) {
    it(`keeps ${name}`, async () => {
      const folder = scratchFolder({ 'a.json': encode('{"é":1}') });
      await writeEdits([edit(folder)]);
      assert.deepEqual(readFileSync(join(folder, 'a.json')), encode('{"é":2}'));
      assert.deepEqual(readdirSync(folder), ['a.json']);
    });
  }

  it('refuses a file with bytes that could not be written back', async () => {
    const bytes = Buffer.from('"é"', 'latin1');
    const file = join(scratchFolder({ 'a.json': bytes }), 'a.json');
    await assert.rejects(
      writeEdits([{ file, before: '"\ufffd"', after: '"\ufffd" ' }]),
      /is not saved as UTF-8, so an edit would change other characters/,
    );
    assert.deepEqual(readFileSync(file), bytes);
  });

  it('creates a file with its folder, and deletes it to undo that', async () => {
    const folder = scratchFolder();
    const file = join(folder, 'new', 'a.json');
    await writeEdits([{ file, before: null, after: '{}' }]);
    assert.equal(readFileSync(file, 'utf8'), '{}');
    await writeEdits([{ file, before: '{}', after: null }]);
    assert.equal(existsSync(file), false);
  });

  onPosix('writes through a link, and keeps the mode', async () => {
    const folder = scratchFolder({ 'real.json': '{"é":1}' });
    chmodSync(join(folder, 'real.json'), 0o660);
    symlinkSync('real.json', join(folder, 'a.json'));
    await writeEdits([edit(folder)]);
    assert.ok(lstatSync(join(folder, 'a.json')).isSymbolicLink());
    assert.equal(textOf(folder, 'real.json'), '{"é":2}');
    assert.equal(statSync(join(folder, 'real.json')).mode & 0o777, 0o660);
  });

  onPosix('leaves a link to nothing as it is', async () => {
    const folder = scratchFolder();
    symlinkSync('gone.json', join(folder, 'a.json'));
    await assert.rejects(
      writeEdits([{ ...edit(folder), before: null }]),
      /link to a file that does not exist/,
    );
    assert.ok(lstatSync(join(folder, 'a.json')).isSymbolicLink());
  });

  it('writes no file when one has changed since the plan', async () => {
    const folder = scratchFolder({ 'a.json': '{"é":1}', 'b.json': '{"é":1} ' });
    await assert.rejects(
      writeEdits([edit(folder), edit(folder, 'b.json')]),
      /b\.json has changed since the plan/,
    );
    assert.deepEqual([textOf(folder), textOf(folder, 'b.json')], ['{"é":1}', '{"é":1} ']);
  });

  it('refuses a file that has appeared or gone since the plan', async () => {
    const folder = scratchFolder({ 'a.json': '{}' });
    await assert.rejects(writeEdits([{ ...edit(folder), before: null }]), /has changed/);
    await assert.rejects(writeEdits([edit(folder, 'b.json')]), /has changed/);
  });

  it('refuses a read-only file, whoever asks', async () => {
    const folder = scratchFolder({ 'a.json': '{"é":1}' });
    chmodSync(join(folder, 'a.json'), 0o444);
    await assert.rejects(writeEdits([edit(folder)]), { name: 'InputError', message: /is read-only/ });
    assert.equal(textOf(folder), '{"é":1}');
  });

  it('lets exactly one of many writers of the same file through', async () => {
    const folder = scratchFolder({ 'a.json': '{"é":1}' });
    const texts = [2, 3, 4, 5, 6, 7, 8, 9].map((number) => `{"é":${number}}`);
    const outcomes = await Promise.allSettled(texts.map((after) => writeEdits([{ ...edit(folder), after }])));
    const written = texts.filter((_, index) => outcomes[index].status === 'fulfilled');
    assert.deepEqual([written, readdirSync(folder)], [[textOf(folder)], ['a.json']]);
  });

  it('leaves nothing behind when it is called off, not even a new folder', async () => {
    const folder = scratchFolder({ 'a.json': '{"é":1}' });
    const edits = [edit(folder), { file: join(folder, 'new/er/b.json'), before: null, after: '{}' }];
    await assert.rejects(
      writeEdits(edits, () => Promise.reject(new Error('No.'))),
      /No\./,
    );
    assert.deepEqual([textOf(folder), readdirSync(folder)], ['{"é":1}', ['a.json']]);
  });

  it('clears away what a killed writer left, and is not held up by it', async () => {
    const { pid } = spawnSync(process.execPath, ['-e', '']);
    const folder = scratchFolder({ 'a.json': '{"é":1}', [`.a.json.${pid}-0a0a0a0a.mcp-tare`]: '{"é' });
    await writeEdits([edit(folder)]);
    assert.deepEqual([textOf(folder), readdirSync(folder)], ['{"é":2}', ['a.json']]);
  });

  it('takes back the first write when the second fails', async () => {
    const folder = scratchFolder({ 'a.json': '{"é":1}', 'b/.keep': '' });
    const create = { file: join(folder, 'b/c.json'), before: null, after: '{}' };
    const removeFolder = async () => rmSync(join(folder, 'b'), { recursive: true });
    await assert.rejects(writeEdits([edit(folder), create], removeFolder), /c\.json cannot be written/);
    assert.deepEqual([textOf(folder), readdirSync(folder)], ['{"é":1}', ['a.json']]);
  });
});
