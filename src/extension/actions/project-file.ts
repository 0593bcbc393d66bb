import * as vscode from 'vscode';
import { CHECK_COMMAND, describeNewProject, PROJECT_FILE } from '../../model/project-file';
import type { Report } from '../../model/report';
import type { Settings } from '../../model/settings';
import { openPlace } from '../config-files/locate';
import { literal } from '../ui/literal';
import type { Services } from './services';

/** Writes the project's file from the figures on view, and opens it. One that is there is only opened. */
export async function createProjectFile({ weigher }: Services): Promise<void> {
  const report = await weigher.currentReport();
  if (report.project) return openProjectFile(report);
  const { client, model, window } = report;
  const created = await weigher.ask((worker) =>
    worker.createSharedProject({ client, model: model?.id ?? null, window }),
  );
  await weigher.reload();
  await vscode.window.showTextDocument(vscode.Uri.file(created.file));
  // A message without a button is cut to one line.
  void vscode.window
    .showInformationMessage(literal(describeNewProject(created).join(' ')), 'Copy the Command')
    .then((choice) => choice && vscode.env.clipboard.writeText(CHECK_COMMAND));
}

export async function openProjectFile(report: Report | null): Promise<void> {
  if (report?.project) await openPlace({ ...report.project, keyPath: ['budget'] });
}

/** Tells the user when a choice of theirs would have no effect, and returns whether that is so. */
export function isDecidedByProject(report: Report | null, setting: keyof Settings, what: string): boolean {
  if (!report?.project?.decides.includes(setting)) return false;
  void vscode.window
    .showInformationMessage(
      `This project’s ${PROJECT_FILE} decides ${what}, so that its budget means the same for everyone.`,
      'Open the File',
    )
    .then((choice) => choice && openProjectFile(report));
  return true;
}
