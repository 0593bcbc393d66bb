import * as vscode from 'vscode';
import { readsTranscripts } from '../weighing/transcript-scans';
import { updateSetting } from '../window/configuration';
import type { Services } from './services';

const ANSWERS = [
  { title: 'Show This Project', setting: 'project' },
  { title: 'Show All Projects', setting: 'all' },
  { title: 'Never Read Them', setting: 'off' },
];

/** Asks for consent unless it has been given, and then counts. Returns whether use is shown. */
export async function showUsage({ scans }: Services): Promise<boolean> {
  if (readsTranscripts()) {
    void scans.run();
    return true;
  }
  const detail =
    'Your clients save each conversation on this machine. MCP Tare reads those of every project to count the calls of MCP tools and the size of their results. It keeps only counts, changes none of those files, and sends nothing anywhere.';
  const answer = await vscode.window.showInformationMessage(
    'Read your clients’ transcripts to show which tools you use?',
    { modal: true, detail },
    ...ANSWERS,
  );
  // The change of the setting starts the scan.
  if (answer) await updateSetting('usage', answer.setting);
  return readsTranscripts();
}

export async function forgetUsage({ scans, weigher }: Services): Promise<void> {
  const detail =
    'The counts of all clients and projects are deleted, also for days whose transcripts are gone. MCP Tare then reads no transcript until you ask it to again.';
  const answer = await vscode.window.showWarningMessage(
    'Forget which tools are used?',
    { modal: true, detail },
    'Forget',
  );
  if (!answer) return;
  if (readsTranscripts()) await updateSetting('usage', 'off');
  await scans.cancel();
  await weigher.ask((worker) => worker.forgetUsage());
}
