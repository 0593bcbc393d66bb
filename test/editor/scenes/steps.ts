import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator } from 'playwright-core';
import { scratchFolder } from '../../support/scratch';
import { type Editor, eventually } from '../support/editor';
// What a user does with MCP Tare, in terms of the workbench.

const ATTEMPT = { timeout: 5_000 };

export function status(editor: Editor, text: string | RegExp = 'MCP'): Locator {
  return editor.page.locator('.statusbar-item[id$="mcpTare.status"]').filter({ hasText: text });
}

export function quickInput(editor: Editor): Locator {
  return editor.page.locator('.quick-input-widget');
}

export function notification(editor: Editor, text: string | RegExp): Locator {
  return editor.page.locator('.notification-toast').filter({ hasText: text });
}

export function lens(editor: Editor, text: string | RegExp): Locator {
  return editor.page.locator('.codelens-decoration a').filter({ hasText: text });
}

export function dialog(editor: Editor, text: string | RegExp): Locator {
  return editor.page.locator('.monaco-dialog-box').filter({ hasText: text });
}

/** Opens the approval step, and returns its rows. */
export async function review(editor: Editor): Promise<Locator> {
  await editor.runCommand('Approve Servers...');
  await quickInput(editor).getByText('Start these servers').waitFor();
  return quickInput(editor).locator('.monaco-list-row');
}

export async function accept(editor: Editor) {
  await quickInput(editor).getByRole('button', { name: 'OK' }).click();
}

export async function approveAll(editor: Editor) {
  await review(editor);
  await accept(editor);
  await status(editor, /MCP ~?\d/).waitFor();
  await settled(editor);
}

/** Waits until no run is under way. */
export async function settled(editor: Editor) {
  await notification(editor, 'Weighing MCP servers').waitFor({ state: 'hidden' });
  await status(editor).locator('.codicon-loading').waitFor({ state: 'hidden' });
}

/** The status item's exact figure, as a screen reader hears it. */
export async function statusTokens(editor: Editor): Promise<number> {
  const label = (await status(editor).getAttribute('aria-label')) ?? '';
  return numberIn(label, /([\d,]+) tokens/);
}

export function numberIn(text: string, pattern: RegExp): number {
  return Number(pattern.exec(text)?.[1]?.replaceAll(',', ''));
}

export async function statusTooltip(editor: Editor): Promise<Locator> {
  const tooltip = editor.page.locator('.workbench-hover').filter({ hasText: 'Show Context Budget' });
  await eventually(async () => {
    await editor.page.mouse.move(0, 0);
    await status(editor).hover(ATTEMPT);
    await tooltip.waitFor(ATTEMPT);
  });
  return tooltip;
}

/** Puts the cursor on the line of the open file that holds `text`, and runs a quick fix there. */
export async function quickFix(editor: Editor, text: string, title: string | RegExp) {
  const { page } = editor;
  const fix = page.locator('.action-widget .monaco-list-row').filter({ hasText: title });
  await eventually(async () => {
    await page.keyboard.press('Escape');
    await page
      .locator('.editor-group-container.active .view-line')
      .filter({ hasText: text })
      .first()
      .click(ATTEMPT);
    await page.keyboard.press('ControlOrMeta+.');
    await fix.waitFor(ATTEMPT);
  });
  // The menu ignores clicks until the pointer has moved.
  await fix.hover({ force: true });
  await fix.click();
}

/** The lines on screen in the active editor, both sides of a diff included. */
export async function textOnScreen(editor: Editor): Promise<string> {
  const lines = await editor.page.locator('.editor-group-container.active .view-line').allInnerTexts();
  return lines.join('\n').replaceAll('\u00a0', ' ');
}

export async function problemsWith(editor: Editor, text: string): Promise<string[]> {
  return (await editor.problems()).filter((row) => row.includes(text));
}

/** Exports the report, and returns the file's text. */
export async function exported(editor: Editor, format: 'JSON' | 'Markdown'): Promise<string> {
  const file = join(scratchFolder(), format === 'JSON' ? 'report.json' : 'report.md');
  await editor.runCommand('Export Report...');
  await editor.pickItem(new RegExp(`^${format}`));
  const path = quickInput(editor).getByRole('textbox').or(quickInput(editor).getByRole('combobox'));
  await eventually(async () => assert.match(await path.inputValue(), /mcp-context-budget\.\w+$/));
  await path.fill(file);
  await accept(editor);
  return eventually(() => readFileSync(file, 'utf8'));
}

export async function chooseClient(editor: Editor, name: string) {
  await editor.runCommand('Choose Client...');
  await editor.pickItem(new RegExp(`^${name}`));
}

export function showsTokens(editor: Editor, tokens: number): Promise<void> {
  return eventually(async () => assert.equal(await statusTokens(editor), tokens));
}

/** Waits for the review's plan, and returns the figure that it promises. */
export async function promised(editor: Editor): Promise<number> {
  await editor.webview().locator('.review-body[aria-busy="false"]').waitFor();
  return numberIn(await editor.webview().locator('[data-after]').innerText(), /([\d,]+)/);
}

export function panelButton(editor: Editor, name: string): Locator {
  return editor.webview().getByRole('button', { name, exact: true });
}

/** Applies the plan under review, and waits until the status bar shows what it promised. */
export async function applyPlan(editor: Editor): Promise<number> {
  const after = await promised(editor);
  await panelButton(editor, 'Apply').click();
  await showsTokens(editor, after);
  return after;
}
