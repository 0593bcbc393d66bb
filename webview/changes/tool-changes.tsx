import type { VNode } from 'preact';
import { describeParameterChange, type ServerDiff, type ToolDiff } from '../../src/model/diff';
import { formatList, plainLine, type TokenFormat } from '../../src/model/format';
import { TextButton } from '../parts/controls';
import { Icon } from '../parts/icon';
import { useCapped } from '../parts/use-capped';
import { usePanel } from '../state/panel';

interface ToolChangesProps {
  diff: ServerDiff;
  /** Opens a tool's old and new definition side by side. */
  onOpen: ((tool: string) => void) | null;
}

export function ToolChanges({ diff, onOpen }: ToolChangesProps): VNode {
  const { format } = usePanel();
  const [tools, more] = useCapped(diff.tools, 8);
  return (
    <>
      {diff.comparable === false && (
        <p class="inline">
          <Icon name="warning" /> Not comparable. {plainLine(diff.reason ?? '')}
        </p>
      )}
      {diff.change === 'changed' && diff.comparable === null && (
        <p class="muted">{plainLine(diff.reason ?? '')}</p>
      )}
      {diff.change === 'changed' && diff.delta === 0 && (
        <p class="inline">
          <Icon name="info" /> Definitions changed at equal size, which still invalidates a prompt cache.
        </p>
      )}
      {diff.instructionsDelta !== 0 && <p>Instructions: {format.delta(diff.instructionsDelta)} tokens.</p>}
      {tools.length > 0 && (
        <table class="figures stacking">
          <thead>
            <tr>
              <th>Tool</th>
              <th>Description</th>
              <th>Schema</th>
              <th>Total</th>
            </tr>
          </thead>
          <tbody>
            {tools.map((tool) => (
              <tr>
                <td>
                  {onOpen ? (
                    <TextButton title="Compare the old and new definition" onClick={() => onOpen(tool.name)}>
                      {plainLine(tool.name)}
                    </TextButton>
                  ) : (
                    plainLine(tool.name)
                  )}{' '}
                  <span class="muted small">{describeChange(tool, format)}</span>
                </td>
                <td class="muted">{format.delta(tool.descriptionDelta)}</td>
                <td class="muted">{format.delta(tool.schemaDelta)}</td>
                <td>{format.delta(tool.delta)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {more}
    </>
  );
}

function describeChange({ change, delta, parameters = [] }: ToolDiff, format: TokenFormat): string {
  const own = change === 'changed' && delta === 0 ? 'changed at equal size' : change;
  const parts = parameters.map(
    (part) => `${part.name} ${describeParameterChange(part)} (${format.delta(part.delta)})`,
  );
  return parts.length > 0 ? plainLine(`${own}: ${formatList(parts)}`) : own;
}
