import * as vscode from 'vscode';
import { answerIn, listenOnLoopback } from '../../core/base/browser';

/** Opens a sign-in page on the user's own machine, and hears the answer wherever the extension runs. */
export class EditorBrowser implements vscode.Disposable {
  private readonly answers = new vscode.EventEmitter<string>();
  private readonly disposables: { dispose(): unknown }[] = [this.answers];

  /** Fires with the query that the browser came back with. */
  readonly onDidAnswer = this.answers.event;

  constructor(private readonly extensionId: string) {}

  async listen(registered: string | null): Promise<string> {
    if (registered === null && vscode.env.uiKind === vscode.UIKind.Web) return this.listenInEditor();
    // On the desktop the editor's own address starts with vscode://, which the MCP specification does not allow.
    const { address, answer, close } = await listenOnLoopback(registered);
    this.disposables.push(new vscode.Disposable(close));
    void answer.then((query) => this.answers.fire(query));
    if (vscode.env.remoteName === undefined || vscode.env.uiKind === vscode.UIKind.Web) return address;
    // This forwards the port from the user's machine, under the same number if that is free.
    const forwarded = await vscode.env.asExternalUri(vscode.Uri.parse(address));
    return registered === address ? address : forwarded.toString(true);
  }

  /** False when the user declines the editor's question whether to open it. */
  async open(address: string): Promise<boolean> {
    // A `Uri` decodes the query, which breaks the address inside it. The editor passes a string on as it is.
    return vscode.env.openExternal(address as unknown as vscode.Uri);
  }

  /** For a browser that cannot reach the listener. */
  async askForAnswer(): Promise<void> {
    const ended = new vscode.CancellationTokenSource();
    this.disposables.push(new vscode.Disposable(() => ended.cancel()));
    const options: vscode.InputBoxOptions = {
      title: 'Finish the Sign-In',
      prompt: 'If the sign-in ended at a page that does not load, paste the address of that page.',
      ignoreFocusOut: true,
      validateInput: (text) =>
        text && answerIn(text) === null ? 'That is not the address. It has “code=” in it.' : null,
    };
    const query = answerIn((await vscode.window.showInputBox(options, ended.token)) ?? '');
    if (query !== null) this.answers.fire(query);
  }

  dispose(): void {
    for (const disposable of this.disposables.splice(0)) disposable.dispose();
  }

  /** An editor in a browser has a page of its own that passes an answer on, and no port to forward. */
  private async listenInEditor(): Promise<string> {
    this.disposables.push(
      vscode.window.registerUriHandler({ handleUri: ({ query }) => this.answers.fire(query) }),
    );
    const own = vscode.Uri.from({
      scheme: vscode.env.uriScheme,
      authority: this.extensionId,
      path: '/signed-in',
    });
    return (await vscode.env.asExternalUri(own)).toString(true);
  }
}
