import assert from 'node:assert/strict';
import { basename } from 'node:path';
import type { FrameLocator, Locator, Page } from 'playwright-core';
import { eventually } from './eventually';

/** How long one try may take, for steps that a change of focus or a late provider can undo. */
const ATTEMPT = { timeout: 5_000 };

/** What a user does in the window. Class names stand in only where the workbench has no role to find. */
export class Workbench {
  constructor(readonly page: Page) {}

  /** Runs the command that the palette lists as `title`, with or without its category. */
  async runCommand(title: string) {
    const label = new RegExp(`(^|: )${title.replace(/[.*+?^${}()|[\]\\]/g, '\\$&')}$`);
    await this.quickOpen(`>${title}`, label);
  }

  /** Clicks the first row of the open quick pick that holds `text`. */
  async pickItem(text: string | RegExp) {
    await this.quickInput.locator('.monaco-list-row').filter({ hasText: text }).first().click();
  }

  /** Opens a file of the workspace, or any file by its full path. */
  async openFile(relativePath: string) {
    const name = basename(relativePath);
    await this.quickOpen(relativePath, name);
    await this.activeGroup.getByRole('tab', { name, selected: true }).waitFor();
    await this.lines.first().waitFor();
    // A late blur, from the switch of tabs, makes the editor drop its request for lenses until the next focus.
    await this.page.evaluate('{ const input = document.activeElement; input.blur(); input.focus(); }');
  }

  statusItem(text: string | RegExp): Locator {
    return this.page.locator('.statusbar-item').filter({ hasText: text });
  }

  /** The page inside the visible webview. */
  webview(): FrameLocator {
    return this.page.locator('iframe.webview:visible').contentFrame().locator('#active-frame').contentFrame();
  }

  /** Rests the pointer on the first `text` that is on screen in the open file, and returns the hover. */
  async hover(text: string): Promise<Locator> {
    const hover = this.activeGroup.locator('.monaco-hover:visible');
    await eventually(async () => {
      await this.page.mouse.move(0, 0);
      await hover.waitFor({ state: 'hidden', ...ATTEMPT });
      const { x, y } = await this.lines.filter({ hasText: text }).first().evaluate(centreOf, text, ATTEMPT);
      await this.page.mouse.move(x, y, { steps: 3 });
      await hover.filter({ hasText: /\S/, hasNotText: 'Loading...' }).waitFor(ATTEMPT);
    });
    return hover;
  }

  /** The rows on screen in the Problems view now, file headings included. VS Code lists no hints there. */
  async problems(): Promise<string[]> {
    const view = this.page.locator('.markers-panel');
    if (!(await view.isVisible())) await this.runCommand('Problems: Focus on Problems View');
    await view.waitFor();
    const rows = await view.getByRole('treeitem').allInnerTexts();
    return rows.map((row) => row.replace(/\s+/g, ' ').trim());
  }

  async reload() {
    await Promise.all([this.page.waitForEvent('load'), this.runCommand('Developer: Reload Window')]);
    await this.ready();
  }

  /** Waits until the window is restored and its extension host has started. */
  async ready() {
    await this.page.waitForFunction(() =>
      ['code/didStartWorkbench', 'code/didLoadExtensions'].every(
        (mark) => performance.getEntriesByName(mark)[0],
      ),
    );
  }

  private async quickOpen(query: string, label: string | RegExp) {
    const input = this.quickInput.locator('.quick-input-box input');
    const row = this.quickInput.getByRole('option').locator('.label-name').getByText(label, { exact: true });
    // The list is a snapshot, so a command that is registered late shows only once it is opened again.
    await eventually(async () => {
      if (await input.isVisible()) await input.press('Escape', ATTEMPT);
      await this.page.keyboard.press('F1');
      await input.fill(query, ATTEMPT);
      await row
        .first()
        .waitFor(ATTEMPT)
        .catch(() => assert.fail(`Nothing is listed for "${query}".`));
      // A webview that is still loading can take the focus, which closes the list.
      await row.first().click(ATTEMPT);
    });
    // Left there, the pointer raises the tooltip of whatever opens under it.
    await this.page.mouse.move(0, 0);
  }

  private get quickInput(): Locator {
    return this.page.locator('.quick-input-widget');
  }

  private get activeGroup(): Locator {
    return this.page.locator('.editor-group-container.active');
  }

  private get lines(): Locator {
    return this.activeGroup.locator('.view-line');
  }
}

/** Runs in the page. A line is cut into a text node for each colour, and its spaces are non-breaking. */
function centreOf(line: Element, text: string): { x: number; y: number } {
  let offset = line.textContent.replaceAll('\u00a0', ' ').indexOf(text) + Math.floor(text.length / 2);
  const nodes = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
  while (nodes.nextNode() && offset >= (nodes.currentNode as Text).length)
    offset -= (nodes.currentNode as Text).length;
  const range = document.createRange();
  range.setStart(nodes.currentNode, offset);
  range.setEnd(nodes.currentNode, offset + 1);
  const { x, y, width, height } = range.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}
