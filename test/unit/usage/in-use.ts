import { mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { writeFiles } from '../../support/scratch';
import { daysAgo } from '../../support/transcripts';
import { scratchSetup, tool, weighed } from '../engine/scratch-setup';

const USER_CONFIGS = {
  'claude-code': '.claude.json',
  'gemini-cli': '.gemini/settings.json',
  'copilot-cli': '.copilot/mcp-config.json',
  codex: '.codex/config.toml',
};

/** A client with servers of the user's own, and a way to read its transcripts as a new run would. */
export function inUse(client: keyof typeof USER_CONFIGS, servers = { notes: ['search', 'fetch'] }) {
  const setup = scratchSetup();
  const config = join(setup.home, USER_CONFIGS[client]);
  const entriesOf = (lists: Record<string, string[]>) =>
    Object.entries(lists).map(([name, tools]) => [
      name,
      setup.entry(
        name,
        tools.map((own) => tool(own)),
      ),
    ]);
  const toml = entriesOf(servers).map(
    ([name, { command, args }]) =>
      `[mcp_servers.${name}]\ncommand = ${JSON.stringify(command)}\nargs = ${JSON.stringify(args)}\n`,
  );
  writeFiles(setup.home, {
    [USER_CONFIGS[client]]:
      client === 'codex' ? toml.join('') : { mcpServers: Object.fromEntries(entriesOf(servers)) },
  });

  async function open({ days = 30, allProjects = false, ...settings } = {}) {
    return weighed(setup.open({ settings: { client, usage: { days, allProjects }, ...settings } }));
  }
  async function read(options = {}) {
    const engine = await open(options);
    await engine.readUsage(new AbortController().signal, () => undefined);
    return summaryOf(await engine.report());
  }
  return {
    ...setup,
    open,
    read,
    relist: entriesOf,
    write(path: string, content: string | Uint8Array) {
      mkdirSync(dirname(join(setup.home, path)), { recursive: true });
      writeFileSync(join(setup.home, path), content);
      return join(setup.home, path);
    },
    configuredSince: (days: number) => utimesSync(config, new Date(daysAgo(days)), new Date(daysAgo(days))),
  };
}

export function summaryOf(report) {
  const tools = report.servers.flatMap(({ id, cost }) =>
    cost.tools.map(({ name, use }) => [`${id}/${name}`, use]),
  );
  const pick = (value) => Object.fromEntries(tools.map(([name, use]) => [name, use && value(use)]));
  return {
    report,
    usage: report.clientInfo.usage,
    requests: report.clientInfo.usage.history?.requests,
    /** Calls, errors, denials, loads and the tokens of results. */
    counts: pick((use) => [use.calls, use.errors, use.denied, use.loads, use.resultTokens]),
    states: pick((use) => use.state),
    findings: (rule: string) => report.findings.filter((finding) => finding.rule === rule),
  };
}
