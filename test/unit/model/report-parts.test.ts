import assert from 'node:assert/strict';
import {
  applyUpdate,
  NO_PARTS,
  reportJoiner,
  splitReport,
  updateFrom,
} from '../../../src/model/report-parts';
import { reportOf, tool, unweighed, weighed } from '../formats/sample-report';

describe('a report in parts', () => {
  const [notes, files] = [weighed('notes', [tool('read', 100)]), weighed('files', [tool('list', 50)])];
  const first = reportOf([notes, files, unweighed('gone', 'failed')]);
  const second = { ...first, servers: [{ ...first.servers[1], weighing: true }, first.servers[0]] };
  const update = updateFrom(splitReport(first), splitReport(second));

  it('sends only the row that changed', () => {
    assert.deepEqual(
      update.flatMap(([key, text]) => (text === null ? [] : key)),
      ['row:files'],
    );
  });

  it('comes out whole, in its new order', () => {
    const join = reportJoiner();
    assert.deepEqual(join(splitReport(first)), first);
    assert.deepEqual(join(applyUpdate(splitReport(first), update)), second);
  });

  it('is not put together from parts that never came', () =>
    assert.equal(applyUpdate(NO_PARTS, update), null));
});
