import assert from 'node:assert/strict';
import { judge, type Gates } from '../../../src/cli/gates';
import type { Report } from '../../../src/model/report';
import { brokenFile, diffOf, reportOf, tool, unweighed, weighed } from '../formats/sample-report';

const good = weighed('docs', [tool('search', 500)]);
const dead = unweighed('db', 'failed');
const within = { budget: { limit: 1_000, exceeded: false, tokens: 500, client: null } };
const over = { budget: { limit: 100, exceeded: true, tokens: 500, client: null } };
const broken = { problems: [brokenFile()] };
const strict = { strict: true };
const incomparable = diffOf(0, { comparable: false });

const CASES: [string, number, Report, Partial<Gates>?][] = [
  ['a weighed server', 0, reportOf([good])],
  ['no servers', 0, reportOf([])],
  ['only a disabled server', 0, reportOf([unweighed('db', 'disabled')])],
  ['one of two failed', 0, reportOf([good, dead])],
  ['a broken file beside a weighed server', 0, reportOf([good], broken)],
  ['every server failed', 3, reportOf([dead])],
  ['only a broken file', 3, reportOf([], broken)],
  ['within the budget', 0, reportOf([good], within)],
  ['over the budget', 1, reportOf([good], over)],
  ['over the budget, and partial', 1, reportOf([good, dead], over)],
  ['within the budget, but partial', 3, reportOf([good, dead], within)],
  ['a budget and no servers', 3, reportOf([], within)],
  ['strict, with a broken file', 3, reportOf([good], broken), strict],
  [
    'strict, with a warning',
    0,
    reportOf([good], { problems: [{ ...brokenFile(), severity: 'warning' }] }),
    strict,
  ],
  ['strict, with a disabled server', 0, reportOf([good, unweighed('db', 'disabled')]), strict],
  ['strict, with a shadowed server', 0, reportOf([good, unweighed('db', 'shadowed')]), strict],
  ['strict, with a sign-in needed', 3, reportOf([good, unweighed('db', 'needs_auth')]), strict],
  ['strict, with an input needed', 3, reportOf([good, unweighed('db', 'needs_input')]), strict],
  ['strict, with an approval needed', 3, reportOf([good, unweighed('db', 'needs_approval')]), strict],
  [
    'strict, with a tool that could not be counted',
    3,
    reportOf([{ ...good, cost: { ...good.cost!, partial: true } }]),
    strict,
  ],
  ['growth at the limit', 0, reportOf([good]), { diff: diffOf(500), maxGrowth: 500 }],
  ['growth over the limit', 1, reportOf([good]), { diff: diffOf(501), maxGrowth: 500 }],
  ['a limit of 0, and a failed server', 3, reportOf([good, dead]), { diff: diffOf(0), maxGrowth: 0 }],
  ['not comparable, and no gate', 0, reportOf([good]), { diff: incomparable }],
  ['not comparable, under a gate', 3, reportOf([good]), { diff: incomparable, maxGrowth: 500 }],
  ['comparability unknown', 0, reportOf([good]), { diff: diffOf(0, { comparable: null }), maxGrowth: 500 }],
];

describe('exit codes', () => {
  for (const [name, expected, report, gates] of CASES) {
    it(`${expected}: ${name}`, () => {
      const { code, reasons } = judge(report, { diff: null, maxGrowth: null, strict: false, ...gates });
      assert.equal(code, expected);
      assert.equal(reasons.length > 0, expected !== 0);
    });
  }
});
