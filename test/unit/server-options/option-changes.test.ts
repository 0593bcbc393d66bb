import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { secretsOf } from '../../../src/core/secrets/secrets';
import { optionsOf } from '../../../src/core/server-options/options-of';
import type { JsonObject } from '../../../src/model/json';
import type { OptionChoices } from '../../../src/model/server-options';
import { scratchFolder } from '../../support/scratch';
import { optionScene } from './scene';

const GITHUB = 'https://api.githubcopilot.com/mcp/';
const SUPABASE = 'https://mcp.supabase.com/mcp';
const IMAGE = 'ghcr.io/github/github-mcp-server';
const CURSOR = 'home/.cursor/mcp.json';

function line(text: string, rest: JsonObject = {}): JsonObject {
  const [command, ...args] = text.split(' ');
  return { command, ...(args.length > 0 && { args }), ...rest };
}

function sceneOf(client: string, files: Record<string, unknown>, mayEdit = true) {
  const root = scratchFolder({ 'project/.git/HEAD': '', ...files });
  const paths = Object.keys(files).map((name) => join(root, name));
  const texts = () => paths.map((path) => readFileSync(path, 'utf8'));
  const [scene, original] = [optionScene(client, root, mayEdit), texts()];
  return {
    ...scene,
    paths,
    texts,
    original,
    async comesBack() {
      await scene.undo();
      assert.deepEqual(texts(), original);
      assert.deepEqual(scene.held(), []);
    },
  };
}

const cursor = (fields: JsonObject, mayEdit = true) =>
  sceneOf('cursor', { [CURSOR]: { mcpServers: { s: fields } } }, mayEdit);

