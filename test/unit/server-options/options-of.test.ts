import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { CATALOGUE, defaultsOf } from '../../../src/core/server-options/catalogue';
import { optionsOf } from '../../../src/core/server-options/options-of';
import type { JsonObject } from '../../../src/model/json';
import { numbered, prose, review, server, tool } from '../findings/review';

const GITHUB = 'https://api.githubcopilot.com/mcp/';
const IMAGE = 'ghcr.io/github/github-mcp-server';

function line(text: string, rest: JsonObject = {}): JsonObject {
  const [command, ...args] = text.split(' ');
  return { command, args, ...rest };
}

describe("recognising a server's options", () => {
  const cases: [JsonObject, string | undefined][] = [
    [line('npx -y @azure/mcp@latest server start'), 'Azure'],
    [line('npx -p @azure/mcp@2 azmcp server start'), 'Azure'],
    [line('cmd /c npx -y @azure-devops/mcp contoso'), 'Azure DevOps'],
    [{ command: 'C:\\Program Files\\nodejs\\npx.cmd', args: ['@playwright/mcp'] }, 'Playwright'],
    [line('node /srv/node_modules/@playwright/mcp/cli.js'), 'Playwright'],
    [line('op run --env-file .env -- pnpm dlx @sentry/mcp-server'), 'Sentry'],
    [line('uvx --python 3.12 mcp-atlassian==0.21'), 'MCP Atlassian'],
    [line('/opt/github-mcp-server stdio'), 'GitHub'],
    [line(`podman run -i ${IMAGE}:v1`), 'GitHub'],
    [line(`npx mcp-remote@latest ${GITHUB}`), 'GitHub'],
    [{ command: ['bunx', 'chrome-devtools-mcp'] }, 'Chrome DevTools'],
    [{ command: { path: 'npx', args: ['chrome-devtools-mcp'] } }, 'Chrome DevTools'],
    [{ transport: line('npx chrome-devtools-mcp') }, 'Chrome DevTools'],
    [{ command: 'bash', args: ['-c', 'cd web && npx chrome-devtools-mcp'] }, 'Chrome DevTools'],
    [{ httpUrl: 'https://mcp.supabase.com/mcp?project_ref=a' }, 'Supabase'],
    [{ serverUrl: 'https://mcp.sentry.dev/mcp/acme/web' }, 'Sentry'],
    [line('npx @modelcontextprotocol/server-filesystem /src/chrome-devtools-mcp'), undefined],
    [line('npx github-mcp-server'), undefined],
    [line('npx @azure/mcp-extras'), undefined],
    [line('docker run --name github-mcp-server other/image'), undefined],
    [{ url: 'https://mcp.supabase.com.example.org/mcp' }, undefined],
    [{ url: `${GITHUB}x/issues/readonly` }, undefined],
    [{ command: 7, args: 'x', env: [] }, undefined],
    [{}, undefined],
  ];
  for (const [fields, product] of cases)
    it(`takes ${JSON.stringify(fields)} for ${product ?? 'none'}`, () => {
      assert.equal(optionsOf(fields)?.product, product);
    });

  const states: [JsonObject, [written: string, chosen: string | null, isSet: boolean][]][] = [
    [line('azmcp --namespace sql --mode all --namespace aks mine'), [['--namespace', 'aks sql', true]]],
    [line('azmcp --namespace ${input:service}'), [['--namespace', null, true]]],
    [line('mcp-server-azuredevops org --domains wiki core -a pat'), [['--domains', 'core wiki', true]]],
    [line('sentry-mcp', { env: { MCP_SKILLS: 'seer, inspect' } }), [['MCP_SKILLS', 'inspect seer', true]]],
    [line('playwright-mcp'), [['--caps', '', false]]],
    [
      line(
        'chrome-devtools-mcp --slim=false --no-category-input --categoryMemory false --categoryNetworkMocks',
      ),
      [
        ['--slim', null, false],
        ['--category-*', 'debugging emulation navigation network performance', true],
      ],
    ],
    [
      { url: 'https://mcp.supabase.com/mcp?features=docs%2Cdebug&read_only=true' },
      [
        ['features', 'debugging docs', true],
        ['read_only', '', true],
      ],
    ],
    [
      // The second variable never reaches the container.
      line(`docker run -e GITHUB_TOOLSETS ${IMAGE}`, {
        env: { GITHUB_TOOLSETS: 'default,git', GITHUB_READ_ONLY: '1' },
      }),
      [
        ['GITHUB_TOOLSETS', 'context copilot git issues pull_requests repos users', true],
        ['GITHUB_READ_ONLY', null, false],
      ],
    ],
  ];
  for (const [fields, expected] of states)
    it(`reads ${JSON.stringify(fields)}`, () => {
      const read = optionsOf(fields)?.options.map((one) => [
        one.written,
        one.chosen?.join(' ') ?? null,
        one.isSet,
      ]);
      assert.deepEqual(read, expected);
    });

  it('gives a checked version only for the package that was checked', () => {
    assert.equal(optionsOf(line('npx @sentry/mcp-server'))?.checked.version, '0.39.0');
    assert.equal(optionsOf({ url: 'https://mcp.sentry.dev/mcp' })?.checked.version, null);
  });

  it('has a whole and documented catalogue', () => {
    const page = readFileSync(new URL('../../../docs/server-options.md', import.meta.url), 'utf8');
    for (const { docs, checked, urls, options } of CATALOGUE) {
      assert.ok(page.includes(`(${docs})`) && page.includes(checked.version ?? checked.date), docs);
      for (const option of options) {
        const named = [...defaultsOf(option), ...Object.values(option.aliases ?? {}).flat()];
        assert.deepEqual(
          named.filter((group) => !option.groups?.includes(group)),
          [],
        );
        assert.equal(Boolean(urls), Boolean(option.header ?? option.query), option.id);
      }
    }
  });
});

