import assert from 'node:assert/strict';
import { panelMarkdown } from '../../../src/core/formats/markdown';
import { auditReply } from '../../../src/mcp/replies';
import type { Finding } from '../../../src/model/finding';
import { foldFindings } from '../../../src/model/small-findings';
import { reportOf, tool, weighed } from '../formats/sample-report';

const hint = (saving: number | null, fields: Partial<Finding> = {}): Finding => ({
  rule: 'unused_defs',
  server: 'db',
  tools: [],
  title: `Hint of ${saving}`,
  message: 'Delete them.',
  actor: 'author',
  severity: 'hint',
  saving,
  drop: [],
  ...fields,
});
const isSmall = (finding: Finding, tokens: number | null = 10_000, failOn: string[] = []) =>
  foldFindings([finding], { servers: [{ id: 'db', tokens }], failOn }).small.length === 1;

describe('a small finding', () => {
  it('saves little both in tokens and against its server', () => {
    assert.deepEqual([isSmall(hint(99)), isSmall(hint(100))], [true, false]);
    assert.deepEqual([isSmall(hint(19), 400), isSmall(hint(20), 400)], [true, false]);
    assert.equal(isSmall(hint(1), null), false);
  });

  it('has no point but its saving', () => {
    assert.equal(isSmall(hint(null)), false);
    for (const fields of [{ rule: 'breaks_client' }, { actor: 'user' }, { severity: 'warning' }] as const)
      assert.equal(isSmall(hint(1, fields)), false);
  });

  it('fails no gate', () => {
    const gates = ['unused_defs', 'unused_defs:db', 'unused_defs:wiki', 'bloated_tool'];
    assert.deepEqual(
      gates.map((gate) => isSmall(hint(1), 10_000, [gate])),
      [false, false, true, true],
    );
  });

  it('shares one line with the others in the agent’s audit and in the panel’s Markdown', () => {
    const row = { ...weighed('db', [tool('query', 9_000)]), label: 'Database', tokens: 9_000 };
    const report = reportOf([row], { findings: [hint(500), hint(7), hint(6)] });
    for (const text of [auditReply(report, false), panelMarkdown(report, undefined, false)]) {
      assert.deepEqual(text.match(/Hint of \d+/g), ['Hint of 500']);
      assert.match(text, /2 small findings that each save under 100 tokens/);
    }
  });
});

describe('a long finding', () => {
  it('keeps its last fix in the agent’s audit and in Markdown', () => {
    const message = `${'Do this first. '.repeat(70)}Do this last.`;
    const report = reportOf([weighed('db', [tool('query', 9_000)])], { findings: [hint(500, { message })] });
    for (const text of [auditReply(report, false), panelMarkdown(report, undefined, false)])
      assert.ok(text.includes(message));
  });
});
