import assert from 'node:assert/strict';
import type { Locator, Page } from 'playwright-core';
import { findOnPath } from '../support/browser';
import { scratchFolder, writeFiles } from '../support/scratch';
import { passSignInPage, type SignInServers, startSignInServers } from '../support/sign-in-servers';
import { skipLoudly } from '../support/skip-loudly';
import {
  accept,
  chooseClient,
  dialog,
  lens,
  notification,
  panelButton,
  quickInput,
  review,
  status,
  statusTooltip,
} from './scenes/steps';
import { describeInEditor, type Editor, openEditor } from './support/editor';

const APP = {
  client_id: 'own-app',
  application_type: 'native' as const,
  token_endpoint_auth_method: 'none' as const,
  redirect_uris: ['http://127.0.0.1/back'],
};

describeInEditor('Signing in from a remote window', function () {
  const workspace = scratchFolder();
  let servers: SignInServers;
  let editor: Editor;

  const configure = (fields: object = {}) =>
    writeFiles(workspace, {
      '.vscode/mcp.json': { servers: { tracker: { type: 'http', url: servers.url, ...fields } } },
    });
  const progress = () => notification(editor, 'Signing in to tracker');

  async function pageOpenedBy(button: Locator): Promise<Page> {
    await button.click();
    const [page] = await Promise.all([
      editor.page.context().waitForEvent('page'),
      dialog(editor, 'external website').getByRole('button', { name: 'Open', exact: true }).click(),
    ]);
    await page.getByRole('button', { name: 'Allow' }).waitFor();
    return page;
  }

  before(async function () {
    if (!findOnPath('code-server'))
      skipLoudly(this, "Desktop VS Code would open this machine's own browser.");
    // code-server turns a link to 127.0.0.1 into one to its own proxy.
    servers = await startSignInServers({ host: '127.0.0.2', clients: [APP] });
    configure();
    writeFiles(workspace, { '.cursor/mcp.json': { mcpServers: { tracker: { url: servers.url } } } });
    editor = await openEditor({ workspace });
    await editor.openFile('.vscode/mcp.json');
    await review(editor);
    await accept(editor);
  });
  after(() => servers?.close());

  it('waits to be asked, and can be cancelled or denied', async () => {
    const offer = lens(editor, 'Sign In and Weigh');
    await offer.waitFor();
    assert.equal(servers.requests.length, 0);
    await (await pageOpenedBy(offer)).close();
    await progress().getByRole('button', { name: 'Cancel' }).click();
    await progress().waitFor({ state: 'hidden' });

    await (await pageOpenedBy(offer)).getByRole('button', { name: 'Deny' }).click();
    await notification(editor, 'Access was denied').waitFor();
  });

  it('signs in from the row, and keeps the dated list for another client and the next start', async () => {
    await editor.runCommand('Show Context Budget');
    const page = await pageOpenedBy(panelButton(editor, 'Sign In and Weigh'));
    await page.getByRole('button', { name: 'Allow' }).click();
    await notification(editor, /Signed in to tracker: 2 tools.*revoked/).waitFor();
    assert.equal(await servers.isValid(servers.tokens[0]), false);
    await editor
      .webview()
      .getByText(/as of \d{4}-/)
      .click();
    await panelButton(editor, 'Sign In Again').waitFor();

    await chooseClient(editor, 'Cursor');
    await status(editor, /Cursor/).waitFor();
    await editor.reload();
    await editor.openFile('.cursor/mcp.json');
    await lens(editor, /2 tools · from the sign-in on/).waitFor();
    await (await statusTooltip(editor)).getByText('from the sign-in on').waitFor();
    await chooseClient(editor, 'VS Code');
  });

  it("asks again when the entry names an app, and hears that app's answer on loopback", async () => {
    await editor.openFile('.vscode/mcp.json');
    await lens(editor, 'Sign In Again').waitFor();
    configure({ oauth: { clientId: APP.client_id, redirectUri: APP.redirect_uris[0] } });
    servers.tools.pop();
    // A sign-in that is left unfinished gives way to the next.
    await (await pageOpenedBy(lens(editor, 'Sign In and Weigh'))).close();
    const page = await pageOpenedBy(lens(editor, 'Sign In and Weigh'));
    await page.getByRole('button', { name: 'Allow' }).click();
    await page.getByText('You can close this tab').waitFor();
    await lens(editor, /1 tool · from the sign-in on/).waitFor();
  });

  it('takes the answer by hand', async () => {
    servers.tools.pop();
    await (await pageOpenedBy(lens(editor, 'Sign In Again'))).close();
    const { url } = servers.requests.findLast((request) => request.url.startsWith('/auth?'))!;
    await progress().getByRole('link', { name: 'paste its address' }).click();
    await quickInput(editor)
      .getByRole('textbox')
      .fill((await passSignInPage(servers.issuer + url)).href);
    await editor.page.keyboard.press('Enter');
    await notification(editor, 'Signed in to tracker: 0 tools').waitFor();
  });
});
