import assert from 'node:assert/strict';
import { rmSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { ReportCache } from '../../../src/extension/weighing/report-cache';
import { ConfigWatcher } from '../../../src/extension/window/config-watcher';
import { eventually } from '../../editor/support/eventually';
import { scratchFolder, writeFiles } from '../../support/scratch';

describe('The stored report', () => {
  it('is used only when it is whole, and from the same version', async () => {
    const file = join(scratchFolder(), 'storage', 'last-report');
    const report = new Map([['head', '{"window":200000}']]);
    assert.equal(new ReportCache(file, '1').read(), null);
    await new ReportCache(file, '1').write(report);
    assert.deepEqual(new ReportCache(file, '1').read(), report);
    assert.equal(new ReportCache(file, '2').read(), null);
    truncateSync(file, statSync(file).size - 1);
    assert.equal(new ReportCache(file, '1').read(), null);
  });
});

describe('The config watcher', () => {
  it('follows a file whose folders are created, deleted and created again', async () => {
    const root = scratchFolder();
    let changes = 0;
    const watcher = new ConfigWatcher(async () => ++changes > 0);
    const write = () => writeFiles(root, { 'a/b/mcp.json': { changes } });
    await watcher.watch({ files: [join(root, 'a', 'b', 'mcp.json')], folders: [] }, Date.now());
    try {
      for (const step of [write, write, () => rmSync(join(root, 'a'), { recursive: true }), write]) {
        const before = changes;
        step();
        await eventually(() => assert.ok(changes > before));
      }
    } finally {
      watcher.dispose();
    }
  });

  it('sees a change that was made between reading a file and watching it', async () => {
    const file = join(scratchFolder({ 'mcp.json': {} }), 'mcp.json');
    let changes = 0;
    const watcher = new ConfigWatcher(async () => ++changes > 0);
    await watcher.watch({ files: [file], folders: [] }, statSync(file).ctimeMs - 1);
    await eventually(() => assert.equal(changes, 1)).finally(() => watcher.dispose());
  });

  it('does not hold back a file whose many changes each make a difference', async () => {
    const root = scratchFolder();
    let changes = 0;
    const watcher = new ConfigWatcher(async () => ++changes > 0);
    await watcher.watch({ files: [join(root, 'mcp.json')], folders: [] }, Date.now());
    try {
      while (changes < 9) {
        const before = changes;
        writeFiles(root, { 'mcp.json': { changes } });
        await eventually(() => assert.ok(changes > before), 30_000);
      }
    } finally {
      watcher.dispose();
    }
  });
});
