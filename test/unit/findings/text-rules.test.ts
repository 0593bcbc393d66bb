import assert from 'node:assert/strict';
import type { Json, JsonObject } from '../../../src/model/json';
import { difference, findingsOf, numbered, TEXT, tool } from './review';

describe('repeated_boilerplate', () => {
  const NOTE = 'Needs a signed-in account with billing rights.';
  const shop = (count: number, write: (index: number) => string) =>
    numbered(count, (index) => tool(`job${index}`, {}, write(index)));
  const check = (tools: ReturnType<typeof shop>) => findingsOf('repeated_boilerplate', tools);

  it('names the sentence and its tools, and saves all copies but one', async () => {
    const before = [...shop(4, (index) => `Runs job ${index}. ${NOTE}`), tool('other')];
    const after = [...shop(4, (index) => `Runs job ${index}.${index ? '' : ` ${NOTE}`}`), tool('other')];
    const [finding] = await check(before);
    assert.deepEqual(finding?.tools, ['job0', 'job1', 'job2', 'job3']);
    assert.ok(finding.message.includes(`"${NOTE}" (4 tools)`));
    assert.equal(finding.saving, await difference(before, after));
  });

  const flagged: Record<string, (index: number) => string> = {
    'at the start': (index) => `${NOTE} Runs job ${index}.`,
    'on a line of its own, with CRLF': (index) => `Runs job ${index}\r\n${NOTE}\r\nEnds ${index}`,
    'wrapped in different places': (index) =>
      `Job ${index}. ${index % 2 ? NOTE.replace(' with', '\n  with') : NOTE}`,
    'in Japanese': (index) => `ジョブ${index}を実行します。管理者の権限が必要です。`,
    'a whole section': (index) => `Job ${index}\nErrors:\n500: The shop is down`,
  };
  for (const [name, write] of Object.entries(flagged))
    it(`flags: ${name}`, async () => assert.equal((await check(shop(4, write))).length, 1));

  const passed: Record<string, (index: number) => string> = {
    'three descriptions': (index) => `Job ${index}. ${index ? NOTE : ''}`,
    'four times in one description': (index) => `Job ${index}. ${index ? '' : `${NOTE} `.repeat(4)}`,
    'a warning': (index) => `Job ${index}. Be careful, as this deletes the order.`,
    'a short tag': (index) => `Job ${index}. Read-only.`,
    'a heading': (index) => `Job ${index}.\n\nThings that it can return:\n\nResult ${index}`,
    'a line among documented arguments': (index) =>
      `Args:\n  Shop: The shop to ask in.\n  Size: Up to ${index}`,
    'a line of an example': (index) =>
      `\`\`\`json\n{\n\n"shop": "https://shop.example",\n\n"n": ${index}}\n\`\`\``,
    'a rule of dashes': (index) => `Job ${index}\n${'-'.repeat(40)}`,
    'the same start up to "e.g."': (index) => `Takes the code of a product, e.g. A${index}.`,
  };
  for (const [name, write] of Object.entries(passed))
    it(`passes: ${name}`, async () => assert.deepEqual(await check(shop(4, write)), []));

  it('passes a parameter that many tools share', async () => {
    const tools = numbered(6, (index) => tool(`job${index}`, { shop: { ...TEXT, description: NOTE } }));
    assert.deepEqual(await check(tools), []);
  });
});

