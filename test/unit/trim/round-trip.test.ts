import assert from 'node:assert/strict';
import fc from 'fast-check';
import { toolId } from '../../../src/core/clients/claude-code/names';
import { idPart } from '../../../src/core/filters/tool-names';
import { anyName, anyNewline, hasMixedLineEnds, onlyAdds, RUNS } from './arbitraries';
import { CLIENT_FILES, FILTER_FILES } from './client-files';
import { sceneOf } from './scene';

// Copilot CLI's list has no way to name a tool that is called `*`.
// No client can tell two tools apart whose names it makes equal.
const anyTools = fc
  .uniqueArray(
    anyName.filter((name) => name !== '*'),
    { minLength: 2, maxLength: 5, selector: idPart },
  )
  .filter((names) => new Set(names.map((name) => toolId('', name))).size === names.length);

// Continue's rules have no escapes.
const isPattern = (name: string) => /[*?(]|^\s|\s$/.test(name);

describe('a trim, for any server and tool name', () => {
  for (const [client, [file, textOf]] of Object.entries(CLIENT_FILES)) {
    it(`only adds to the files of ${client}, and ticking again gives back every byte`, async () => {
      const [edited = file, withoutRules] = FILTER_FILES[client] ?? [];
      const property = fc.asyncProperty(
        anyName,
        client === 'continue' ? anyTools.filter((names) => !names.some(isPattern)) : anyTools,
        fc.nat(),
        anyNewline,
        async (server, tools, split, newline) => {
          const files = {
            [file]: textOf([[server, { command: 'x', args: [] }]]),
          };
          const original = (withoutRules ?? files[file]!).replaceAll('\n', newline);
          const scene = sceneOf(client, { ...files, [edited]: original }, tools);
          const [first, ...others] = tools
            .slice(0, 1 + (split % tools.length))
            .map((tool) => ({ server, tool }));

          await scene.apply({ drop: [first!] });
          const { after } = await scene.apply({ drop: others });
          assert.equal(after, (tools.length - 1 - others.length) * 100);
          assert.ok(client === 'copilot-cli' || onlyAdds(original, scene.text(edited)));
          assert.equal(hasMixedLineEnds(scene.text(edited)), false);

          await scene.apply({ restore: [first!] });
          assert.equal((await scene.apply({ restore: others })).after, tools.length * 100);
          assert.equal(scene.text(edited), original);
        },
      );
      await fc.assert(property, { ...RUNS, numRuns: 20 });
    });
  }
});
