import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { JsonObject } from '../../src/model/json';
import { writeFiles } from '../support/scratch';
import type { Comparison, Fact } from './comparison';
import type { Driver, Servers } from './drivers/driver';
import { isTakenBack, textOf } from './file-history';
import { contextTokens } from './request-size';
import { openScratchClient } from './scratch-client';
import { serving } from './server-sets';

/** Its name begins with another's, whose switch must not reach it. */
const STAYING = 'user2';

const instructionsOf = (server: string) => `Ask the ${server} desk about lost parcels.`;

/** Drops a server from each place that a real client reads, then from all at once, and takes each trim back. */
export async function* checkSwitches(driver: Driver): AsyncGenerator<Comparison | Fact> {
  const client = await openScratchClient(driver);
  const places = ['user', ...Object.keys(driver.places)];
  const tare = (...args: string[]) => client.tare(...args, '--yes');

  /** The servers of which a request has tools, and those of which it has instructions. */
  function sentIn(request: JsonObject) {
    const [names, text] = [[STAYING, ...places], JSON.stringify(request)];
    const tools = driver.toolsOf(request).map(({ name }) => String(name));
    return {
      tools: names.filter((server) => tools.some((tool) => driver.belongsTo(tool, server))),
      instructions: names.filter((server) => text.includes(instructionsOf(server))),
    };
  }

  function fillPlaces(serversOf: (place: string) => Servers) {
    for (const [place, filesOf] of Object.entries(driver.places))
      writeFiles(client.home, filesOf(serversOf(place)));
  }

  try {
    client.configure({}, true, { trustsProject: true });
    // A prompt can list the project's files, so they are there from the start.
    fillPlaces(() => ({}));
    const empty = contextTokens(driver, await client.capture());
    client.configure(desks(STAYING, 'user'), true, { trustsProject: true });

    /** Holds the next request to a plan's figure, and to the servers that should be on. */
    async function* checkRequest(subject: string, predicted: number, on: string[]) {
      const request = await client.capture();
      const expected = { tools: on, instructions: driver.dropsInstructions ? [] : on };
      const sent = sentIn(request);
      yield {
        subject: `${subject}: tools of ${listed(sent.tools)}; instructions of ${listed(sent.instructions)}`,
        isTrue: isDeepStrictEqual(sent, expected),
      };
      yield { subject, predicted, actual: contextTokens(driver, request) - empty, within: { share: 0.01 } };
    }

    for (const dropped of [...places.map((place) => [place]), places]) {
      fillPlaces(desks);
      const label = dropped === places ? 'all' : dropped.join();
      const trim = ['trim', ...dropped.flatMap((server) => ['--drop', server])];
      const files: string[] = (await tare(...trim)).files;
      const before = files.map(textOf);
      const { switchedOff, after } = await tare(...trim, '--write');
      const trimmed = files.map(textOf);
      yield {
        subject: `${label} off: switched in ${listed(files.map((file) => basename(file)))}`,
        isTrue: isDeepStrictEqual(switchedOff.toSorted(), dropped.toSorted()),
      };
      yield* checkRequest(`${label} off`, after, [
        STAYING,
        ...places.filter((place) => !dropped.includes(place)),
      ]);

      const used = files.map(textOf);
      const undo = await tare('trim', '--undo', '--write');
      for (const [index, file] of files.entries()) {
        const history = {
          before: before[index],
          trimmed: trimmed[index],
          used: used[index],
          undone: textOf(file),
        };
        const how = history.used === history.trimmed ? 'byte for byte' : "with the client's changes";
        yield { subject: `${label} back: ${basename(file)} ${how}`, isTrue: isTakenBack(file, history) };
      }
      yield* checkRequest(`${label} back`, undo.after, [STAYING, ...places]);
    }
  } finally {
    client.close();
  }
}

function desks(...names: string[]) {
  const inputSchema = { type: 'object', properties: { parcel: { type: 'string' } } };
  const tools = ['find', 'send'].map((name) => ({ name, description: 'Handles a parcel.', inputSchema }));
  return serving(
    Object.fromEntries(names.map((name) => [name, { tools, instructions: instructionsOf(name) }])),
  );
}

function listed(names: string[]) {
  return names.join(', ') || 'none';
}