describe('enum_listed_twice', () => {
  const SIZES = ['small', 'medium', 'large'];
  const order = (description: string, schema: JsonObject = { enum: SIZES }) => [
    tool('order', { size: { ...schema, description } }),
  ];
  const check = (tools: ReturnType<typeof order>) => findingsOf('enum_listed_twice', tools);

  const flagged: [before: string, after: string, schema?: JsonObject][] = [
    ['How big. One of: small, medium, large.', 'How big.'],
    ['How big (small|medium|large), if it matters', 'How big, if it matters'],
    ['How big: "large", "small" or "medium"', 'How big'],
    ['Pick Small, Medium, and Large', 'Pick'],
    ['How big. The available options are small, medium and large.', 'How big.'],
    ['Valid values are `on` and `off`. Rarely set.', 'Rarely set.', { enum: ['on', 'off', null] }],
    ['Pace: fast, ultra-fast, Not Set', 'Pace', { enum: ['fast', 'ultra-fast', 'Not Set'] }],
    ['Level: 1, 2, 3', 'Level', { enum: [1, 2, 3] }],
    ['Kinds: small, medium, large', 'Kinds', { type: 'array', items: { enum: SIZES } }],
    ['Kind: small, medium, large', 'Kind', { anyOf: SIZES.map((size) => ({ const: size })) }],
  ];
  for (const [before, after, schema] of flagged)
    it(`flags: ${before}`, async () => {
      const [finding] = await check(order(before, schema));
      assert.deepEqual(finding?.tools, ['order']);
      assert.equal(finding.saving, await difference(order(before, schema), order(after, schema)));
    });

  it('deletes a description that is only the list', async () => {
    const before = order('small, medium or large');
    const after = [tool('order', { size: { enum: SIZES } })];
    assert.equal((await check(before))[0]?.saving, await difference(before, after));
  });

  const passed: [string, Json[]?][] = [
    ['"small" fits a pocket, "medium" a bag and "large" a van.'],
    ['One of small (default), medium, large.'],
    ['Prefer small or medium.'],
    ['Return small, medium, or large boxes.'],
    ['Smaller, mediums, largest'],
    ['Sort by name or size', ['name', 'size']],
    ['Set to "only" to skip the rest', ['only']],
    ['One of: C, D', ['C', 'D', 'C++']],
  ];
  for (const [description, values = SIZES] of passed)
    it(`passes: ${description}`, async () =>
      assert.deepEqual(await check(order(description, { enum: values })), []));

  it("reads a tool's own description, where the list is about the parameter", async () => {
    const count = async (text: string) =>
      (await check([tool('order', { size: { enum: SIZES } }, text)])).length;
    assert.equal(await count('Orders a box. Sizes: small, medium, large.'), 1);
    assert.equal(await count('Orders a box by size. Parcels come back `small`, `medium` or `large`.'), 0);
    assert.equal(await count('Size up small, medium or large boxes.'), 0);
  });
});

describe('param_desc_restates_name', () => {
  const lookUp = (name: string, description?: string) => [
    tool('look_up', { [name]: { ...TEXT, ...(description && { description }) } }),
  ];
  const check = (tools: ReturnType<typeof lookUp>) => findingsOf('param_desc_restates_name', tools);

  for (const [name, description] of [
    ['query', 'The query.'],
    ['user_id', "The user's ID"],
    ['orderId', 'Identifier of the order'],
    ['baseURL', 'Base URL to use'],
    ['filename', 'File name'],
    ['__proto__', 'The proto parameter'],
  ] as const)
    it(`flags ${name}: ${description}`, async () => {
      const [finding] = await check(lookUp(name, description));
      assert.ok(finding?.message.includes(`"${name}"`));
      assert.equal(finding?.saving, await difference(lookUp(name, description), lookUp(name)));
    });

  for (const [name, description] of [
    ['query', 'Search query'],
    ['timeout', 'Timeout in seconds'],
    ['width', 'Width (%)'],
    ['count', 'Count > 0'],
    ['id', 'The IDs'],
    ['name', '商品の名前'],
    ['a', 'The'],
  ] as const)
    it(`passes ${name}: ${description}`, async () =>
      assert.deepEqual(await check(lookUp(name, description)), []));

  it('looks into nested parameters, but not into data', async () => {
    const inner = { properties: { sku: { description: 'The SKU' } } };
    assert.equal((await check([tool('add', { lines: { type: 'array', items: inner } })])).length, 1);
    assert.deepEqual(await check([tool('add', { schema: { default: inner, examples: [inner] } })]), []);
  });
});

describe('undocumented_tool', () => {
  it('flags a description that is missing, blank or no text', async () => {
    const tools = [
      { name: 'a' },
      tool('b', {}, ' \n'),
      { name: 'c', description: 7 },
      tool('d', {}, 'Pays.'),
    ];
    const [finding] = await findingsOf('undocumented_tool', tools);
    assert.deepEqual([finding?.tools, finding?.saving], [['a', 'b', 'c'], null]);
  });

  it('passes a short one', async () =>
    assert.deepEqual(await findingsOf('undocumented_tool', [tool('pay', {}, 'Pays.')]), []));
});
