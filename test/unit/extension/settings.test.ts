import assert from 'node:assert/strict';
import manifest from '../../../package.json';
import { CLIENTS } from '../../../src/core/clients/registry';
import { parseSettings } from '../../../src/extension/window/parse-settings';
import { DEFAULT_SETTINGS } from '../../../src/model/settings';

const declared = manifest.contributes.configuration.properties;
const parse = (values: Record<string, unknown>) => parseSettings((name) => values[name], declared);

describe('The extension’s settings', () => {
  it('default to those of the CLI, but for the client, the model, the figure, the budget and the offer of usage', () => {
    assert.deepEqual(parse({}), {
      settings: {
        ...DEFAULT_SETTINGS,
        client: 'auto',
        model: 'auto',
        figure: 'auto',
        budget: { percent: 10 },
        offersUsage: true,
        timeoutOption: 'the setting mcpTare.timeoutSeconds',
      },
      refreshAfterHours: 24,
      complaints: [],
    });
  });

  it('keep an encoding or a window that the user has chosen', () => {
    const basis = (values) => {
      const { model, encoding, window } = parse(values).settings;
      return [model, encoding, window];
    };
    assert.deepEqual(basis({ encoding: 'o200k_base' }), [null, 'o200k_base', null]);
    assert.deepEqual(basis({ encoding: 'cl100k_base', model: 'gpt-5.5' }), ['gpt-5.5', 'cl100k_base', null]);
    assert.deepEqual(basis({ contextWindow: 200_000 }), ['auto', 'o200k_base', 200_000]);
  });

  it('keep a time limit that the user has chosen, even the usual one', () => {
    assert.equal(parse({ timeoutSeconds: 30 }).settings.timeoutSeconds, 30);
  });

  it('offer every client by its name', () => {
    const { enum: ids, enumItemLabels: names } = declared['mcpTare.client'];
    assert.deepEqual(
      new Map(ids.map((id, index) => [id, names[index]])),
      new Map([['auto', 'Automatic'], ...CLIENTS.map(({ id, name }) => [id, name] as const)]),
    );
  });

  it('take sizes as people write them', () => {
    const { settings, complaints } = parse({ contextWindow: '128k', budget: 15000, notableGrowth: '5%' });
    assert.deepEqual(
      [settings.window, settings.budget, settings.notableGrowth],
      [128_000, { tokens: 15_000 }, { percent: 5 }],
    );
    assert.deepEqual(complaints, []);
    assert.equal(parse({ budget: '' }).settings.budget, null);
  });

  const bad = {
    contextWindow: 0,
    budget: 'lots',
    client: 'emacs',
    timeoutSeconds: -1,
    disabledRules: 'all',
    refreshAfterHours: null,
  };
  for (const [name, value] of Object.entries(bad)) {
    it(`fall back to the default of ${name}, and say why`, () => {
      const { complaints, ...values } = parse({ [name]: value });
      assert.deepEqual({ ...values, complaints: [] }, parse({}));
      assert.equal(complaints.length, 1);
      assert.ok(complaints[0].message.startsWith(`mcpTare.${name} is ${JSON.stringify(value)}, but must be`));
    });
  }
});
