import type { VNode } from 'preact';
import { plainLine } from '../../src/model/format';
import type { PanelActions } from '../../src/model/panel-protocol';
import { useHost } from '../state/panel';
import { TextButton } from './controls';

/** `.vscode/mcp.json`: config files share their names, and differ by their folders. */
export function shortPath(file: string): string {
  return plainLine(file.split(/[\\/]/).slice(-2).join('/'));
}

/** A config line, which opens in the editor when there is one. */
export function SourceLink({
  at,
  open,
}: {
  at: { file: string; line: number };
  open: (host: PanelActions) => void;
}): VNode {
  const host = useHost();
  const label = `${shortPath(at.file)}:${at.line}`;
  return host ? (
    <TextButton title={`Open ${plainLine(at.file)}`} onClick={() => open(host)}>
      {label}
    </TextButton>
  ) : (
    <span>{label}</span>
  );
}
