import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { sentencesOf } from '../../../src/core/findings/kit/sentences';
import { RULE_IDS, USAGE_RULES } from '../../../src/model/finding';
import type { ToolDefinition } from '../../../src/model/snapshot';
import { filterOf } from '../count/weigh';
import { BASES, difference, findingsOf, numbered, prose, review, server, TEXT, tool } from './review';

const DEFINITION_RULES = RULE_IDS.filter((rule) => !USAGE_RULES.includes(rule));
const PAGE = {
  cursor: { ...TEXT, description: 'From the previous page of results' },
  limit: { type: 'integer', description: 'At most 100' },
};
const WELL_WRITTEN = [
  tool('list_orders', PAGE, 'Lists orders, newest first. Read-only.'),
  tool('list_products', PAGE, 'Lists what is on sale. Read-only.'),
  tool('list_customers', PAGE, 'Lists those who have ordered. Read-only.'),
  tool('list_refunds', PAGE, 'Lists money paid back. Read-only.'),
  ...['get', 'cancel', 'archive', 'restore'].map((verb) => tool(`${verb}_order`, { id: TEXT })),
  tool('ship', {
    speed: { enum: ['post', 'courier'], description: '"post" takes a week; "courier" a day, at a fee.' },
    parcels: { type: 'array', items: TEXT, description: 'Barcodes, as printed on the labels' },
  }),
];

const withJunk = (base: ToolDefinition, words: number) => ({
  ...base,
  inputSchema: { ...(base.inputSchema as object), $defs: { junk: { description: prose(words) } } },
});

/** Has every fault that one server can have. */
function careless(tag = ''): ToolDefinition[] {
  const params = {
    id: { ...TEXT, description: 'The ID' },
    size: { enum: ['s', 'm'], description: 'One of: s, m' },
    shelf: { ...TEXT, title: 'Shelf', description: `Where it is. Count ${prose(20)}.` },
  };
  const zone = { enum: numbered(101, (index) => `z${index}`) };
  return [
    ...['open', 'close', 'lock', 'pin'].map((verb) =>
      tool(`${verb}_box${tag}`, params, `Will ${verb} box${tag}. Needs a signed-in account.`),
    ),
    tool(`move${tag}`, { ...PAGE, from: zone, to: zone }, 'Moves it.\nArgs:\n  limit: How many'),
    withJunk(tool(`report${tag}`), 1_200),
    withJunk(tool(`ping${tag}`), 40),
    tool(`wide${tag}`, Object.fromEntries(numbered(16, (index) => [`p${index}`, { type: 'array' }])), ''),
  ];
}

