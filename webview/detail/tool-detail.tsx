import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { ToolCost } from '../../src/model/cost';
import type { ToolDetail as Detail } from '../../src/model/detail';
import { describeCalls } from '../../src/model/describe-usage';
import { formatCount, plainLine, plural, type TokenFormat } from '../../src/model/format';
import type { ServerRow } from '../../src/model/report';
import { isSwitchable } from '../../src/model/selection';
import type { ToolUse } from '../../src/model/usage';
import { Awaited } from '../parts/awaited';
import { Button, TextButton } from '../parts/controls';
import { Icon } from '../parts/icon';
import { SourceLink } from '../parts/source-link';
import { Text } from '../parts/text';
import { useHost, usePanel } from '../state/panel';
import { offLabel } from '../state/selection';
import { useQuery } from '../state/use-query';
import { Parameters } from './parameters';
import './detail.css';

export function ToolDetail({ row, tool }: { row: ServerRow; tool: ToolCost }): VNode {
  const { isTicked, canTrim, toggle, findings, hues, update, format } = usePanel();
  const host = useHost();
  const reply = useQuery((host) => host.toolDetail(row.id, tool.name), [row.id, tool.name, row.weighedAt]);
  const sent = isTicked(row.id, tool);
  const [source] = row.sources;
  const titles = findings
    .filter((finding) => finding.server === row.id && finding.tools.includes(tool.name))
    .map((finding) => finding.title);
  // In one column the table lies below, out of sight of what it opens.
  const head = useRef<HTMLDivElement>(null);
  useEffect(() => head.current?.scrollIntoView({ block: 'nearest' }), []);

  return (
    <section class="detail hued" aria-label="Tool" tabIndex={0} style={{ '--hue': hues.get(row.id) }}>
      <div ref={head} class="detail-head">
        <div>
          <h2>{plainLine(tool.name)}</h2>
          <p class="muted">
            {sent ? '' : 'Would cost '}
            {format.words(tool.tokens)} · {plural(tool.params, 'parameter')}
            {!sent && ` · ${offLabel(tool)}`}
            {source && ' · '}
            {source && <SourceLink at={source} open={(host) => host.openSource(row.id, 0)} />}
          </p>
        </div>
        {canTrim && isSwitchable(tool) && (
          <Button onClick={() => toggle(row.id, [tool])}>{sent ? 'Untick' : 'Tick'}</Button>
        )}
      </div>
      {tool.use && <p>{describeToolUse(tool.use, format)}</p>}
      {titles.length > 0 && (
        <p class="inline">
          <Icon name="info" />
          <span>
            Named in{' '}
            <TextButton onClick={() => update({ tab: 'findings' })}>
              {plural(titles.length, 'finding')}
            </TextButton>
            : {plainLine(titles.join(' · '))}
          </span>
        </p>
      )}
      {host ? (
        <Awaited reply={reply}>
          {(detail) =>
            detail ? (
              <Texts detail={detail} tool={tool} />
            ) : (
              <p class="muted">Its text is not stored. Re-weigh the server to read it.</p>
            )
          }
        </Awaited>
      ) : (
        <p class="muted">An exported report holds counts, and none of a tool’s text.</p>
      )}
    </section>
  );
}

function describeToolUse(use: ToolUse, format: TokenFormat): string {
  const { errors, denied, loads, resultTokens } = use;
  const facts = [
    describeCalls(use, Date.now()).replace(/^./, (letter) => letter.toUpperCase()),
    errors > 0 && plural(errors, 'error'),
    denied > 0 && `${formatCount(denied)} denied`,
    loads > 0 && `loaded ${plural(loads, 'time')}`,
    resultTokens > 0 && `${format.words(resultTokens)} of results`,
  ];
  return facts.filter(Boolean).join(' · ');
}

function Texts({ detail, tool }: { detail: Detail; tool: ToolCost }): VNode {
  const { format } = usePanel();
  return (
    <>
      <Parameters detail={detail} />
      <details open>
        <summary>
          Description <span class="muted">{format.count(tool.descriptionTokens)} tokens</span>
        </summary>
        {detail.description ? <Text>{detail.description.trim()}</Text> : <p class="muted">It has none.</p>}
      </details>
      <details>
        <summary>
          As sent <span class="muted">{plainLine(detail.sentName)}</span>
        </summary>
        <Text code>{detail.sentText}</Text>
      </details>
    </>
  );
}
