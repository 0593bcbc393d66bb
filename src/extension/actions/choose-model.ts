import { setTimeout as pause } from 'node:timers/promises';
import * as vscode from 'vscode';
import { formatCompact } from '../../model/format';
import type { ClientInfo, Report } from '../../model/report';
import { AUTO_MODEL, type NamedModel } from '../../model/settings';
import { keptOpen } from '../ui/focus';
import { literal } from '../ui/literal';
import { chooseWindow } from './choose-window';
import { isDecidedByProject } from './project-file';
import type { Services } from './services';

interface Item extends vscode.QuickPickItem {
  /** A model, or a further question. */
  choice?: NamedModel | 'another' | 'window';
}

const MODELS_LIMIT_MS = 3_000;

/** Picks the model of the client on view, which settles its tokens, its window and its prices. */
export async function chooseModel(services: Services): Promise<void> {
  const { weigher, choices } = services;
  const report = await weigher.currentReport();
  const client = report.clientInfo;
  if (!client) throw new Error('There is no MCP server to count.');
  if (isDecidedByProject(report, 'pickedModels', 'the model')) return;
  const options = {
    title: `Choose the Model That You Use in ${client.name}`,
    placeHolder: 'This changes how MCP Tare counts, and nothing in the client',
    matchOnDescription: true,
  };
  const picked = await vscode.window.showQuickPick(itemsFor(services, report, client), keptOpen(options));
  if (picked?.choice === 'window') return chooseWindow(services);
  const model = picked?.choice === 'another' ? await askId(options.title) : picked?.choice;
  if (!model) return;
  await choices.pickModel(client.id, model);
  await weigher.reload();
}

async function itemsFor({ weigher }: Services, report: Report, client: ClientInfo): Promise<Item[]> {
  const [{ own, listed }, inChat] = await Promise.all([
    weigher.ask((worker) => worker.modelsFor(client.id)),
    client.id === report.editor ? chatModels() : [],
  ]);
  const current = report.model?.source === 'setting' ? report.model.id : report.model && AUTO_MODEL;
  const item = (label: string, choice: NamedModel, ...facts: string[]): Item => ({
    label: literal(label),
    description: literal([...facts, ...(choice.id === current ? ['Current'] : [])].join(' · ')),
    choice,
  });
  const separator = (label: string): Item => ({ label, kind: vscode.QuickPickItemKind.Separator });
  const sizeOf = (window: number): string => `${formatCompact(window)} window`;
  return [
    item(
      'Automatic',
      { id: AUTO_MODEL },
      own ? `${own.name}, as in ${client.name}` : `${client.name} does not tell its model`,
    ),
    { label: 'Context Window…', description: formatCompact(report.window), choice: 'window' },
    separator('in Chat'),
    ...inChat.map(({ name, id, maxInputTokens: window }) => item(name, { id, window }, sizeOf(window))),
    separator('known models'),
    ...listed.map(({ model: { id, name }, window }) => item(name, { id }, id, sizeOf(window))),
    separator(''),
    { label: 'Another Model…', alwaysShow: true, choice: 'another' },
  ];
}

/** A provider that is missing, signed out or slow leaves the known models. */
async function chatModels(): Promise<vscode.LanguageModelChat[]> {
  try {
    const models = await Promise.race([vscode.lm.selectChatModels(), pause(MODELS_LIMIT_MS, [])]);
    return models.filter(({ id, maxInputTokens }) => id !== AUTO_MODEL && maxInputTokens > 0);
  } catch {
    return [];
  }
}

async function askId(title: string): Promise<NamedModel | undefined> {
  const prompt = 'The model’s id, such as claude-opus-5-6 or gpt-6.3-astra';
  const id = (await vscode.window.showInputBox(keptOpen({ title, prompt })))?.trim();
  return id ? { id } : undefined;
}
