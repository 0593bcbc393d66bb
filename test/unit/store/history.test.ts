import assert from 'node:assert/strict';
import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { History } from '../../../src/core/store/history';
import { RecordFolder } from '../../../src/core/store/record-folder';
import { scratchFolder } from '../../support/scratch';

const entry = { name: 'notes', place: { file: '/project/mcp.json', line: 3, keyPath: ['servers', 'notes'] } };

const openHistory = (folder = scratchFolder()) => new History(new RecordFolder(folder, () => undefined));
const snapshotOf = (description: string, version = '1.0.0') => ({
  version: 1,
  serverInfo: { name: 'notes', version },
  tools: [{ name: 'search', description, inputSchema: { type: 'object' } }],
});
const textOf = (version) => version?.snapshot.tools[0].description;
const textsIn = async (history: History, capabilitiesKey = 'p') =>
  (await history.versions(entry, capabilitiesKey)).map(textOf);

async function historyOf(texts: string[], folder = scratchFolder()) {
  const history = openHistory(folder);
  for (const text of texts) await history.record(entry, 'p', snapshotOf(text));
  return history;
}

describe('history', () => {
  it('keeps a snapshot only when it differs from the last', async () => {
    assert.deepEqual(await textsIn(await historyOf(['a', 'a', 'b', 'b', 'a'])), ['a', 'b', 'a']);
  });

  it('keeps the latest change in view after a new version that changed nothing', async () => {
    const history = await historyOf(['a', 'b']);
    await history.record(entry, 'p', snapshotOf('b', '2.0.0'));
    const trend = history.trendOf(entry, 'p');
    assert.deepEqual([textOf(trend.before), textOf(trend.after)], ['a', 'b']);
  });

  it('remembers what was acknowledged, across programs', async () => {
    const folder = scratchFolder();
    const history = await historyOf(['a', 'b', 'c'], folder);
    assert.equal(textOf(history.trendOf(entry, 'p').acknowledged), 'a');
    await history.acknowledge(entry, 'p');
    assert.equal(history.trendOf(entry, 'p').acknowledged, null);
    const later = await historyOf(['d', 'e'], folder);
    assert.equal(textOf(later.trendOf(entry, 'p').acknowledged), 'c');
  });

  it('takes another list for other capabilities as no change', async () => {
    const history = await historyOf(['a']);
    await history.record(entry, 'q', snapshotOf('more'));
    await history.record(entry, 'p', snapshotOf('a'));
    assert.deepEqual([history.trendOf(entry, 'p'), history.trendOf(entry, 'q')], [null, null]);
  });

  it('carries on under other capabilities when the server had a new version', async () => {
    const history = await historyOf(['a']);
    await history.record(entry, 'q', snapshotOf('b', '2.0.0'));
    assert.deepEqual(await textsIn(history, 'q'), ['a', 'b']);
  });

  describe('when two front ends take turns', () => {
    async function inTurns(...turns: string[]) {
      const history = openHistory();
      for (const [capabilitiesKey, text] of turns.map((turn) => turn.split(' '))) {
        if (text === 'acknowledges') await history.acknowledge(entry, capabilitiesKey);
        else await history.record(entry, capabilitiesKey, snapshotOf(text));
      }
      return history.trendOf(entry, 'editor');
    }

    it('shows a change that the other saw, as it saw it', async () => {
      const { before, after } = await inTurns('cli a', 'cli b', 'editor b');
      assert.deepEqual([textOf(before), textOf(after)], ['a', 'b']);
      assert.match(after.key, /-cli\./);
    });

    it('asks once for a change to be acknowledged', async () => {
      const rest = ['cli a', 'cli b', 'cli acknowledges', 'editor b'];
      assert.equal((await inTurns(...rest)).acknowledged, null);
      assert.equal((await inTurns('editor a', ...rest)).acknowledged, null);
      assert.equal(textOf((await inTurns('editor a', ...rest, 'editor c')).acknowledged), 'b');
    });
  });

  it('is bounded across entries, and forgets the oldest first', async () => {
    const folder = scratchFolder();
    const open = () => new History(new RecordFolder(folder, () => undefined), 25_000);
    const entries = ['a', 'b', 'c'].map((name) => ({ ...entry, name }));
    for (const each of entries) {
      await open().record(each, 'p', snapshotOf('x'.repeat(10_000)));
      // Records of different entries are ordered by the clock alone.
      await delay(2);
    }
    const kept = await Promise.all(entries.map(async (each) => (await open().versions(each, 'p')).length));
    assert.deepEqual(kept, [0, 1, 1]);
  });

  it('is bounded in records', async () => {
    const texts = Array.from({ length: 55 }, (_, index) => `text ${index}`);
    assert.deepEqual(await textsIn(await historyOf(texts)), texts.slice(-50));
  });

  it('is bounded in bytes, but keeps both sides of the latest change', async () => {
    const history = await historyOf(['a', 'b', 'c'].map((letter) => letter.repeat(6_000_000)));
    assert.deepEqual(
      (await textsIn(history)).map((text) => text[0]),
      ['b', 'c'],
    );
  });

  it('passes over a truncated record', async () => {
    const folder = scratchFolder();
    const versions = await (await historyOf(['a', 'b', 'c'], folder)).versions(entry, 'p');
    truncateSync(join(folder, versions[1].key), 20);
    const history = openHistory(folder);
    await history.load(entry, 'p');
    assert.equal(textOf(history.trendOf(entry, 'p').before), 'a');
    assert.deepEqual(await textsIn(history), ['a', 'c']);
  });
});
