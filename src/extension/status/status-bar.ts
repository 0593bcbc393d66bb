import * as vscode from 'vscode';
import { markdownWithLinks } from '../ui/markdown';
import type { Weigher } from '../weighing/weigher';
import { statusLabel } from './label';
import { statusTooltip } from './tooltip';

/** One item, redrawn from the state. */
export function showStatus(weigher: Weigher): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('mcpTare.status', vscode.StatusBarAlignment.Left);
  item.name = 'MCP Tare';
  item.command = 'mcpTare.showPanel';

  const subscription = weigher.onDidChange((state) => {
    const label = statusLabel(state);
    if (!label) {
      item.hide();
      return;
    }
    item.text = label.text;
    item.accessibilityInformation = { label: label.spoken };
    item.backgroundColor = label.isOverBudget
      ? new vscode.ThemeColor('statusBarItem.warningBackground')
      : undefined;
    item.tooltip = markdownWithLinks(statusTooltip(state));
    item.show();
  });
  return vscode.Disposable.from(item, subscription);
}
