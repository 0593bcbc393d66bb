// Takes the pictures in media/ from a real editor, on the nine servers of bench/servers.
import '../test/support/isolate';
import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Locator, Page } from 'playwright-core';
import {
  accept,
  lens,
  panelButton,
  promised,
  quickInput,
  review,
  settled,
  status,
} from '../test/editor/scenes/steps';
import { type Editor, openEditor } from '../test/editor/support/editor';
import { scratchFolder } from '../test/support/scratch';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const THEMES = { light: 'Default Light Modern', dark: 'Default Dark Modern' };
const WINDOW = { width: 1360, height: 860 };
/** The walkthrough shows its pictures at about this width. */
const STEP = { width: 860, height: 720 };

const home = scratchFolder();
const editor = await openEditor({
  workspace: copyOfServers(),
  home,
  viewport: STEP,
  settings: {
    'mcpTare.timeoutSeconds': 120,
    'breadcrumbs.enabled': false,
    'editor.minimap.enabled': false,
    'editor.hover.above': false,
    'editor.stickyScroll.enabled': false,
    'workbench.activityBar.location': 'hidden',
  },
});
try {
  await editor.runCommand('View: Close Primary Side Bar');
  await approvalStep(editor);
  await panelStep(editor);
  await trimStep(editor);
  await readmePictures(editor);
} finally {
  await editor.close();
}

/** In the scratch home, so that the pictures show nothing of this machine. */
function copyOfServers(): string {
  const [source, project] = [join(ROOT, 'bench', 'servers'), join(home, 'project')];
  cpSync(join(source, '.vscode'), join(project, '.vscode'), { recursive: true });
  symlinkSync(join(source, 'node_modules'), join(project, 'node_modules'), 'junction');
  return project;
}

async function approvalStep(editor: Editor) {
  await status(editor, 'to approve').waitFor();
  await review(editor);
  await shootStep(editor, 'approve', quickInput(editor));
  await accept(editor);
  await status(editor, /MCP [\d.]+k · /).waitFor();
  await settled(editor);
}

async function panelStep(editor: Editor) {
  await status(editor).click();
  await editor.webview().locator('[data-tile="tool"]').first().waitFor();
  await editor.page.mouse.move(0, 0);
  await shootStep(editor, 'panel', editor.page.locator('iframe.webview'));
}

async function trimStep(editor: Editor) {
  await editor.runCommand('Fit to Budget...');
  await promised(editor);
  await editor.page.keyboard.type('15k');
  await editor.webview().getByText('lose all their tools').waitFor();
  await toggleRow(editor, /notion/);
  await promised(editor);
  await editor.page.mouse.move(0, 0);
  await shootStep(editor, 'trim', editor.page.locator('iframe.webview'));
  await panelButton(editor, 'Cancel').click();
}

async function readmePictures(editor: Editor) {
  await editor.page.setViewportSize(WINDOW);
  await editor.updateSettings({ 'mcpTare.model': 'claude-opus-5-5', 'mcpTare.figure': 'loaded' });
  await status(editor, /MCP ~/).waitFor();
  await editor.runCommand('Show Context Budget');
  await toggleRow(editor, /filesystem/);
  await editor.page.mouse.move(0, 0);
  await shoot(editor, 'screenshots/panel');
  await editor.page.setViewportSize({ width: 1000, height: 620 });
  await editor.openFile('.vscode/mcp.json');
  // The lenses move the lines when they arrive.
  await lens(editor, /25\stools/).waitFor();
  await (await editor.hover('"playwright"')).getByText('Heaviest tools').waitFor();
  await shoot(editor, 'screenshots/config');
}

function toggleRow(editor: Editor, name: RegExp) {
  return editor.webview().getByRole('row', { name }).first().locator('.twistie').click();
}

async function shootStep(editor: Editor, step: string, part: Locator) {
  for (const [kind, theme] of Object.entries(THEMES)) {
    await editor.updateSettings({ 'workbench.colorTheme': theme });
    await editor.page.locator(`.monaco-workbench.${kind === 'dark' ? 'vs-dark' : 'vs'}`).waitFor();
    await shoot(editor, `walkthrough/${step}-${kind}`, part);
  }
}

async function shoot({ page }: Editor, name: string, part: Locator | Page = page) {
  // Nothing announces that a webview has taken on a new theme or size.
  await page.waitForTimeout(2_000);
  await part.screenshot({ path: join(ROOT, 'media', `${name}.png`) });
}
