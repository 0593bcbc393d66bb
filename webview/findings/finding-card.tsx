import type { VNode } from 'preact';
import type { Finding } from '../../src/model/finding';
import { plainLine, plural } from '../../src/model/format';
import { cutReview } from '../../src/model/review';
import { Button, TextButton } from '../parts/controls';
import { Icon } from '../parts/icon';
import { ServerName } from '../parts/server-name';
import { Text } from '../parts/text';
import { useCapped } from '../parts/use-capped';
import { useHost, usePanel } from '../state/panel';
import { startReview } from '../state/review';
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
          <Fix finding={finding} />
          <span class="hide-finding muted small">
            Hide <TextButton onClick={() => host.disableRule(rule, server)}>for this server</TextButton>
            {' or '}
            <TextButton onClick={() => host.disableRule(rule)}>everywhere</TextButton>
          </span>
        </div>
      )}
    </article>
  );
}

function Fix({ finding }: { finding: Finding }): VNode | null {
  const { report, canTrim, update } = usePanel();
  const host = useHost();
  const { rule, server, drop, actor } = finding;
  if (canTrim && drop.length > 0) {
    const ticks = { drop: drop.map((tool) => ({ server, tool })), restore: [] };
    return (
      <Button onClick={() => update(startReview(cutReview(report.client ?? '', { ticks })))}>
        Switch Off {plural(drop.length, 'Tool')}…
      </Button>
    );
  }
  if (rule === 'server_options')
    return <Button onClick={() => host?.tryOptions(server)}>Try Its Options…</Button>;
  const hasEntry = report.servers.some(({ id, sources }) => id === server && sources.length > 0);
  return actor === 'user' && hasEntry ? (
    <Button onClick={() => host?.openSource(server, 0)}>Open Its Config</Button>
  ) : (
    <Button onClick={() => host?.copyFinding(report.findings.indexOf(finding))}>Copy for the Author</Button>
  );
}
