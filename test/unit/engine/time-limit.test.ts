import assert from 'node:assert/strict';
import { timeLimitOf } from '../../../src/core/weigh/time-limit';
import { DEFAULT_SETTINGS } from '../../../src/model/settings';
import { writeFiles } from '../../support/scratch';
import { readEntry, run, userConfig, World } from '../config/world';
import { scratchSetup, weighed } from './scratch-setup';

const FROM_CLI = { ...DEFAULT_SETTINGS, timeoutOption: '--timeout' };
const serverOf = (client: string, more: object) =>
  client === 'opencode' ? { type: 'local', command: ['run'], ...more } : run('run', more);
const limitOf = async (client: string, more: object, settings = {}) =>
  timeLimitOf({ ...FROM_CLI, ...settings }, (await readEntry(client, serverOf(client, more))).entries);

describe("a server's time limit", () => {
  const limits: [client: string, fields: object, seconds: number][] = [
    ['codex', { startup_timeout_sec: 60.5 }, 60.5],
    ['codex', { startup_timeout_ms: 45_000 }, 45],
    ['codex', { startup_timeout_sec: 60, startup_timeout_ms: 90_000 }, 60],
    ['codex', { tool_timeout_sec: 60 }, 30],
    ['gemini-cli', { timeout: 90_000 }, 90],
    ['copilot-cli', { timeout: 90_000 }, 90],
    ['opencode', { timeout: 90_000 }, 90],
    ['opencode', { timeout: { catalog: 90_000, execution: 90_000 } }, 90],
    ['opencode', { timeout: { startup: 90_000 } }, 30],
    ['cline', { timeout: 90 }, 90],
    ['zed', { timeout: 90 }, 90],
    ['continue', { connectionTimeout: 90_000 }, 90],
    ['claude-code', { timeout: 90_000 }, 30],
    ['gemini-cli', { timeout: 60 }, 30],
    ['gemini-cli', { timeout: 'long' }, 30],
    ['cline', { timeout: 60_000 }, 600],
  ];
  for (const [client, fields, seconds] of limits) {
    it(`is ${seconds} s for ${JSON.stringify(fields)} in ${client}`, async () => {
      assert.equal((await limitOf(client, fields)).timeoutMs, seconds * 1_000);
    });
  }

  it("follows Claude Code's variable, which its settings override", async () => {
    const limitWith = async (files = {}) => {
      const { entries } = await readEntry('claude-code', run(), { env: { MCP_TIMEOUT: '50000' } }, files);
      return timeLimitOf(FROM_CLI, entries).timeoutMs;
    };
    assert.equal(await limitWith(), 50_000);
    assert.equal(
      await limitWith({ 'home/.claude/settings.json': { env: { MCP_TIMEOUT: '70000' } } }),
      70_000,
    );
  });

  it("is exactly the user's, where one is given", async () => {
    for (const timeoutSeconds of [5, 30, 900]) {
      const limit = await limitOf('codex', { startup_timeout_sec: 60 }, { timeoutSeconds });
      assert.equal(limit.timeoutMs, timeoutSeconds * 1_000);
      assert.match(limit.timeoutAdvice, /was asked for.*raise the limit with --timeout\.$/);
    }
  });

  it('is named, with the places that can raise it', async () => {
    const adviceOf = async (...given: Parameters<typeof limitOf>) => (await limitOf(...given)).timeoutAdvice;
    assert.match(
      await adviceOf('codex', { startup_timeout_ms: 60_000 }),
      /its client's limit.*"startup_timeout_ms" in its entry \(in milliseconds\) or --timeout\.$/,
    );
    assert.match(
      await adviceOf('codex', {}),
      /usual limit.*"startup_timeout_sec" in its entry \(in seconds\)/,
    );
    assert.match(await adviceOf('cline', { timeout: 9_999 }), /the longest.*limit with --timeout\.$/);
    assert.match(await adviceOf('cursor', {}, { timeoutOption: null }), /try again\.$/);
  });

  it('can change without lapsing an approval', async () => {
    const world = new World({});
    const fingerprints = new Set();
    for (const fields of [{}, { startup_timeout_sec: 60 }]) {
      world.write(userConfig('codex', run('run', fields)));
      fingerprints.add((await world.discover('codex')).entry().fingerprint);
    }
    assert.equal(fingerprints.size, 1);
  });

  it("reaches the probe, and is the longest of a shared server's entries", async () => {
    const setup = scratchSetup();
    const server = setup.entry('notes');
    writeFiles(setup.home, {
      '.cursor/mcp.json': { mcpServers: { server } },
      '.gemini/settings.json': { mcpServers: { server: { ...server, timeout: 77_777 } } },
    });
    const delays: unknown[] = [];
    const real = globalThis.setTimeout;
    globalThis.setTimeout = ((callback: () => void, ms: number) => {
      delays.push(ms);
      return real(callback, ms);
    }) as typeof setTimeout;
    await weighed(setup.open()).finally(() => (globalThis.setTimeout = real));
    assert.ok(delays.includes(77_777), delays.join());
  });
});
