import { CommanderError } from 'commander';
import { InputError } from '../core/base/input-error';
import { EXIT } from './exit-codes';
import { hearSignals, Interrupted } from './interrupt';
import { flushMessages, flushResult, tell, watchOutput } from './output';
import { runProgram } from './program';

/** Runs one command and exits. It rejects only for a fault of our own. */
export async function run(argv: string[]): Promise<never> {
  watchOutput();
  // Node would tell the user that its SQLite is experimental.
  process.removeAllListeners('warning');
  const code = await runAndFlush(argv).catch(exitCodeOf);
  await flushMessages();
  await hearSignals();
  // Every server has ended by now, so an idle socket is no reason to stay.
  process.exit(code);
}

async function runAndFlush(argv: string[]): Promise<number> {
  try {
    const code = await runProgram(argv);
    await flushResult();
    return code;
  } catch (error) {
    // What was printed before the failure still counts, but nobody who interrupts wants to wait for it.
    if (!(error instanceof Interrupted)) await flushResult().catch(() => undefined);
    throw error;
  }
}

function exitCodeOf(error: unknown): number {
  // Commander has already printed the help, the version or its own message.
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.fine : EXIT.usage;
  if (!(error instanceof Interrupted || error instanceof InputError)) throw error;
  tell(error.message);
  return error instanceof Interrupted ? error.exitCode : EXIT.usage;
}
