import * as vscode from 'vscode';
import { messageOf } from '../../model/format';
import { literal } from '../ui/literal';
import type { ReadOnlyDocuments } from '../ui/read-only-documents';
import type { TranscriptScans } from '../weighing/transcript-scans';
import type { Weigher } from '../weighing/weigher';
import type { Answers } from '../window/answers';
import type { Choices } from '../window/choices';
import type { Plans } from './plans';
import type { Runs } from './runs';
import type { SignIn } from './sign-in';

/** What an action works with, whether a command or the panel asked for it. */
export interface Services {
  weigher: Weigher;
  runs: Runs;
  signIn: SignIn;
  scans: TranscriptScans;
  documents: ReadOnlyDocuments;
  plans: Plans;
  answers: Answers;
  choices: Choices;
  /** What the panel last said of its ticks. */
  ticks: { areUnapplied: boolean };
  log: vscode.LogOutputChannel;
}

/** Runs something that the user asked for, and tells them if it fails. It never rejects. */
export async function attempt(services: Services, work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    showFailure(services, messageOf(error));
  }
}

export function showFailure({ log, weigher }: Services, message: string): void {
  // The weigher has logged its own failure.
  if (message !== weigher.state.failure) log.error(message);
  void vscode.window.showErrorMessage(literal(message), 'Show Log').then((choice) => choice && log.show());
}
