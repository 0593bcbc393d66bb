import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Json } from '../../../src/model/json';
import { CLI } from '../../support/run-cli';
import { scratchFolder, writeFiles } from '../../support/scratch';
import { START_UP_MS } from '../drivers/driver';
import { openScratchClient } from '../scratch-client';
import { CALLS, SERVER } from './plan';
import type { Scene } from './scenes';

export interface Logs {
  /** For each request, the latest result that it brought to the model. */
  received: (Json | undefined)[];
  /** The calls that reached the server. */
  served: { shelf: number; texts: string[]; isError: boolean }[];
}

const LIBRARY = fileURLToPath(new URL('library-server.mjs', import.meta.url));

/** Has a real client make the planned calls, and then the built CLI, run by `node`, read what it wrote. */
export async function play(scene: Scene, node: string) {
  const { driver, search, args = [], files = {} } = scene;
  const steps = [...(search ? [search] : []), ...CALLS.map(({ tool, shelf }) => scene.call(tool, { shelf }))];
  const received: Logs['received'] = [];
  const log = join(scratchFolder({ log: '' }), 'log');
  const client = await openScratchClient(driver, (request, api) => {
    received.push(api.resultsOf(request).at(-1));
    return steps.shift();
  });

  try {
    client.configure({ [SERVER]: { command: process.execPath, args: [LIBRARY, log] } }, false);
    writeFiles(client.home, files);
    await client.run([...driver.command, ...args]);
    const lines = readFileSync(log, 'utf8').split('\n').filter(Boolean);
    const logs: Logs = { received, served: lines.map((line) => JSON.parse(line)) };
    const options = ['--client', driver.id, '--json', '--timeout', String(START_UP_MS / 1_000)];
    const [reading] = JSON.parse(await client.run([node, CLI, 'usage', ...options])).clients;
    return { logs, reading };
  } finally {
    client.close();
  }
}
