import * as vscode from 'vscode';
import type { ClientId } from '../../model/basis';
import { describeClient, describeProvenance } from '../../model/describe-basis';
import { formatShare, plural, tokenFormat } from '../../model/format';
import type { ClientTotal, Report } from '../../model/report';
import { AUTO_CLIENT } from '../../model/settings';
import { figureOf, isUnknown } from '../../model/totals';
import { keptOpen } from '../ui/focus';
import { literal } from '../ui/literal';
import type { Services } from './services';

export async function chooseClient(services: Services, client?: ClientId): Promise<void> {
  const report = await services.weigher.currentReport();
  const id = client ?? (await pickClient(report));
  if (id === undefined) return;
  if (id !== AUTO_CLIENT && id !== report.client && !report.clients.some((known) => known.id === id)) {
    throw new Error(`No MCP server is configured for a client "${id}".`);
  }
  await services.choices.chooseClient(id);
  await services.weigher.reload();
}

/** The current report, switched to `client` if it shows another. */
export async function switchToClient(services: Services, client: ClientId | undefined): Promise<Report> {
  const report = await services.weigher.currentReport();
  if (client === undefined || client === report.client) return report;
  await chooseClient(services, client);
  return services.weigher.currentReport();
}

async function pickClient({ clients, client: selected }: Report): Promise<ClientId | undefined> {
  const items = [
    ...clients.map((client) => ({
      id: client.id,
      label: literal(describeClient(client)),
      description: `${describeTotal(client)}${client.id === selected ? ' · Selected' : ''}`,
      detail: describeProvenance(client.name, client.provenance),
    })),
    {
      id: AUTO_CLIENT,
      label: 'Automatic',
      detail: 'This editor if it has servers, else the heaviest client.',
    },
  ];
  const options = { title: 'Choose Client', placeHolder: 'Each client has a context of its own' };
  return (await vscode.window.showQuickPick(items, keptOpen(options)))?.id;
}

function describeTotal(client: ClientTotal): string {
  const servers = plural(client.servers, 'server');
  if (isUnknown(client)) return `${servers}, not weighed`;
  const tokens = tokenFormat(client).words(figureOf(client, client.figure));
  return `${client.complete ? '' : 'At least '}${tokens} · ${formatShare(client.share)} · ${servers}`;
}