describe("setting a server's options", () => {
  const both = { toolsets: ['repos', 'pull_requests'], 'read-only': [] };
  const cases: [before: JsonObject, choices: OptionChoices, after: JsonObject][] = [
    [
      line('azmcp server start'),
      { namespace: ['sql', 'aks'] },
      line('azmcp server start --namespace aks --namespace sql'),
    ],
    [
      line('azmcp --namespace aks --mode all --namespace sql --debug'),
      { namespace: ['redis'] },
      line('azmcp --namespace redis --mode all --debug'),
    ],
    [
      line('cmd /c npx -y @azure-devops/mcp org --domains all -a pat'),
      { domains: ['core', 'wiki'] },
      line('cmd /c npx -y @azure-devops/mcp org --domains core wiki -a pat'),
    ],
    [
      line('sentry-mcp --skills seer,triage --host h'),
      { skills: ['inspect'] },
      line('sentry-mcp --skills inspect --host h'),
    ],
    [line('chrome-devtools-mcp'), { slim: [] }, line('chrome-devtools-mcp --slim')],
    [
      line('chrome-devtools-mcp --no-category-input --headless'),
      { categories: ['debugging', 'emulation', 'input', 'navigation', 'network'] },
      line('chrome-devtools-mcp --category-memory=false --category-performance=false --headless'),
    ],
    [line('playwright-mcp --caps pdf --headless'), { caps: [] }, line('playwright-mcp --headless')],
    [
      line('playwright-mcp', { env: { PLAYWRIGHT_MCP_CAPS: 'pdf', A: 'b' } }),
      { caps: null },
      line('playwright-mcp', { env: { PLAYWRIGHT_MCP_CAPS: '', A: 'b' } }),
    ],
    [
      line('github-mcp-server stdio --toolsets=all', { env: { GITHUB_TOOLSETS: 'git' } }),
      both,
      line('github-mcp-server stdio --toolsets=pull_requests,repos --read-only', {
        env: { GITHUB_TOOLSETS: 'pull_requests,repos' },
      }),
    ],
    [
      line(`docker run -i -e TOKEN ${IMAGE}`),
      both,
      line(`docker run -i -e TOKEN -e GITHUB_TOOLSETS=pull_requests,repos -e GITHUB_READ_ONLY=true ${IMAGE}`),
    ],
    [
      line(`docker run -e GITHUB_TOOLSETS --env=GITHUB_READ_ONLY=0 ${IMAGE}`),
      both,
      line(`docker run -e GITHUB_TOOLSETS --env=GITHUB_READ_ONLY=true ${IMAGE}`, {
        env: { GITHUB_TOOLSETS: 'pull_requests,repos' },
      }),
    ],
    [
      { url: GITHUB, headers: { 'x-mcp-toolsets': 'all' } },
      both,
      { url: GITHUB, headers: { 'x-mcp-toolsets': 'pull_requests,repos', 'X-MCP-Readonly': 'true' } },
    ],
    [
      line(`npx mcp-remote ${GITHUB}`),
      both,
      line(
        `npx mcp-remote ${GITHUB} --header X-MCP-Toolsets:pull_requests,repos --header X-MCP-Readonly:true`,
      ),
    ],
    [
      { url: `${SUPABASE}?read_only=true&project_ref=\${env:REF}&features=docs%2Caccount` },
      { features: ['database'], 'read-only': null },
      { url: `${SUPABASE}?project_ref=\${env:REF}&features=database` },
    ],
    [
      line(`npx mcp-remote ${SUPABASE}`),
      { 'read-only': [] },
      line(`npx mcp-remote ${SUPABASE}?read_only=true`),
    ],
  ];
  for (const [before, choices, after] of cases)
    it(`edits ${JSON.stringify(before)}, and takes that back`, async () => {
      const scene = cursor(before);
      await scene.choose(choices);
      const { fields, launch, secrets } = await scene.entry();
      assert.deepEqual(fields, after);
      assert.deepEqual(secretsOf(launch, secrets).keys, [], 'no tool name would be masked');
      await scene.comesBack();
    });

  const local = { command: 'github-mcp-server', args: ['stdio'] };
  const docker = ['run', '-e', 'GITHUB_TOOLSETS', IMAGE];
  const dialects: [client: string, file: string, content: unknown][] = [
    ['vscode', 'project/.vscode/mcp.json', `{"servers": {"s": {\n\t"url": "${GITHUB}", // hosted\n}}}`],
    ['gemini-cli', 'home/.gemini/settings.json', { mcpServers: { s: { httpUrl: GITHUB } } }],
    ['opencode', 'project/opencode.json', { mcp: { s: { type: 'local', command: ['docker', ...docker] } } }],
    [
      'zed',
      'home/.config/zed/settings.json',
      { context_servers: { s: { command: { path: 'docker', args: docker } } } },
    ],
    [
      'cline',
      'home/.cline/data/settings/cline_mcp_settings.json',
      { mcpServers: { s: { transport: local } } },
    ],
    ['codex', 'home/.codex/config.toml', `[mcp_servers.s]\nurl = "${GITHUB}" # hosted\n`],
    [
      'codex',
      'home/.codex/config.toml',
      '[mcp_servers.s]\ncommand = "github-mcp-server"\nargs = [\n  "stdio",\n]\n',
    ],
    ['continue', 'home/.continue/config.yaml', `mcpServers:\n  - name: s\n    url: ${GITHUB}\n`],
    [
      'continue',
      'home/.continue/config.yaml',
      'mcpServers:\n  - name: s\n    command: github-mcp-server\n    args:\n      - stdio\n',
    ],
  ];
  for (const [index, [client, file, content]] of dialects.entries())
    it(`reaches the server that ${client} starts (${index})`, async () => {
      const scene = sceneOf(client, { [file]: content });
      await scene.choose(both);
      const { launch, fields } = await scene.entry();
      assert.match(JSON.stringify(launch), /toolsets(=|":")pull_requests,repos/i);
      assert.deepEqual(
        optionsOf(fields)?.options.map(({ chosen }) => chosen),
        [['pull_requests', 'repos'], []],
      );
      await scene.comesBack();
    });

  it('edits the layer that holds the option', async () => {
    const scene = sceneOf('opencode', {
      'home/.config/opencode/opencode.json': { mcp: { s: { type: 'local', command: ['sentry-mcp'] } } },
      'project/opencode.json': { mcp: { s: { environment: { MCP_SKILLS: 'seer' } } } },
    });
    await scene.choose({ skills: ['inspect'] });
    assert.deepEqual(scene.texts(), [scene.original[0], scene.original[1]!.replace('seer', 'inspect')]);
    assert.deepEqual(scene.held(), [
      {
        file: scene.paths[1],
        path: ['mcp', 's'],
        kind: 'option',
        name: 'skills',
        value: '{"variable":"seer"}',
        wrote: 'inspect',
      },
    ]);
    await scene.comesBack();
  });

  it('comes back from any series of choices', async () => {
    const starts = [
      line('mcp-server-supabase'),
      line('npx @supabase/mcp-server-supabase --features docs,mine --project-ref=a --read-only'),
      { url: `${SUPABASE}?features=docs%2Cdebug&project_ref=a#top` },
    ];
    const choices = fc.record(
      {
        features: fc.option(fc.subarray(['docs', 'database', 'storage'], { minLength: 1 }), { freq: 3 }),
        'read-only': fc.constantFrom<string[] | null>([], null),
      },
      { requiredKeys: [] },
    );
    await fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...starts),
        fc.array(choices, { maxLength: 4 }),
        async (start, series) => {
          const scene = cursor(start);
          for (const choice of series) await scene.choose(choice);
          await scene.comesBack();
        },
      ),
      { numRuns: 40 },
    );
  });

  it('keeps a group that it does not know, and says so', async () => {
    const scene = cursor(line('playwright-mcp --caps=pdf,tracing'));
    await scene.choose({ caps: [] });
    assert.deepEqual((await scene.entry()).fields.args, ['--caps=tracing']);
    await scene.choose({ caps: null });
    assert.deepEqual(
      scene.notes,
      ['stays', 'goes with it'].map(
        (fate) => `--caps of "s" also names tracing, which MCP Tare does not know. That ${fate}.`,
      ),
    );
  });

  it('stores nothing of the values around an option', async () => {
    for (const fields of [
      line('mcp-server-supabase --features=docs --access-token hunter2 --api-url=hunter2 -phunter2'),
      { url: `${SUPABASE}?features=docs&key=hunter2&hunter2` },
    ]) {
      const scene = cursor(fields);
      await scene.choose({ features: ['database'] });
      assert.match(JSON.stringify(scene.held()), /features=docs/);
      assert.doesNotMatch(JSON.stringify(scene.held()), /hunter/);
    }
  });

  it('keeps what the user has written since', async () => {
    const scene = cursor(line('playwright-mcp --caps pdf --headless'));
    const rewrite = (text: string) =>
      writeFileSync(scene.paths[0]!, JSON.stringify({ mcpServers: { s: line(text) } }));
    await scene.choose({ caps: null });
    rewrite('playwright-mcp --browser firefox --headless');
    await scene.undo();
    assert.deepEqual(
      (await scene.entry()).fields,
      line('playwright-mcp --browser firefox --caps pdf --headless'),
    );

    await scene.choose({ caps: ['vision'] });
    rewrite('playwright-mcp --caps=$CAPS');
    await scene.undo();
    assert.deepEqual([(await scene.entry()).fields.args, scene.held()], [['--caps=$CAPS'], []]);
    assert.match(scene.notes.join(), /changed by hand/);
  });

  it('changes and claims nothing that is so already, or that may not be edited', async () => {
    for (const scene of [
      cursor(line('chrome-devtools-mcp --slim true')),
      cursor(line('chrome-devtools-mcp'), false),
    ]) {
      await scene.choose({ slim: [], categories: null });
      assert.deepEqual([scene.texts(), scene.held()], [scene.original, []]);
    }
  });

  const refusals: [JsonObject, OptionChoices, RegExp][] = [
    [line('node server.js'), { slim: [] }, /knows no options/],
    [{ url: SUPABASE }, { slim: [] }, /Supabase has no option "slim"\. It has features and read-only\./],
    [
      line('sentry-mcp'),
      { skills: ['x'] },
      /no group "x"\. It has inspect, project-management, seer and triage\./,
    ],
    [line('sentry-mcp'), { skills: [] }, /needs at least one group/],
    [line('chrome-devtools-mcp'), { slim: ['x'] }, /takes no groups/],
    [line('sentry-mcp --all-skills'), { skills: ['seer'] }, /chooses its tools with "--all-skills"/],
    [line('sentry-mcp --skills=${env:SKILLS}'), { skills: ['seer'] }, /is set by a variable/],
    [{ url: GITHUB, headers: { 'X-MCP-Toolsets': 'ghp_a1b2c3d4e5f6g7h8i9' } }, both, /other than names/],
    [{ command: 'sh', args: ['-c', 'sentry-mcp'] }, { skills: ['seer'] }, /a line for a shell/],
    [
      { command: 'cmd', args: ['/c', 'npx -y @sentry/mcp-server'] },
      { skills: ['seer'] },
      /a line for a shell/,
    ],
  ];
  for (const [fields, choices, message] of refusals)
    it(`refuses ${JSON.stringify(choices)} for ${JSON.stringify(fields)}`, () =>
      assert.rejects(cursor(fields).choose(choices), { name: 'InputError', message }));
});
