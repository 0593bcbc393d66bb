import type { VNode } from 'preact';
import type { ParameterCost, ToolDetail } from '../../src/model/detail';
import { plainLine } from '../../src/model/format';
import { Bar } from '../parts/bar';
import { Text } from '../parts/text';
import { useCapped } from '../parts/use-capped';
import { usePanel } from '../state/panel';

/** What each parameter costs, heaviest first. */
export function Parameters({ detail }: { detail: ToolDetail }): VNode | null {
  const { format } = usePanel();
  const definitions: ParameterCost = {
    name: '$defs',
    type: 'shared definitions',
    required: false,
    description: null,
    tokens: detail.definitionsTokens,
  };
  const all = [...detail.parameters, ...(definitions.tokens > 0 ? [definitions] : [])].sort(
    (a, b) => b.tokens - a.tokens,
  );
  const [shown, more] = useCapped(all, 6);
  const [heaviest] = all;
  if (!heaviest) return null;
  return (
    <details open>
      <summary>Parameters</summary>
      <table class="figures parameters">
        <thead class="unseen">
          <tr>
            <th>Parameter</th>
            <th>Tokens</th>
          </tr>
        </thead>
        <tbody>
          {shown.map(({ name, type, required, description, tokens }) => (
            <tr>
              <td>
                <span class="code">{plainLine(name)}</span>{' '}
                <span class="muted small">
                  {plainLine([type, required && 'required'].filter(Boolean).join(', '))}
                </span>
                {description && (
                  <div class="muted small">
                    <Text>{description}</Text>
                  </div>
                )}
              </td>
              <td class="with-bar">
                <Bar share={tokens / heaviest.tokens} />
                <span class="number">{format.count(tokens)}</span>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </details>
  );
}
