import { createInterface, type Interface } from 'node:readline';
import {
  answerIn,
  type Browser,
  listenOnLoopback,
  type RedirectListener,
  SIGN_IN_SECONDS,
} from '../core/base/browser';
import type { Flags } from './options';
import { output, tell } from './output';

/** Hears the answer on loopback, or from the user where the browser is on another machine. */
export class TerminalBrowser implements Browser {
  readonly limitSeconds: number;
  private listener: RedirectListener | undefined;
  private lines: Interface | undefined;

  constructor(
    private readonly server: string,
    private readonly flags: Pick<Flags, 'browser' | 'timeout'>,
  ) {
    this.limitSeconds = flags.timeout ?? SIGN_IN_SECONDS;
  }

  async listen(registered: string | null): Promise<string> {
    this.listener = await listenOnLoopback(registered);
    return this.listener.address;
  }

  visit(address: string): Promise<string> {
    const opens = this.flags.browser !== false;
    tell(
      opens
        ? `Sign in to ${this.server} in your browser. If none opens, go to:`
        : `To sign in to ${this.server}, go to:`,
    );
    output.stderr(`\n${address}\n\n`);
    tell(
      'Waiting for the sign-in. Ctrl-C cancels.\nA browser on another machine ends at a page that does not load. Paste its address here.',
    );
    if (opens)
      import('open')
        .then(({ default: open }) => open(address))
        .catch(() => tell('No browser could be opened.'));
    return new Promise((resolve) => {
      void this.listener?.answer.then(resolve);
      // The terminal's own line editing is enough, and it leaves Ctrl-C a signal.
      this.lines = createInterface({ input: process.stdin, terminal: false }).on('line', (line) => {
        const query = answerIn(line);
        if (query !== null) resolve(query);
        else if (line.trim()) tell('That is not the address. It has "code=" in it.');
      });
    });
  }

  close(): void {
    this.listener?.close();
    this.lines?.close();
  }
}
