import type { Comparison } from './comparison';
import type { Driver } from './drivers/driver';
import { contextTokens, definitionTokens } from './request-size';
import { openScratchClient } from './scratch-client';
import type { ServerSet } from './server-sets';

/** Runs a real client and the built CLI on the same files: as they come, with every tool loaded, and trimmed. */
export async function* checkClient(
  driver: Driver,
  { servers, tolerance }: ServerSet,
): AsyncGenerator<Comparison> {
  const client = await openScratchClient(driver);
  const { tare } = client;

  /** Sets the servers up, and returns a way to see what they add to a request without any. */
  async function setUp(loadAll: boolean) {
    client.configure({}, loadAll);
    const empty = contextTokens(driver, await client.capture());
    client.configure(servers, loadAll);
    return async () => {
      const request = await client.capture();
      return { request, added: contextTokens(driver, request) - empty };
    };
  }

  try {
    if (driver.defers) {
      const { added } = await (await setUp(false))();
      const { total } = await tare('--strict');
      yield {
        subject: 'up front',
        predicted: total.upFront,
        actual: added,
        within: { share: 0.05, tokens: 30 },
      };
    }

    const capture = await setUp(true);
    const { request, added } = await capture();
    const report = await tare('--strict');
    for (const name of Object.keys(servers)) {
      const { tokens, instructionsTokens } = report.servers.find((server) => server.name === name);
      const predicted = driver.wrapsInstructions ? tokens : tokens - instructionsTokens;
      yield {
        subject: name,
        predicted,
        actual: definitionTokens(driver, request, name),
        within: { share: tolerance },
      };
    }
    const within = { share: 0.01 };
    // With deferral off, the two figures must be one.
    yield { subject: 'all loaded', predicted: report.total.upFront, actual: added, within };

    const { after } = await tare('trim', '--to', String(Math.round(report.total.tokens / 2)), '--write');
    yield { subject: 'trimmed to half', predicted: after, actual: (await capture()).added, within };
  } finally {
    client.close();
  }
}
