import { setTimeout as pause } from 'node:timers/promises';
import * as vscode from 'vscode';
import { parseTokens } from '../../model/amount';
import { WINDOW_PRESETS } from '../../model/basis';
import { formatCompact } from '../../model/format';
import { keptOpen } from '../ui/focus';
import { literal } from '../ui/literal';
import { updateSetting } from '../window/configuration';
import type { Services } from './services';

interface Item extends vscode.QuickPickItem {
  tokens?: number;
}

const MODELS_LIMIT_MS = 3_000;

export async function chooseWindow({ weigher }: Services): Promise<void> {
  const current = weigher.state.report?.window;
  const options = {
    title: 'Choose Context Window',
    placeHolder: 'Shares and verdicts are of this many tokens',
    matchOnDescription: true,
  };
  const chosen = await vscode.window.showQuickPick(itemsFor(current), keptOpen(options));
  const tokens = chosen && (chosen.tokens ?? (await askSize(current)));
  if (tokens) await updateSetting('contextWindow', tokens);
}

async function itemsFor(current: number | undefined): Promise<Item[]> {
  const separator = (label: string): Item => ({ label, kind: vscode.QuickPickItemKind.Separator });
  const models = (await chatModels()).filter(({ maxInputTokens }) => maxInputTokens > 0);
  return [
    separator('presets'),
    ...WINDOW_PRESETS.map((tokens) => ({
      tokens,
      label: formatCompact(tokens),
      description: tokens === current ? 'Current' : '',
    })),
    separator('chat models'),
    ...models.map(({ name, maxInputTokens: tokens }) => ({
      tokens,
      label: literal(name),
      description: formatCompact(tokens),
    })),
    separator(''),
    { label: 'Another Size…' },
  ];
}

/** A provider that is missing, signed out or slow leaves the presets. */
async function chatModels(): Promise<vscode.LanguageModelChat[]> {
  try {
    return await Promise.race([vscode.lm.selectChatModels(), pause(MODELS_LIMIT_MS, [])]);
  } catch {
    return [];
  }
}

async function askSize(current: number | undefined): Promise<number | null> {
  const text = await vscode.window.showInputBox(
    keptOpen({
      title: 'Choose Context Window',
      prompt: 'The model’s context window, in tokens',
      value: current?.toString(),
      validateInput: (value: string) =>
        parseTokens(value) ? null : 'Enter a number of tokens, such as 272000 or 272k.',
    }),
  );
  return parseTokens(text ?? '');
}
