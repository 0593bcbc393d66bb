import assert from 'node:assert/strict';
import { checkArguments } from '../../../src/extension/panel/check-arguments';

describe('Calls from the panel', () => {
  it('are cut down to the fields of the protocol', () => {
    const drop = [{ server: 'db', tool: 'query' }];
    const sent = { drop: [{ ...drop[0], file: 'other.json' }], restore: [] };
    assert.deepEqual(checkArguments('applyTrim', ['codex', sent]), ['codex', { drop, restore: [] }]);
  });

  const refused = {
    'an object in place of a name': ['approve', { length: 1 }],
    'an index that is a key': ['openProblem', 'length'],
    'a negative index': ['openSource', 'db', -1],
    'an unknown figure': ['setFigure', 'billed'],
    'half a selection': ['applyTrim', 'codex', { drop: [{ server: 'db' }], restore: [] }],
  };
  for (const [what, [name, ...args]] of Object.entries(refused)) {
    it(`are refused when they hold ${what}`, () => assert.equal(checkArguments(name, args), null));
  }
});
