import assert from 'node:assert/strict';
import { join } from 'node:path';
import { serverFixture } from '../../support/misbehaving-servers';
import { scratchFolder } from '../../support/scratch';
import { failure, listed, local, misbehaving } from './support';

describe('listing tools', () => {
  const BOTH = ['first', 'second'];
  const lists: [title: string, behaviour: string, names: string[], notes: RegExp][] = [
    ['reads every page, also after an empty cursor or page', 'pages', BOTH, /^$/],
    ['counts each tool once when the cursor never advances', 'stuck-cursor', BOTH, /repeats a page/],
    ['reads the list again when it changes', 'changes', BOTH, /^$/],
    ['waits for a list that is empty at first', 'fills-up', BOTH, /^$/],
    ['stops reading a list that always changes', 'always-changes', BOTH, /keeps announcing changes/],
    ['takes a server with only prompts for one without tools', 'prompts-only', [], /offers no tools/],
    ['counts tools that were not declared', 'undeclared', BOTH, /does not declare/],
    [
      'counts the rest beside malformed tools, and names those',
      'bad-tools',
      ['first', 'schemaless', 'bare'],
      /no name: 2 items.*\n.*without a valid input schema: schemaless\./,
    ],
    ['counts a $ref cycle', 'cycle', ['tree'], /^$/],
    ['refuses only the tool that is nested too deep', 'deep', ['first'], /200 levels: abyss\./],
  ];
  for (const [title, behaviour, names, notes] of lists) {
    it(title, async () => {
      const result = await listed(misbehaving(behaviour));
      assert.deepEqual(result.names, names);
      assert.match(result.notes.join('\n'), notes);
    });
  }

  const refusals: [behaviour: string, code: string, message: RegExp][] = [
    ['endless-pages', 'too_many_pages', /limit of 2,000 pages/],
    ['endless-tools', 'too_many_tools', /limit of 100,000 tools/],
    ['endless-reply', 'reply_too_large', /limit of 32 MiB/],
    ['floods', 'too_much_noise', /limit of 100,000 lines.*"tick"/],
    ['no-tool-in-list', 'bad_reply', /No item of the server's list is a tool/],
    ['no-list', 'bad_reply', /holds no list of tools/],
    [
      'refuses',
      'server_error',
      /refused tools\/list with error -32603\. It said: "Upstream rejected \*\*\*"/,
    ],
    ['crashes-listing', 'exited', /exited with code 7/],
  ];
  for (const [behaviour, code, message] of refusals) {
    it(`gives the cause for ${behaviour}`, async () => {
      assert.match(await failure(misbehaving(behaviour), code), message);
    });
  }

  it('records the names of the variables that have a value', async () => {
    const launch = local(process.execPath, [serverFixture('misbehaving.mjs'), 'healthy'], {
      B: '1',
      NO_KEY: '',
      A: '1',
    });
    assert.deepEqual((await listed(launch)).snapshot.envNames, ['A', 'B']);
  });

  it('reads 50,000 tools', async () => {
    assert.equal(new Set((await listed(misbehaving('fifty-thousand'))).names).size, 50_000);
  });

  it('keeps key order, unknown fields, long instructions and characters split between chunks', async () => {
    const tools = `[{"zeta":1,"inputSchema":{"required":[],"properties":{"__proto__":true},"type":"object"},"description":"<|endoftext|>${'字🙂'.repeat(40_000)}","name":"odd"}]`;
    const instructions = 'word '.repeat(5_000);
    const folder = scratchFolder({ 'a.json': `{"instructions":"${instructions}","tools":${tools}}` });
    const { snapshot } = await listed(
      local(process.execPath, [serverFixture('listing.mjs'), join(folder, 'a.json')]),
    );
    assert.equal(JSON.stringify(snapshot.tools), tools);
    assert.equal(snapshot.instructions, instructions);
  });
});
