import assert from 'node:assert/strict';
import fc from 'fast-check';
import { action, markdownLink } from '../../../src/extension/ui/commands';
import { literal } from '../../../src/extension/ui/literal';

const textOf = (...pieces: string[]) => fc.string({ unit: fc.constantFrom(...pieces), maxLength: 20 });
const SEEDED = { seed: 7, numRuns: 500 };

describe('Text for the editor', () => {
  const tricky = textOf('$', '(', ')', '[', ']', 'a', '%', '%22', '"', '\\', ' ', '\n', '\x1b', '#', 'é');

  it('leaves no icon, link or control code in a stranger’s text', () => {
    fc.assert(
      fc.property(tricky, (text) => !/\$\(|\]\(|\p{Cc}/u.test(literal(text))),
      SEEDED,
    );
    assert.equal(literal('create_issue (v2)'), 'create_issue (v2)');
  });

  it('carries any server name through a command link, which the editor decodes twice', () => {
    fc.assert(
      fc.property(tricky, (name) => {
        const link = markdownLink(action('Go', 'reweighServer', name));
        const [, query] = /^\[Go\]\(command:mcpTare\.reweighServer\?([^\s()]*)\)$/.exec(link) ?? [];
        assert.deepEqual(JSON.parse(decodeURIComponent(decodeURIComponent(query))), [name]);
      }),
      SEEDED,
    );
  });
});
