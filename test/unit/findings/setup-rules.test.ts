import assert from 'node:assert/strict';
import type { ServerToReview } from '../../../src/core/findings/kit/subject';
import type { ToolDefinition } from '../../../src/model/snapshot';
import { findingsOf, numbered, prose, review, server, tool, type Options } from './review';

async function only(rule: string, servers: ServerToReview[], options?: Options) {
  return (await review(servers, options)).findings.filter((finding) => finding.rule === rule);
}

describe('bloated_tool and single_tool_dominates', () => {
  const heavy = tool('report', {}, prose(300));
  const tools = [tool('ping'), heavy];
  let tokens: number;
  before(async () => ({ tokens } = await review([server('shop', [heavy])])));

  it('calls a tool bloated above the limit, and not at it', async () => {
    const [finding] = await findingsOf('bloated_tool', tools, { toolLimit: tokens - 1 });
    assert.deepEqual([finding?.drop, finding?.saving, finding?.severity], [['report'], tokens, 'warning']);
    assert.match(finding?.message ?? '', /"report" \d+ \(description \d+, schema \d+\)/);
    assert.deepEqual(await findingsOf('bloated_tool', tools, { toolLimit: tokens }), []);
  });

  it('calls a tool dominating from 2.5% of the window', async () => {
    const [finding] = await findingsOf('single_tool_dominates', tools, { window: tokens * 40 });
    assert.deepEqual([finding?.drop, finding?.saving, finding?.severity], [['report'], tokens, 'warning']);
    assert.deepEqual(await findingsOf('single_tool_dominates', tools, { window: tokens * 40 + 1 }), []);
  });

  for (const rule of ['bloated_tool', 'single_tool_dominates']) {
    const adviceOn = async (tools: ToolDefinition[]) => {
      const [finding] = await findingsOf(rule, tools, { toolLimit: 200, window: 8_000 });
      assert.ok(finding);
      return finding;
    };
    const relying = tool('send', {}, 'Call `report` first.');

    it(`${rule} points the author at the heavy part of a server's only tool`, async () => {
      const { actor, drop, saving, message } = await adviceOn([heavy]);
      assert.deepEqual([actor, drop, saving], ['author', [], null]);
      assert.match(message, /whole server.*shorten the description\.$/);
      const wide = tool('report', { query: { description: prose(300) } });
      assert.match((await adviceOn([wide])).message, /shorten the schema\.$/);
    });

    it(`${rule} does not offer to cut a tool that another needs`, async () => {
      const alone = await adviceOn([heavy, relying]);
      assert.deepEqual([alone.actor, alone.drop], ['author', []]);
      assert.doesNotMatch(alone.message, /switch/i);

      const mixed = await adviceOn([heavy, relying, tool('audit', {}, prose(300))]);
      assert.deepEqual([mixed.actor, mixed.drop], ['user', ['audit']]);
      assert.match(mixed.message, /Switch off "audit" if/);
    });
  }
});

describe('duplicate_server and duplicate_tool_name', () => {
  const tools = [tool('search'), tool('fetch'), tool('save')];
  const rulesOf = async (servers: ServerToReview[]) =>
    (await review(servers)).findings.map(({ rule, server, tools }) => `${rule} ${server} ${tools}`);

  it('flags the twin once, and saves all of it', async () => {
    const twins = ['a', 'b'].map((name) => server(name, tools, { identity: 'x', instructions: 'Be brief.' }));
    assert.deepEqual(await rulesOf(twins), ['duplicate_server b search,fetch,save']);
    const { combinedSaving, tokens } = await review(twins);
    assert.equal(combinedSaving, tokens / 2);
  });

  it('passes one server that filters split over two entries', async () => {
    const a = server('a', tools, { identity: 'x', allows: (name) => name === 'save' });
    const b = server('b', tools, { identity: 'x', allows: (name) => name !== 'save' });
    assert.deepEqual(await rulesOf([a, b]), []);
  });

  it('makes one note for two servers that share names', async () => {
    const servers = [server('a', tools, { identity: 'x' }), server('b', tools.slice(1), { identity: 'y' })];
    assert.deepEqual(await rulesOf(servers), ['duplicate_tool_name b fetch,save']);
  });

  for (const basis of ['claude-code', 'codex', 'copilot-cli', 'gemini-cli', 'opencode', 'vscode'] as const)
    it(`passes names that the prefix of ${basis} sets apart`, async () =>
      assert.deepEqual(
        await only('duplicate_tool_name', [server('a', tools), server('b', tools)], { basis }),
        [],
      ));

  it('does not take two snapshots for one launch', async () =>
    assert.deepEqual(await only('duplicate_server', [server('a', tools), server('b', tools)]), []));

  it('passes servers with names of their own', async () =>
    assert.deepEqual(await rulesOf([server('a', tools), server('b', [tool('ping')])]), []));

  it('does not make a note for every two of many servers', async () => {
    const notes = await rulesOf(numbered(100, (index) => server(`s${index}`, tools)));
    assert.ok(notes.length >= 99 && notes.length < 400, `${notes.length} notes`);
  });
});

