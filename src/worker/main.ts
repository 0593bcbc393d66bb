// The extension's worker. It is a process, not a thread, so that it can end its servers after the host has died.
import { type BirpcReturn, createBirpc } from 'birpc';
import { InputError } from '../core/base/input-error';
import { currentMachine } from '../core/base/machine';
import { NO_PARTS, splitReport, updateFrom } from '../model/report-parts';
import { type HostCalls, WindowEngine } from './window-engine';

let isClosing = false;
let sent = NO_PARTS;

const engine = new WindowEngine(currentMachine(), {
  log: (level, message) => void host.log(level, message),
  askEditor: (question) => host.askEditor(question),
  showScanProgress: (percent) => void host.showScanProgress(percent),
  listenForSignIn: (registered) => host.listenForSignIn(registered),
  openSignInPage: (address) => void host.openSignInPage(address),
});

const host: BirpcReturn<HostCalls, WindowEngine> = createBirpc<HostCalls, WindowEngine>(engine, {
  bind: 'functions',
  eventNames: ['log', 'showReport', 'showScanProgress', 'openSignInPage'],
  on: (receive) => process.on('message', (message) => isClosing || receive(message)),
  // The callback takes the error of a channel that closed meanwhile.
  post: (message) => process.connected && process.send?.(message, undefined, undefined, () => undefined),
  onFunctionError(error) {
    if (!(error instanceof InputError)) void host.log('error', error.stack ?? error.message);
  },
});

engine.watch((report) => {
  if (isClosing) return;
  const parts = splitReport(report);
  void host.showReport(updateFrom(sent, parts));
  sent = parts;
});

for (const ending of ['disconnect', 'SIGTERM', 'SIGINT', 'SIGHUP']) {
  process.on(ending, () => {
    isClosing = true;
    // A load that waits for the host would hold up the runs behind it.
    void host.$rejectPendingCalls(({ reject }) => reject(new InputError('The window is closing.')));
    void engine.cancel().finally(() => process.exit(0));
  });
}
