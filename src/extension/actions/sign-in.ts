import * as vscode from 'vscode';
import { plural } from '../../model/format';
import type { ServerRow } from '../../model/report';
import { REVOCATIONS, type SignInOutcome } from '../../model/sign-in';
import { action, markdownLink, nextStep } from '../ui/commands';
import { literal } from '../ui/literal';
import type { Weigher } from '../weighing/weigher';
import { EditorBrowser } from '../window/editor-browser';
import { pickServer, rowById } from './pick-server';

const PASTE = markdownLink(action('paste its address', 'finishSignIn'));

/** The window's sign-in. A new one takes the place of one that was left unfinished. */
export class SignIn {
  private browser: EditorBrowser | null = null;
  private ended: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly weigher: Weigher,
    private readonly log: vscode.LogOutputChannel,
    private readonly extensionId: string,
  ) {}

  async start(id?: string): Promise<void> {
    const { servers } = await this.weigher.currentReport();
    const row =
      id === undefined
        ? await pickServer(
            servers.filter(mayHaveSignIn),
            'Sign In and Weigh',
            'No approved MCP server needs a sign-in.',
          )
        : rowById(servers, id);
    if (!row) return;
    const earlier = this.ended;
    const outcome = this.cancel()
      .then(() => earlier)
      .then(() => this.run(row));
    this.ended = outcome.catch(() => null);
    this.tell(row, await outcome);
  }

  async finishByHand(): Promise<void> {
    if (!this.browser) throw new Error('No sign-in is under way.');
    await this.browser.askForAnswer();
  }

  private async cancel(): Promise<void> {
    // If the worker is gone, so is the sign-in, which reports that itself.
    await this.weigher.ask((worker) => worker.cancelSignIn()).catch(() => null);
  }

  private async run(row: ServerRow): Promise<SignInOutcome> {
    const browser = (this.browser = new EditorBrowser(this.extensionId));
    const options = {
      location: vscode.ProgressLocation.Notification,
      title: literal(`Signing in to ${row.label}`),
      cancellable: true,
    };
    try {
      return await vscode.window.withProgress(options, (progress, token) => {
        token.onCancellationRequested(() => this.cancel());
        browser.onDidAnswer((query) => {
          progress.report({ message: 'listing its tools…' });
          this.weigher.ask((worker) => worker.answerSignIn(query)).catch(() => null);
        });
        return this.weigher.signIn(row.id, {
          listenForSignIn: (registered) => browser.listen(registered),
          openSignInPage: (address) => {
            progress.report({
              message: `continue in your browser. If the last page does not load, ${PASTE}.`,
            });
            // The editor's question also has Copy, which it reports as it does Cancel. So the sign-in goes on.
            browser.open(address).catch(() => this.log.warn('The editor could not open the sign-in page.'));
          },
        });
      });
    } finally {
      browser.dispose();
      this.browser = null;
    }
  }

  private tell({ id, label }: ServerRow, outcome: SignInOutcome): void {
    const token = outcome.revocation ? ` ${REVOCATIONS[outcome.revocation]}` : '';
    // That was the user's choice, and an error would stay on screen beside a later success.
    if (outcome.status === 'failed' && outcome.problem.code === 'sign_in_denied') {
      void vscode.window.showInformationMessage(
        literal(`${label} was not weighed. ${outcome.problem.message}`),
      );
      return;
    }
    if (outcome.status === 'failed')
      throw new Error(`${label} was not weighed. ${outcome.problem.message}${token}`);
    const row = this.weigher.state.report?.servers.find((candidate) => candidate.id === id);
    if (outcome.status === 'cancelled' || !row?.cost) return;
    const size = plural(row.cost.tools.length, 'tool');
    const lead = outcome.status === 'listed' ? `Signed in to ${label}` : `${label} needs no sign-in`;
    void vscode.window.showInformationMessage(literal(`${lead}: ${size}.${token}`));
  }
}

/** The editor's own list hides that a server asked for a sign-in. */
function mayHaveSignIn(row: ServerRow): boolean {
  const step = nextStep(row)?.command;
  const isHidden = row.origin === 'editor' && row.transport !== 'stdio' && step === 'mcpTare.reweighServer';
  return step === 'mcpTare.signIn' || isHidden;
}
