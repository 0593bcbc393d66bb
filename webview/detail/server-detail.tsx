import type { VNode } from 'preact';
import { describeUse } from '../../src/model/describe-usage';
import { formatAge, plainLine } from '../../src/model/format';
import type { ServerRow } from '../../src/model/report';
import { cutReview } from '../../src/model/review';
import { describeSignIn } from '../../src/model/sign-in';
import { describeGrowth, statusLabel } from '../../src/model/wording';
import { Awaited } from '../parts/awaited';
import { Button, TextButton } from '../parts/controls';
import { Icon } from '../parts/icon';
import { SourceLink } from '../parts/source-link';
import { Text } from '../parts/text';
import { useHost, usePanel } from '../state/panel';
import { startReview } from '../state/review';
import { useQuery } from '../state/use-query';
import { Launch } from '../states/launch';
import { NextStep } from '../states/next-step';

const ORIGINS: Record<Exclude<ServerRow['origin'], 'sign-in' | null>, string> = {
  probe: 'weighed',
  snapshot: 'read from a snapshot',
  editor: 'read from the editor’s list of tools',
};

export function ServerDetail({ row }: { row: ServerRow }): VNode {
  const { report, current, canTrim, update, format } = usePanel();
  const host = useHost();
  const counts = current.servers.get(row.id);
  const facts = [
    counts && format.words(counts.tokens),
    counts && counts.upFront !== counts.tokens && `${format.marked(counts.upFront)} up front`,
    row.cost?.approximate && 'approximate',
    row.serverVersion !== null && `version ${row.serverVersion}`,
    row.origin === 'sign-in'
      ? describeSignIn(row)
      : row.origin &&
        `${ORIGINS[row.origin]} ${row.weighedAt === null ? '' : formatAge(row.weighedAt, Date.now())}`,
  ];
  return (
    <section class="detail" aria-label="Server" tabIndex={0}>
      <div class="detail-head">
        <div>
          <h2>{plainLine(row.label)}</h2>
          <p class="muted">{plainLine(facts.filter(Boolean).join(' · '))}</p>
        </div>
        <NextStep row={row} />
      </div>
      {canTrim && (row.options !== null || row.canBeReadOnly) && (
        <div class="actions">
          {row.options && <Button onClick={() => host?.tryOptions(row.id)}>Try Its Options…</Button>}
          {row.canBeReadOnly && (
            <Button
              onClick={() => update(startReview(cutReview(report.client ?? '', { readOnly: [row.id] })))}
            >
              Keep Read-Only Tools…
            </Button>
          )}
        </div>
      )}
      {row.use && (
        <p>
          {describeUse(row.use, format)}{' '}
          <span class="muted">
            Of those, {format.count(row.use.resultTokens)} are results, which are measured.{' '}
            {format.count(row.use.sentTokens)} sent and {format.count(row.use.loadedTokens)} loaded are worked
            out from today’s definitions.
          </span>
        </p>
      )}
      {row.growth && (
        <p class="inline">
          <Icon name="history" />
          <span>
            Last change: {plainLine(describeGrowth(row.growth))}.{' '}
            {host && <TextButton onClick={() => update({ tab: 'changes' })}>See what changed</TextButton>}
          </span>
        </p>
      )}
      {row.notes.map((note) => (
        <p class="inline">
          <Icon name="info" /> {plainLine(note)}
        </p>
      ))}
      <ul>
        {row.sources.map((source, index) => (
          <li>
            <SourceLink at={source} open={(host) => host.openSource(row.id, index)} />{' '}
            <span class="muted">
              {source.clientName}, {source.scope}
              {source.status !== 'ok' && ` · ${statusLabel(source)}`}
              {index > 0 && source.tokens !== null && ` · ${format.words(source.tokens)}`}
            </span>
          </li>
        ))}
      </ul>
      {row.launch && (
        <div>
          <Launch launch={row.launch} />
        </div>
      )}
      {host && row.cost && row.cost.instructionsTokens > 0 && (
        <details>
          <summary>
            Instructions <span class="muted">{format.words(row.cost.instructionsTokens)}</span>
          </summary>
          <Instructions row={row} />
        </details>
      )}
    </section>
  );
}

function Instructions({ row }: { row: ServerRow }): VNode {
  const reply = useQuery((host) => host.instructions(row.id), [row.id, row.weighedAt]);
  return <Awaited reply={reply}>{(text) => <Text>{text ?? 'Their text is not stored.'}</Text>}</Awaited>;
}
