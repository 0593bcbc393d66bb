import type { VNode } from 'preact';
import type { Finding } from '../../src/model/finding';
import { plainLine, plural } from '../../src/model/format';
import { Button, TextButton } from '../parts/controls';
import { Icon } from '../parts/icon';
import { ServerName } from '../parts/server-name';
import { Text } from '../parts/text';
import { useCapped } from '../parts/use-capped';
import { useHost, usePanel } from '../state/panel';
import { goTo } from '../state/view';

export function FindingCard({ finding }: { finding: Finding }): VNode {
  const { update, format } = usePanel();
  const host = useHost();
  const { rule, server, saving } = finding;
  const [tools, moreTools] = useCapped(finding.tools, 5);
  const show = (tool: string): void => {
    update({ tab: 'breakdown', search: '' });
    update(goTo({ server, tool }));
  };
  return (
    <article class="card finding" data-rule={rule}>
      <div class="card-head">
        <h3 class="inline">
          <Icon name={finding.severity === 'warning' ? 'warning' : 'info'} /> {plainLine(finding.title)}
        </h3>
        <ServerName id={server} />
        {saving !== null && saving > 0 && (
          <span class="card-figure">
            saves <strong>{format.count(saving)}</strong>
          </span>
        )}
      </div>
      <Text>{finding.message}</Text>
      {tools.length > 0 && (
        <div class="chips">
          {tools.map((tool) => (
            <button class="chip code clipped" title="Show this tool" onClick={() => show(tool)}>
              {plainLine(tool)}
            </button>
          ))}
          {moreTools}
        </div>
      )}
      {host && (
        <div class="actions">
          <Untick finding={finding} />
          <span class="switch-off muted small">
            Switch off <span class="code">{rule}</span>{' '}
            <TextButton onClick={() => host.disableRule(rule, server)}>for this server</TextButton>
            {' or '}
            <TextButton onClick={() => host.disableRule(rule)}>everywhere</TextButton>
          </span>
        </div>
      )}
    </article>
  );
}

function Untick({ finding: { server, drop } }: { finding: Finding }): VNode | null {
  const { rows, canTrim, isTicked, toggle } = usePanel();
  const names = new Set(drop);
  const tools = rows.find(({ id }) => id === server)?.cost?.tools.filter(({ name }) => names.has(name)) ?? [];
  if (!canTrim || tools.length === 0) return null;
  const isAnySent = tools.some((tool) => isTicked(server, tool));
  return (
    <Button onClick={() => toggle(server, tools)}>
      {isAnySent ? `Untick ${plural(tools.length, 'Tool')}` : 'Tick Again'}
    </Button>
  );
}
