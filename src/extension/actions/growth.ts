import * as vscode from 'vscode';
import { literal } from '../ui/literal';
import { pickServer } from './pick-server';
import type { Services } from './services';

export async function acknowledgeGrowth({ weigher }: Services, id?: string): Promise<void> {
  const grown = (await weigher.currentReport()).servers.filter(({ growth }) => growth?.unacknowledged);
  const server = id ?? (await pickServer(grown, 'Acknowledge Growth', 'No server has grown notably.'))?.id;
  if (server !== undefined) await weigher.ask((worker) => worker.acknowledgeGrowth(server));
}

/** Opens a tool's definition before and after a change, in the diff editor. */
export async function openToolDiff(
  { weigher, documents }: Services,
  server: string,
  key: string,
  tool: string,
  from?: string,
): Promise<void> {
  const versions = await weigher.ask((worker) => worker.toolVersions(server, key, tool, from));
  if (!versions) throw new Error('That change is no longer in the history.');
  const name = `${tool.replace(/[^\w.-]+/g, '_').slice(0, 80)}.yaml`;
  const [before, after] = [documents.add(name, versions.before), documents.add(name, versions.after)];
  await vscode.commands.executeCommand(
    'vscode.diff',
    before,
    after,
    literal(`${server}: ${tool} (before ↔ after)`),
  );
}
