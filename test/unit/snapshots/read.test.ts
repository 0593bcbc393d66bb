import assert from 'node:assert/strict';
import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { readSnapshots } from '../../../src/core/snapshots/read-snapshots';
import { scratchFolder } from '../../support/scratch';

const tools = [{ inputSchema: { required: [], type: 'object' }, name: 'café', description: 'Brews.' }];
const pretty = JSON.stringify({ tools }, null, 2);
const reply = JSON.stringify({ jsonrpc: '2.0', id: 1, result: { tools } });

async function read(content: unknown) {
  const [saved] = await readSnapshots([join(scratchFolder({ 'a.json': content }), 'a.json')]);
  return saved!;
}

describe('reading snapshots', () => {
  const forms: [string, unknown][] = [
    ['a snapshot', { version: 1, tools }],
    ['a tools/list result', { tools }],
    ['a JSON-RPC reply', reply],
    ['a reply saved from an event stream', `event: message\r\ndata: ${reply}\r\n\r\n`],
    ['an array of tools', tools],
    ['a byte-order mark and CRLF', `\ufeff${pretty.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\ufeff${pretty}`, 'utf16le')],
    ['comments and trailing commas', `// saved\n${pretty.replace('"Brews."', '"Brews.",')}`],
    ['malformed fields, which are unknown', { serverInfo: 'x', envNames: 3, instructions: null, tools }],
  ];
  for (const [form, content] of forms) {
    it(`takes ${form}`, async () => {
      const { id, snapshot, notes } = await read(content);
      assert.deepEqual(
        [id, JSON.stringify(snapshot), notes],
        ['a', JSON.stringify({ version: 1, tools }), []],
      );
    });
  }

  it('says so when a file is in another encoding', async () => {
    assert.match((await read(Buffer.from(pretty, 'latin1'))).notes.join(), /not saved as UTF-8/);
    await assert.rejects(read(Buffer.from(pretty, 'utf16le')), /not saved as UTF-8/);
  });

  const refusals: [string, unknown, RegExp][] = [
    ['an empty file', ' \n', /a\.json\. It is empty/],
    ['broken syntax', '{\r\n"tools": [\r\n{"name" "a"}]}', /a\.json\. It is not valid JSON at line 3/],
    ['a file that was cut off', pretty.slice(0, -20), /not valid JSON/],
    ['a code fence', `\`\`\`json\n${pretty}\n\`\`\``, /line 1: This line is a Markdown code fence/],
    ['a closing fence', `${pretty}\n  \`\`\``, /Markdown code fence/],
    ['curly quotes', '{“tools”: []}', /curly quotes/],
    ['null', 'null', /no tool list/],
    ['a list of other things', ['a', 'b'], /no tool list/],
    ['an error reply', { jsonrpc: '2.0', id: 1, error: { code: -1 } }, /error reply/],
    ['a config file', { mcpServers: {} }, /--config/],
    ['a newer format', { version: 2, tools }, /version 2, which needs a newer MCP Tare/],
    ['too many tools', JSON.stringify(Array(100_001).fill({ name: 'a' })), /limit of 100,000 tools/],
  ];
  for (const [what, content, message] of refusals) {
    it(`refuses ${what}`, () => assert.rejects(read(content), { name: 'InputError', message }));
  }

  it('refuses a file over the limit without reading it', async () => {
    const file = join(scratchFolder({ 'a.json': '' }), 'a.json');
    truncateSync(file, 401 * 2 ** 20);
    await assert.rejects(readSnapshots([file]), /limit of 100 MiB/);
  });

  it('keeps the other tools beside bad ones, and says what is missing', async () => {
    const deep = `{"name":"abyss","inputSchema":${'['.repeat(9_000)}${']'.repeat(9_000)}}`;
    const { snapshot, notes } = await read(
      `{"nextCursor":"","tools":[${deep},7,${JSON.stringify(tools[0])}]}`,
    );
    assert.deepEqual(snapshot, {
      version: 1,
      tools,
      uncountedTools: ['abyss'],
      listFlaws: ['nameless_tool'],
    });
    assert.match(notes!.join('\n'), /no name: 1 item.*\n.*200 levels: abyss.*\n.*one page of a longer list/);
  });

  it('reads the JSON files of a folder in order, and a file only once', async () => {
    const folder = scratchFolder({
      'b.JSON': [],
      'a.json': tools,
      '._a.json': '?',
      'notes.md': '?',
      'c.json/d': '',
    });
    const saved = await readSnapshots([folder, join(folder, 'a.json')]);
    assert.deepEqual(
      saved.map(({ id, snapshot }) => `${id} ${snapshot.tools.length}`),
      ['a 1', 'b 0'],
    );
  });

  it('does not take a missing or empty folder for no servers', async () => {
    const folder = scratchFolder();
    await assert.rejects(readSnapshots([folder]), /holds no \.json file/);
    await assert.rejects(readSnapshots([join(folder, 'gone')]), /gone\. There is no such file or folder/);
  });
});
