import assert from 'node:assert/strict';
import { hoverText } from '../../../src/extension/config-files/hover-text';
import { lensesOf } from '../../../src/extension/config-files/lenses';
import { remarksOf } from '../../../src/extension/config-files/remarks';
import { serverPlaces } from '../../../src/extension/config-files/server-places';
import { statusLabel } from '../../../src/extension/status/label';
import { statusTooltip } from '../../../src/extension/status/tooltip';
import type { Report } from '../../../src/model/report';
import { writeFiles } from '../../support/scratch';
import { reportOf, scratchSetup, tool, weighed } from '../engine/scratch-setup';

const stateOf = (report: Report | null, failure: string | null = null) => ({
  report,
  failure,
  trusted: true,
  remote: null,
});
const settings = { client: 'vscode', budget: { tokens: 1_000 } };

describe('What the editor shows of a report', () => {
  const setup = scratchSetup();
  const heavy = ['export_all', 'import_all'].map((name) => tool(name, `${name}${' word'.repeat(1_500)}`));
  const db = setup.entry('db', [...heavy, tool('bare', ''), tool('plain', '')]);
  const shared = setup.entry('shared', [tool('lookup')]);
  // As in the editor, every client is discovered.
  const context = setup.editorContext;
  let unapproved: Report;
  let report: Report;

  before(async () => {
    writeFiles(setup.project, {
      '.vscode/mcp.json': { servers: { db, broken: { command: 'mcp-tare-no-such-command' } } },
      '.mcp.json': { mcpServers: { shared } },
    });
    unapproved = await reportOf(setup.open({ settings, consent: 'nothing' }));
    report = await reportOf(weighed(setup.open({ settings, context })));
  });

  it('never shows an unknown total as a number', () => {
    assert.equal(statusLabel(stateOf(unapproved))?.text, '$(shield) MCP: 3 servers to approve');
    assert.equal(statusLabel(stateOf(null, 'It stopped.'))?.text, '$(warning) MCP: not weighed');
    assert.equal(statusLabel(stateOf(null)), null);
  });

  it('says so when the selected client has no server, and leads to one that has', async () => {
    const state = stateOf(await reportOf(setup.open({ settings: { client: 'codex' }, context })));
    assert.equal(statusLabel(state)?.text, '$(circle-slash) MCP: none in Codex CLI');
    assert.match(statusTooltip(state), /no MCP server that is switched on[^]*Switch to \[VS Code/);
  });

  it('marks a total that lacks a server, and names that server', () => {
    const label = statusLabel(stateOf(report));
    assert.match(label?.text ?? '', /^MCP 3\.\dk\+ · 1\.6%$/);
    assert.match(label?.spoken ?? '', /at least 3,\d{3} tokens.*over the budget/);
    assert.match(statusTooltip(stateOf(report)), /\| broken \|.*–.*Failed/);
  });

  it('has one diagnostic per rule and server, and none for what only the author can mend', () => {
    assert.deepEqual(
      remarksOf(report).map(({ keyPath, code, severity }) => [keyPath?.at(-1), code, severity]),
      [
        ['db', 'bloated_tool', 'warning'],
        ['broken', 'command_not_found', 'error'],
      ],
    );
  });

  it('annotates an entry once, however many clients read its file', () => {
    const places = serverPlaces(report).filter(({ row }) => row.name === 'shared');
    assert.ok(places[0].row.sources.length > 1);
    assert.deepEqual(
      places.map(({ source }) => source.client),
      ['vscode'],
    );
  });

  it('offers each server its next step', () => {
    const stepsIn = (shown: Report) =>
      serverPlaces(shown).map((place) => lensesOf(place, shown).at(-1)?.title);
    assert.deepEqual(stepsIn(unapproved), ['Approve…', 'Approve…', 'Approve…']);
    assert.deepEqual(stepsIn(report), ['Re-weigh', 'Re-weigh', 'Try Again']);
  });

  it('gives the small findings one entry in the hover', () => {
    const [place] = serverPlaces(report);
    const hint = { ...place.detail.findings[0], actor: 'author', severity: 'hint' };
    const findings = [400, 9, 8].map((saving) => ({ ...hint, saving, title: `Hint of ${saving}` }));
    const text = hoverText({ ...place, detail: { ...place.detail, findings } }, report, 0);
    assert.match(text.replaceAll('&nbsp;', ' '), /For its author: Hint of 400 · 2 small findings that each/);
  });

  it('says in the hover how old a figure is', () => {
    const [place] = serverPlaces(report);
    assert.match(hoverText(place, report, (place.row.weighedAt ?? 0) + 7_200_000), /Weighed 2 hours ago/);
  });
});
