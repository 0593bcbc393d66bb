import assert from 'node:assert/strict';
import { checkArguments } from '../../../src/extension/panel/check-arguments';
import { NO_CUT } from '../../../src/model/trim';

describe('Calls from the panel', () => {
  it('are cut down to the fields of the protocol', () => {
    const drop = [{ server: 'db', tool: 'query' }];
    const sent = { drop: [{ ...drop[0], file: 'other.json' }], restore: [] };
    const goal = { ...NO_CUT, ticks: sent, patterns: { drop: ['*'] } };
    assert.deepEqual(checkArguments('planTrim', ['codex', goal]), [
      'codex',
      { ...NO_CUT, ticks: { drop, restore: [] } },
    ]);
  });

  const refused = {
    'an object in place of a name': ['approve', { length: 1 }],
    'an index that is a key': ['openProblem', 'length'],
    'a negative index': ['openSource', 'db', -1],
    'an unknown figure': ['setFigure', 'billed'],
    'half a selection': [
      'planTrim',
      'codex',
      { ...NO_CUT, ticks: { drop: [{ server: 'db' }], restore: [] } },
    ],
  };
  for (const [what, [name, ...args]] of Object.entries(refused)) {
    it(`are refused when they hold ${what}`, () => assert.equal(checkArguments(name, args), null));
  }
});