describe('findings', () => {
  for (const basis of BASES)
    it(`has none for a well-written server (${basis})`, async () => {
      const { findings, combinedSaving } = await review([server('shop', WELL_WRITTEN)], { basis });
      assert.deepEqual([findings, combinedSaving], [[], 0]);
    });

  const everything = () => [
    server('a', careless(), { identity: 'x' }),
    server('b', careless(), { identity: 'x' }),
    server('c', [tool('ping')], { listFlaws: ['null_cursor'] }),
    server('d', [tool('deploy', {}, prose(2_000)), tool('stop')], { fields: { command: 'azmcp' } }),
  ];
  const STRICT = { basis: 'vscode', window: 16_000 } as const;

  it("lists what breaks a client, then the user's fixes, then the author's, each by saving", async () => {
    const { findings } = await review(everything(), STRICT);
    const rules = findings.map(({ rule }) => rule);
    assert.deepEqual(new Set([...rules, 'duplicate_tool_name']), new Set(DEFINITION_RULES));
    const stages = findings.map(({ rule, actor }) => (rule === 'breaks_client' ? 'break' : actor));
    assert.match(stages.join(' '), /^(break )+(user )+(author ?)+$/);
    for (const stage of new Set(stages)) {
      const savings = findings
        .filter((_, index) => stages[index] === stage)
        .map(({ saving }) => saving ?? -1);
      assert.deepEqual(
        savings,
        savings.toSorted((a, b) => b - a),
      );
    }
    for (const { actor, severity } of findings) assert.equal(severity === 'hint', actor === 'author');
  });

  for (const rule of DEFINITION_RULES)
    it(`switches ${rule} off everywhere or for one server, and nothing else`, async () => {
      // Every client's prefix settles a shared name.
      const basis = rule === 'duplicate_tool_name' ? 'generic' : STRICT.basis;
      const under = async (...disabledRules: string[]) =>
        (await review(everything(), { ...STRICT, basis, disabledRules })).findings;
      const all = await under();
      const id = all.find((finding) => finding.rule === rule)?.server;
      assert.ok(id);
      assert.deepEqual(
        await under(rule),
        all.filter((finding) => finding.rule !== rule),
      );
      assert.deepEqual(
        await under(`${rule}:${id}`),
        all.filter((finding) => finding.rule !== rule || finding.server !== id),
      );
    });

  it('documents every rule', () => {
    const page = readFileSync(new URL('../../../docs/findings.md', import.meta.url), 'utf8');
    assert.deepEqual(
      RULE_IDS.filter((rule) => !page.includes(`| \`${rule}\``)),
      [],
    );
  });

  it('follows the filter from one report to the next', async () => {
    const shop = server('shop', [tool('report', {}, prose(1_200)), tool('n'.repeat(130))]);
    const counts = [];
    for (const allowed of [false, true, false])
      counts.push(
        (await review([{ ...shop, offBy: filterOf(() => allowed) }], { basis: 'claude-code' })).findings
          .length,
      );
    assert.deepEqual(counts, [0, 2, 0]);
  });

  it("keeps a server's text on one line, short, and with no half of a long word", async () => {
    const sentence = `Sign in \u001b[31mwith ${prose(15)} key-${'0123456789'.repeat(4)} first.`;
    const [finding] = await findingsOf(
      'repeated_boilerplate',
      numbered(4, (index) => tool(`t${index}`, {}, sentence)),
    );
    assert.match(finding?.message ?? '', /^\P{Cc}+ key-012…"\P{Cc}+$/u);
  });
});

describe('savings', () => {
  for (const basis of BASES) {
    it(`equal the change in the total when the tools are switched off (${basis})`, async () => {
      // The second server has the first one's announced name, and the only instructions.
      const serverInfo = { name: 'shop' };
      const servers = [
        server('a', [tool('ping'), tool('report', {}, prose(500))], { serverInfo }),
        server('b', [tool('audit', {}, prose(600)), tool('stop')], { serverInfo, instructions: 'Be brief.' }),
      ];
      const options = { basis, toolLimit: 400, window: 16_000 };
      const { findings, combinedSaving, tokens } = await review(servers, options);
      const saved = async (drop: string[]) => {
        const filtered = servers.map((each) => ({
          ...each,
          offBy: filterOf((name) => !drop.includes(name)),
        }));
        return tokens - (await review(filtered, options)).tokens;
      };
      assert.equal(findings.length, 4);
      for (const { drop, saving } of findings) assert.equal(saving, await saved(drop));
      assert.equal(combinedSaving, await saved(['report', 'audit']));
    });
  }

  it('count an overlap once', async () => {
    const before = [withJunk(tool('report'), 1_200), withJunk(tool('ping'), 40)];
    const { findings, combinedSaving } = await review([server('shop', before)]);
    assert.deepEqual(
      findings.map(({ rule }) => rule),
      ['bloated_tool', 'unused_defs'],
    );
    assert.equal(combinedSaving, await difference(before, [tool('ping')]));
  });

  it('save no less together than one of them alone', async () => {
    const path = { ...TEXT, description: 'Absolute path of a folder on the disk of the server' };
    const text = 'Moves.\n\nArgs:\n  path: The folder to move\n  mode: how';
    const tools = [tool('move', { path, mode: { ...TEXT, description: 'Mode' } }, text)];
    const { findings, combinedSaving } = await review([server('shop', tools)]);
    assert.equal(findings.length, 2);
    assert.ok(findings.every(({ saving }) => saving <= combinedSaving));
  });

  it('leave out a rule that is switched off', async () => {
    const tools = [withJunk(tool('ping'), 40)];
    assert.equal(
      (await review([server('shop', tools)], { disabledRules: ['unused_defs:shop'] })).combinedSaving,
      0,
    );
  });
});

describe('the work of finding', () => {
  /** Tools that count how often their schemas are read. */
  function watched(tools: ToolDefinition[], tally: { reads: number }): ToolDefinition[] {
    return tools.map(({ inputSchema, ...rest }) => ({
      ...rest,
      get inputSchema() {
        tally.reads += 1;
        return inputSchema;
      },
    }));
  }

  it('grows in step with the number of tools', async () => {
    const readsFor = async (count: number) => {
      const tally = { reads: 0 };
      await review([
        server('shop', watched(numbered(count, (index) => careless(`_${index}`)).flat(), tally)),
      ]);
      return tally.reads;
    };
    assert.ok((await readsFor(100)) <= 11 * (await readsFor(10)));
  });

  it('is not done again for a server that has not changed, whichever clients are reviewed between', async () => {
    const tally = { reads: 0 };
    const shop = server('shop', watched(careless(), tally));
    const rebuild = async (others: ReturnType<typeof server>[]) => {
      for (const basis of BASES) await review([{ ...shop }, ...others], { basis });
    };
    await rebuild([]);
    assert.ok(tally.reads > 0);
    tally.reads = 0;
    await rebuild([server('other', careless('_2'))]);
    assert.equal(tally.reads, 0);
  });

  it('takes any JSON for a definition, and changes none of it', async () => {
    const key = fc.constantFrom(
      ...'properties items enum anyOf $defs $ref description required __proto__ id title default type'.split(
        ' ',
      ),
    );
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 4 },
        fc.constantFrom(
          null,
          1,
          true,
          'The id',
          'One of: a, b',
          'a',
          'b',
          '#/$defs/id',
          '#/$defs/%',
          'null',
          'Args:\n id: a',
        ),
        fc.array(tie('value'), { maxLength: 3 }),
        fc.dictionary(key, tie('value'), { maxKeys: 4 }),
      ),
    }));
    const property = fc.asyncProperty(value, value, async (description, inputSchema) => {
      const text = JSON.stringify(
        ['get', 'set', 'add', 'pin'].map((name) => ({ name, description, inputSchema })),
      );
      const tools = JSON.parse(text);
      const { combinedSaving, tokens } = await review([server('shop', tools)]);
      assert.ok(combinedSaving >= 0 && combinedSaving <= tokens);
      assert.equal(JSON.stringify(tools), text);
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('loses no text when it cuts a description into sentences', () => {
    const text = fc.array(fc.constantFrom('A b', 'c', '. ', ':', '\n', '\r\n', '```', '# ', '。', ' '), {
      maxLength: 30,
    });
    const property = fc.property(text, (parts) => sentencesOf(parts.join('')).join('') === parts.join(''));
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});
