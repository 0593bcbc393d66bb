import type { JsonObject } from '../../src/model/json';
import { BROKEN_LISTS, lossIn, type Loss } from '../support/broken-lists';
import type { Fact } from './comparison';
import { objectsOf, type Driver } from './drivers/driver';
import { openScratchClient } from './scratch-client';
import { serving } from './server-sets';

const OUTCOMES = {
  server: 'loads nothing',
  tool: 'leaves the tool out',
  request: 'passes it on, for the API to refuse',
  none: 'sends both tools',
};

/** Shows a real client each broken list, and compares what it sends with the findings and the tests' record. */
export async function* checkFaults(driver: Driver): AsyncGenerator<Fact> {
  const client = await openScratchClient(driver);
  try {
    const lists = Object.entries(BROKEN_LISTS);
    const servers = serving(Object.fromEntries(lists.map(([name, { reply }]) => [name, reply])));
    client.configure(servers, true, { mayFail: true });
    const sent = driver.toolsOf(await client.capture());
    const { findings } = await client.tare();
    for (const [name, { keyword, losses }] of lists) {
      const entries = sent.filter((entry) => driver.belongsTo(String(entry.name), name));
      const actual = lossOf(
        entries.flatMap((entry) => (entry.tools ? objectsOf(entry.tools) : entry)),
        keyword,
        losses[driver.id],
      );
      const own = findings.filter(({ rule, server }) => rule === 'breaks_client' && server === name);
      const predicted = lossIn(own.map(({ message }) => message));
      yield {
        subject: `${name.padEnd(16)} ${OUTCOMES[actual ?? 'none']}`,
        isTrue: actual === predicted && actual === losses[driver.id],
      };
    }
  } finally {
    client.close();
  }
}

/** The mock refuses nothing. Where a real API does, the check is that the keyword reaches it. */
function lossOf(tools: JsonObject[], keyword: string, recorded: Loss | undefined): Loss | undefined {
  if (tools.length === 0) return 'server';
  const faulty = tools.find(({ name }) => String(name).endsWith('faulty'));
  if (!faulty) return 'tool';
  const isPassedOn = JSON.stringify(faulty).includes(`"${keyword.replace('inputSchema.', '')}"`);
  return recorded === 'request' && isPassedOn ? 'request' : undefined;
}
