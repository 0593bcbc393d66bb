import * as vscode from 'vscode';
import { parseTokens } from '../../model/amount';
import { WINDOW_PRESETS } from '../../model/basis';
import { formatCompact } from '../../model/format';
import { keptOpen } from '../ui/focus';
import { configuration, updateSetting } from '../window/configuration';
import { isDecidedByProject } from './project-file';
import type { Services } from './services';

interface Item extends vscode.QuickPickItem {
  /** Null is the model's own window. */
  tokens?: number | null;
}

/** Sets one window for every client and model, or takes that back. */
export async function chooseWindow({ weigher }: Services): Promise<void> {
  if (isDecidedByProject(weigher.state.report, 'window', 'the context window')) return;
  const set = configuration().get('contextWindow');
  const item = (label: string, tokens: number | null): Item => ({
    label,
    tokens,
    description: tokens === set ? 'Current' : '',
  });
  const items: Item[] = [
    item('The Model’s Own', null),
    ...WINDOW_PRESETS.map((tokens) => item(formatCompact(tokens), tokens)),
    { label: 'Another Size…' },
  ];
  const options = { title: 'Choose Context Window', placeHolder: 'Shares are of this many tokens' };
  const chosen = await vscode.window.showQuickPick(items, keptOpen(options));
  if (chosen?.tokens === null) return updateSetting('contextWindow', undefined);
  const tokens = chosen && (chosen.tokens ?? (await askSize(weigher.state.report?.window)));
  if (tokens) await updateSetting('contextWindow', tokens);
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