describe('breaks_client', () => {
  const check = (servers: ServerToReview[], basis: Options['basis'], otherTools = 0) =>
    only('breaks_client', servers, { basis, otherTools });

  it('flags an array without items for VS Code only, until the tool is switched off', async () => {
    const tools = [tool('tag', { labels: { type: 'array' } }), tool('ping')];
    const [finding] = await check([server('shop', tools)], 'vscode');
    assert.deepEqual([finding?.drop, finding?.actor], [['tag'], 'user']);
    for (const basis of ['claude-code', 'codex', 'gemini-cli', 'opencode', 'copilot-cli'] as const)
      assert.deepEqual(await check([server('shop', tools)], basis), []);
    assert.deepEqual(
      await check([server('shop', tools, { allows: (name) => name !== 'tag' })], 'vscode'),
      [],
    );
  });

  for (const basis of ['claude-code', 'codex', 'gemini-cli', 'copilot-cli', 'vscode'] as const)
    it(`suggests a key that ends a name's trouble in ${basis}`, async () => {
      const length = basis === 'claude-code' || basis === 'codex' ? 105 : 50;
      const tools = [tool('n'.repeat(length))];
      const [finding] = await check([server('the-warehouse-in-the-north', tools)], basis);
      const key = /shorter key, such as "(.+)"/.exec(finding?.message ?? '')?.[1];
      assert.ok(key, finding?.message);
      assert.deepEqual(await check([server(key, tools)], basis), []);
    });

  it('turns to the author when no key would help', async () => {
    const announced = server('shop', [tool('n'.repeat(55))], { serverInfo: { name: 'warehouse-north' } });
    const findings = [
      ...(await check([announced], 'vscode')),
      ...(await check([server('shop', [tool('a.b'), tool('a_b')])], 'claude-code')),
    ];
    assert.deepEqual(
      findings.map(({ actor, severity }) => `${actor} ${severity}`),
      ['author hint', 'author hint'],
    );
  });

  it('flags names that the cut makes equal', async () => {
    const tools = ['one', 'two'].map((end) => tool(`${'n'.repeat(45)}_${end}`));
    const findings = await check([server('the-warehouse-in-the-north', tools)], 'vscode');
    assert.match(findings.find(({ title }) => /collide/.test(title))?.message ?? '', /shorter key/);
  });

  it('flags names that two servers make equal', async () => {
    const findings = await check([server('a', [tool('b__c')]), server('a__b', [tool('c')])], 'claude-code');
    assert.deepEqual(
      findings.map(({ message }) => /another key/.test(message)),
      [true, true],
    );
  });

  it("flags over 88 and over 128 tools in VS Code, the editor's own included, on the fullest server", async () => {
    const servers = [
      server('few', [tool('ping')]),
      server(
        'many',
        numbered(80, (index) => tool(`t${index}`)),
      ),
    ];
    const found = async (others: number) =>
      (await check(servers, 'vscode', others)).map(({ server, severity }) => `${server} ${severity}`);
    assert.deepEqual(await Promise.all([7, 8, 47, 48].map(found)), [
      [],
      ['many information'],
      ['many information'],
      ['many warning'],
    ]);
    assert.deepEqual(await check(servers, 'claude-code', 48), []);
  });

  it('flags text that Claude Code cuts, and not what fits', async () => {
    const titles = async (length: number, basis: Options['basis']) => {
      const text = prose(length).slice(0, length);
      const findings = await check([server('shop', [tool('a', {}, text)], { instructions: text })], basis);
      return findings.map(({ title }) => title.split(' ')[0]).sort();
    };
    assert.deepEqual(await titles(4_097, 'claude-code'), ['Descriptions', 'Instructions']);
    assert.deepEqual(await titles(4_096, 'claude-code'), []);
    assert.deepEqual(await titles(4_097, 'gemini-cli'), []);
  });

  it('flags a tool that the client leaves out, and asks for no other change to it', async () => {
    const shop = [server('shop', [tool('a', { q: { type: 'text' } }, ''), tool('ping')])];
    const { findings } = await review(shop, { basis: 'vscode' });
    assert.deepEqual(
      findings.map(({ title, tools }) => [title, tools]),
      [['Tools are left out in VS Code', ['a']]],
    );
  });

  it('flags a schema that Codex compacts', async () => {
    const shop = (words: number) => [
      server('shop', [tool('a', { q: { type: 'string', description: prose(words) } })]),
    ];
    assert.match((await check(shop(900), 'codex'))[0]?.title ?? '', /Schemas are cut/);
    assert.deepEqual(await check(shop(700), 'codex'), []);
  });
});
