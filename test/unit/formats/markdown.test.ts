import assert from 'node:assert/strict';
import { renderDiff, renderReport } from '../../../src/core/formats/render';
import { diffOf, filledWith, reportOf, tool, unweighed, weighed } from './sample-report';

describe('Markdown format', () => {
  it('leads with the conclusion, and folds the detail away', async () => {
    const text = await renderReport('markdown', reportOf([weighed('docs', [tool('search', 30_000)])]));
    assert.match(text, /^### MCP Tare\n\n- \*\*Heavy:\*\* 30,000 tokens, 15%/);
    assert.match(text, /^\| docs \| 1 \| 30,000 \| 15\.0% \| █+ \|$/m);
    assert.match(text, /<details>\n<summary>Heaviest tools<\/summary>\n\n\|.*\n.*\n\| search \|/);
  });

  it('prints a diff with description and schema apart', async () => {
    const text = await renderDiff('markdown', reportOf([]), { diff: diffOf(250) });
    assert.match(text, /^\| docs \| 1,000 \| 1,250 \| \+250 \|$/m);
    assert.match(text, /^\| search \| \+250 \| 0 \| \+250 \|$/m);
  });

  it("keeps a server's text as text", async () => {
    const { report, diff } = filledWith('|\n# [a](https://example.com) <img src=x> `c` @team </details>');
    const text = await renderReport('markdown', report, { diff });
    const active = text.replace(/\\./g, '').replace(/^<\/?details>$|<\/?su(b|mmary)>|<br>/gm, '');
    assert.doesNotMatch(active, /[<[`]|:\/\/|@team|^# /m);
    for (const table of active.match(/(^\|.*\n)+/gm) ?? assert.fail('No table was printed.')) {
      const cells = table
        .trim()
        .split('\n')
        .map((line) => line.split('|').length);
      assert.equal(new Set(cells).size, 1, table);
    }
  });

  it('fits a pull-request comment however large the setup is, and keeps the total', async () => {
    const servers = Array.from({ length: 300 }, (_, index) => [
      weighed(`${'名'.repeat(200)}${index}`, [tool('search', 100)]),
      unweighed(`broken${index}`, 'failed', `${'*'.repeat(400)}\n`.repeat(20)),
    ]).flat();
    const text = await renderReport('markdown', reportOf(servers), { top: 1_000 });
    assert.ok(text.length < 65_536, `${text.length} characters`);
    assert.match(text, /… and \d+ more/);
    assert.match(text, /\*\*30,000\*\*/);
  });
});
