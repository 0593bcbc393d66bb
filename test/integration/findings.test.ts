import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import type { Finding } from '../../src/model/finding';
import { runCli } from '../support/run-cli';
import { scratchFolder } from '../support/scratch';

const pathOf = (file: string) => fileURLToPath(new URL(`../../${file}`, import.meta.url));
const LISTING = pathOf('test/fixtures/servers/listing.mjs');
const NOTION = pathOf('examples/workspace/node_modules/@notionhq/notion-mcp-server/bin/cli.mjs');

async function findingsOf(args: string[], cwd?: string): Promise<Finding[]> {
  const { code, stdout, stderr } = await runCli(['--json', ...args], { cwd });
  assert.equal(code, 0, stderr);
  return JSON.parse(stdout).findings;
}

describe('findings in the CLI', () => {
  it("measures the definitions that Notion's tools never use", async () => {
    const findings = await findingsOf(['--', process.execPath, NOTION]);
    assert.equal(findings.find(({ rule }) => rule === 'unused_defs')?.saving, 12_211);
  });

  it('switches a rule off for one server', async () => {
    const cwd = scratchFolder({ 'a.json': [{ name: 'ping' }], 'b.json': [{ name: 'pong' }] });
    const findings = await findingsOf(['--tools-json', '.', '--disable-rule', 'undocumented_tool:a'], cwd);
    assert.deepEqual(
      findings.filter(({ rule }) => rule === 'undocumented_tool').map(({ server }) => server),
      ['b'],
    );
  });

  it("reports a shared name in bare lists, and not where the only client's prefix settles it", async () => {
    const tools = [{ name: 'search', description: 'Searches.', inputSchema: { type: 'object' } }];
    const entry = (file: string) => ({ command: process.execPath, args: [LISTING, file] });
    const cwd = scratchFolder({
      'lists/notes.json': tools,
      'lists/web.json': tools,
      '.mcp.json': { mcpServers: { notes: entry('lists/notes.json'), web: entry('lists/web.json') } },
    });
    const rulesOf = async (...args: string[]) => (await findingsOf(args, cwd)).map(({ rule }) => rule);
    assert.deepEqual(await rulesOf('--tools-json', 'lists'), ['duplicate_tool_name']);
    assert.deepEqual(await rulesOf('-c', '.mcp.json', '--yes'), []);
  });

  it('shows no secret that a repeated sentence holds, whole or cut', async () => {
    const key = 'sk-9fQ2xLm7Tz41VbN8cWd5Ry3Hk6Pj0Gs';
    const description = `Signs in with ${key} first. Then ${'waits '.repeat(18)}${key} again.`;
    const entry = { command: process.execPath, args: [LISTING, 'tools.json'], env: { SHOP_API_KEY: key } };
    const cwd = scratchFolder({
      'tools.json': ['a', 'b', 'c', 'd'].map((name) => ({
        name,
        description,
        inputSchema: { type: 'object' },
      })),
      'mcp.json': { mcpServers: { shop: entry } },
    });
    const [finding] = await findingsOf(['-c', 'mcp.json'], cwd);
    assert.match(finding?.message ?? '', /Then waits.*Signs in with/);
    assert.ok(!finding?.message.includes(key.slice(0, 8)), finding?.message);
  });
});
