import assert from 'node:assert/strict';
import { renderReport } from '../../../src/core/formats/render';
import { filledWith, reportOf, tool, unweighed, weighed } from './sample-report';

describe('JSON format', () => {
  it('has the fields that are promised', async () => {
    const { report, diff } = filledWith('text');
    const json = JSON.parse(await renderReport('json', report, { diff }));
    const [server] = json.servers;
    const [change] = json.diff.servers;
    const PROMISED = [
      [
        json,
        'version client method encoding model window figure provenance budget leftOut total cost servers clients findings combinedSaving problems diff',
      ],
      [json.total, 'tokens overheadTokens upFront withToolSearch tools share verdict complete approximate'],
      [
        server,
        'id name transport status problem sources tokens upFront instructionsTokens overheadTokens approximate inEmptyFolder origin weighedAt notes tools',
      ],
      [
        server.tools[0],
        'name tokens descriptionTokens schemaTokens params sent parameters definitionsTokens',
      ],
      [json.findings[0], 'rule server tools message saving actor'],
      [json.problems[0], 'file line message severity'],
      [json.diff, 'version client method encoding model figure before after delta servers'],
      [change, 'id name change before after delta instructionsDelta comparable reason tools'],
      [change.tools[0], 'name change delta descriptionDelta schemaDelta parameters'],
    ];
    for (const [value, fields] of PROMISED) assert.equal(Object.keys(value).join(' '), fields);
  });

  it('gives null, never 0, for what is unknown', async () => {
    const { total, servers } = JSON.parse(await renderReport('json', reportOf([unweighed('db', 'failed')])));
    assert.deepEqual([total.tokens, total.share, total.verdict, total.complete], [null, null, null, false]);
    assert.equal(servers[0].tokens, null);
  });

  it('lists a filtered tool, and leaves it out of the sums', async () => {
    const tools = [tool('read', 100), tool('write', 400, { offBy: 'filter' })];
    const { total, servers } = JSON.parse(await renderReport('json', reportOf([weighed('db', tools, 30)])));
    assert.deepEqual([total.tokens, total.tools, servers[0].tokens], [130, 1, 130]);
    assert.deepEqual([servers[0].tools[1].tokens, servers[0].tools[1].sent], [400, false]);
  });

  it('escapes what a terminal would act on, and parses back to the same text', async () => {
    const name = '\x1b[2J\x9b2J\u202e';
    const text = await renderReport('json', filledWith(name).report);
    assert.doesNotMatch(text, /[^\n -~]/);
    assert.equal(JSON.parse(text).servers[0].id, `a${name}`);
  });
});
