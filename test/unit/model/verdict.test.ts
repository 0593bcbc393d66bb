import assert from 'node:assert/strict';
import { modelNamed } from '../../../src/core/models/models';
import { describeEstimate } from '../../../src/model/describe-basis';
import { tokenFormat } from '../../../src/model/format';
import { describePrice, describeRewrite, priceOf } from '../../../src/model/money';
import { judgeReport } from '../../../src/model/verdict';
import { reportOf, tool, unweighed, weighed } from '../formats/sample-report';

describe('the verdict', () => {
  const servers = [weighed('docs', [tool('search', 15_000), tool('odd', 1_000)])];
  const fails = {
    rule: 'breaks_client',
    server: 'docs',
    severity: 'warning',
    title: 'Requests fail in VS Code',
    drop: ['odd'],
  };
  const verdictOf = ({ limit, ...fields }, rows = servers) => {
    const { label, tone } = judgeReport(reportOf(rows, { budget: limit ? { limit } : null, ...fields }));
    return `${label} (${tone})`;
  };

  it("follows the user's budget, whatever the share", () => {
    assert.equal(verdictOf({ limit: 50_000, window: 128_000 }), 'Within budget (good)');
    assert.equal(verdictOf({ limit: 5_000, window: 1_000_000 }), 'Over budget (bad)');
    assert.equal(verdictOf({ limit: 16_000 }), 'Within budget (good)');
  });

  it('has other words for the share when there is no budget', () => {
    assert.deepEqual(
      [1_000_000, 200_000, 128_000, 32_000].map((window) => verdictOf({ window })),
      ['Light (good)', 'Moderate (caution)', 'Heavy (bad)', 'Very heavy (bad)'],
    );
  });

  it('is never good while a finding breaks the client, or a server is missing', () => {
    assert.equal(verdictOf({ window: 1_000_000, findings: [fails] }), 'Needs a fix (bad)');
    assert.equal(verdictOf({ limit: 50_000, findings: [fails] }), 'Needs a fix (bad)');
    assert.equal(verdictOf({ limit: 5_000, findings: [fails] }), 'Over budget (bad)');
    assert.equal(verdictOf({ limit: 50_000 }, [...servers, unweighed('b', 'failed')]), 'So far (caution)');
  });

  it('recovers once the tool at fault is unticked', () => {
    const report = reportOf(servers, { window: 1_000_000, findings: [fails] });
    assert.equal(judgeReport(report, report.total, (_, { name }) => name !== 'odd').label, 'Light');
  });
});

describe('an estimate', () => {
  const basisOf = (id) => ({ model: modelNamed(id, 'flag') });

  it('is marked and rounded, and an exact count is neither', () => {
    assert.deepEqual(
      [33_274, 912, 0].map((tokens) => tokenFormat(basisOf('claude-opus-5')).marked(tokens)),
      ['≈33,300', '≈912', '0'],
    );
    assert.equal(tokenFormat({ model: null }).words(33_274), '33,274 tokens');
  });

  it('says where there is no evidence', () => {
    const said = (id, upFront = 9) => describeEstimate(basisOf(id).model, { tokens: 9, upFront });
    assert.doesNotMatch(said('claude-opus-5'), /on record|table/);
    assert.match(said('claude-opus-5', 1), /mostly names, for which no count is on record/);
    assert.match(said('gpt-6.3-astra'), /No count by GPT-6\.3 Astra is on record/);
    assert.match(said('llama-5'), /o200k_base count .* not in the table/);
  });

  it('has a price per cache write and per cached request, by its tier', () => {
    const price = priceOf(basisOf('claude-opus-5-6'), 70_000);
    assert.equal(describePrice(price), 'At API prices, $0.35 per cache write and $0.014 per cached request.');
    assert.match(describeRewrite(price), /at least \$0\.34 more/);
    assert.deepEqual(priceOf(basisOf('claude-haiku-5-5'), 200_000), { cacheWrite: 0.125, cacheRead: 0.01 });
    assert.equal(priceOf(basisOf('claude-opus-7'), 70_000), null);
  });
});
