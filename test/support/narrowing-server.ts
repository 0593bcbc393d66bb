import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { serverFixture } from './misbehaving-servers';
import { scratchFolder } from './scratch';

const SCRIPT = `
import { serve, tool } from ${JSON.stringify(pathToFileURL(serverFixture('serve.mjs')).href)};
const wanted = process.argv.filter((_, index) => process.argv[index - 1] === '--namespace');
if (wanted.includes('cosmos')) process.exit(1);
const names = ['storage', 'sql', 'monitor', 'keyvault'].filter((name) => wanted.length === 0 || wanted.includes(name));
serve({ 'tools/list': () => ({ tools: names.map((name) => tool(name, { description: 'word '.repeat(800) })) }) });
`;

/** The entry of a stand-in that the catalogue takes for Azure's server. It obeys `--namespace`, and fails on `cosmos`. */
export function narrowingServer(env: Record<string, string> = {}) {
  const file = 'node_modules/@azure/mcp/index.mjs';
  return { command: 'node', env, args: [join(scratchFolder({ [file]: SCRIPT }), file), 'server', 'start'] };
}
