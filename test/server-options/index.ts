// Checks the catalogue against the real packages: sets each option in a config file by the product's own edit,
// weighs the server, and takes the edit back. Name products to check only those.
import { execFile, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { scratchEnvironment } from '../../scripts/scratch-environment.mjs';
import { CATALOGUE, type Product } from '../../src/core/server-options/catalogue';
import type { OptionChoices } from '../../src/model/server-options';
import { findIsolation } from '../conformance/namespace';
import { optionScene } from '../unit/server-options/scene';

const CLI = fileURLToPath(new URL('../../dist/cli.mjs', import.meta.url));
const ISOLATED = '--isolated';

interface Case {
  args?: string[];
  preload?: string;
  /** The choices behind the figures in the docs. */
  examples: OptionChoices[];
  /** A group whose tools are only found by the server's own search. */
  unlisted?: string;
}

const CASES: Record<string, Case> = {
  Azure: { args: ['server', 'start'], examples: [{ namespace: ['keyvault', 'storage'] }] },
  'Azure DevOps': {
    args: ['example', '-a', 'envvar'],
    preload: fileURLToPath(new URL('no-keychain.cjs', import.meta.url)),
    examples: [{ domains: ['core', 'repositories'] }],
  },
  Sentry: { examples: [{ skills: ['inspect'] }], unlisted: 'project-management' },
  'Chrome DevTools': { examples: [{ slim: [] }, { categories: ['debugging', 'input', 'navigation'] }] },
  Supabase: { examples: [{ features: ['database', 'debugging'] }, { 'read-only': [] }] },
  Playwright: { args: ['--caps=devtools,pdf,vision'], examples: [{ caps: null }] },
};

const args = process.argv.slice(2);
const [packages = '', ...names] = args[0] === ISOLATED ? args.slice(1) : ['', ...args];
const products = CATALOGUE.filter(
  ({ product, checked }) => checked.version !== null && (names.length === 0 || names.includes(product)),
);
process.exitCode = packages ? await checkAll() : installAndIsolate();

function installAndIsolate() {
  const isolation = findIsolation();
  if (!isolation || products.length === 0) {
    console.error(`This takes Linux, unshare and ip, and checks: ${Object.keys(CASES).join(', ')}.`);
    return 2;
  }
  const folder = mkdtempSync(join(tmpdir(), 'mcp-tare-options-'));
  try {
    const specs = products.map(({ packages, checked }) => `${packages![0]}@${checked.version}`);
    const flags = ['--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
    if (spawnSync('npm', ['install', ...flags, ...specs], { stdio: 'inherit' }).status !== 0) return 2;
    const again = [
      process.execPath,
      ...process.execArgv,
      fileURLToPath(import.meta.url),
      ISOLATED,
      folder,
      ...names,
    ];
    return spawnSync(isolation.command, [...isolation.args, ...again], { stdio: 'inherit' }).status ?? 1;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function checkAll() {
  // Supabase fetches a GraphQL schema for the description of its docs tool.
  const docs = createServer((_, response) => response.end('{"data":{"schema":"type Query { a: Int }"}}'));
  await once(docs.listen(0, '127.0.0.1'), 'listening');
  const faults: string[] = [];
  for (const product of products)
    faults.push(...(await check(product, (docs.address() as AddressInfo).port)));
  docs.close();
  console.log(faults.length === 0 ? '\nNo check failed.' : `\n${faults.join('\n')}`);
  return faults.length === 0 ? 0 : 1;
}

async function check({ product, commands, checked, options }: Product, docsPort: number) {
  const { args = [], preload, examples, unlisted } = CASES[product]!;
  const root = mkdtempSync(join(packages, 'scene-'));
  const file = join(root, 'home/.cursor/mcp.json');
  const text = JSON.stringify({
    mcpServers: {
      server: {
        command: join(packages, 'node_modules/.bin', commands![0]!),
        args,
        env: {
          SENTRY_ACCESS_TOKEN: 'not-a-real-token',
          SUPABASE_ACCESS_TOKEN: 'not-a-real-token',
          SUPABASE_CONTENT_API_URL: `http://127.0.0.1:${docsPort}`,
          AZURE_MCP_COLLECT_TELEMETRY: 'false',
          CHROME_DEVTOOLS_MCP_NO_USAGE_STATISTICS: '1',
          CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: '1',
          DO_NOT_TRACK: '1',
          ...(preload && { NODE_OPTIONS: `--require ${JSON.stringify(preload)}`, PACKAGES: packages }),
        },
      },
    },
  });
  mkdirSync(join(root, 'home/.cursor'), { recursive: true });
  writeFileSync(file, text);
  const scene = optionScene('cursor', root);
  const faults: string[] = [];

  async function weigh(choices: OptionChoices) {
    await scene.choose(choices);
    const { stdout } = await promisify(execFile)(
      process.execPath,
      [CLI, '--json', '--yes', '--method', 'generic', '--timeout', '120', '--config', file],
      { cwd: root, env: scratchEnvironment(join(root, 'home')) },
    );
    await scene.undo();
    if (readFileSync(file, 'utf8') !== text) faults.push(`${JSON.stringify(choices)} was not taken back.`);
    const { tokens, tools }: { tokens: number; tools: { name: string }[] } = JSON.parse(stdout).servers[0];
    return { tokens, tools: tools.map(({ name }) => name) };
  }

  const before = await weigh({});
  console.log(`\n${product} ${checked.version}: ${before.tools.length} tools, ${before.tokens} tokens`);
  for (const choices of examples) {
    const { tokens, tools } = await weigh(choices);
    console.log(`  ${JSON.stringify(choices)}: ${tools.length} tools, ${tokens} tokens`);
    if (tools.length >= before.tools.length) faults.push(`${JSON.stringify(choices)} takes no tool away.`);
  }
  for (const { id, groups } of options) {
    if (!groups) continue;
    // Most servers ignore a group that they do not know, and then list all of their tools or only the basic ones.
    const { tools: all } = await weigh({ [id]: groups });
    const alone = new Map<string, string[]>();
    for (const group of groups) alone.set(group, (await weigh({ [id]: [group] })).tools);
    const basic = all.filter((tool) => [...alone.values()].every((tools) => tools.includes(tool)));
    for (const [group, tools] of alone) {
      if (group !== unlisted && [basic.length, all.length].includes(tools.length))
        faults.push(`${id} ${group} has no tools of its own.`);
    }
    console.log(`  ${id}: ${groups.length} groups tried one by one`);
  }
  return faults.map((fault) => `${product}: ${fault}`);
}