describe('server_options', () => {
  async function findingOf(fields: JsonObject, count = 12) {
    const tools = numbered(count, (index) => tool(`t${index}`, {}, prose(200)));
    const { findings } = await review([server('azure', tools, { fields })]);
    return findings.find(({ rule }) => rule === 'server_options');
  }

  it("names the option in the server's words, and claims no saving", async () => {
    assert.deepEqual(await findingOf(line('npx @azure/mcp server start')), {
      rule: 'server_options',
      server: 'azure',
      tools: [],
      title: 'Server can list fewer tools',
      message:
        'The server has an option of its own. "--namespace" lists only the tools of the chosen Azure services. ' +
        'MCP Tare can try it, and show what you would save and lose.',
      actor: 'user',
      severity: 'information',
      saving: null,
      drop: [],
    });
  });

  it('is raised while every usual group is on, for the options that are left', async () => {
    assert.match(
      (await findingOf({ url: GITHUB }))!.message,
      /2 options.*"X-MCP-Toolsets".*"X-MCP-Readonly"/,
    );
    assert.match((await findingOf(line('mcp-atlassian --toolsets=all --read-only')))!.message, /an option/);
    assert.match((await findingOf(line('playwright-mcp --caps=pdf')))!.message, /"--caps" adds/);
  });

  it('is not raised on a server that is light, narrowed, unknown or not editable', async () => {
    assert.equal(await findingOf(line('azmcp'), 8), undefined);
    for (const fields of [
      line('mcp-server-supabase --features=database'),
      line('playwright-mcp'),
      line('azmcp --namespace $SERVICE'),
      line('sentry-mcp --all-skills'),
      line('node server.js'),
      { command: 'sh', args: ['-c', 'azmcp server start'] },
    ])
      assert.equal(await findingOf(fields), undefined, JSON.stringify(fields));
  });
});
