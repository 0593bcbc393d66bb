import type { VNode } from 'preact';
import { plainLine, tokenFormat } from '../../src/model/format';
import { hasFailedWithAnswer, stepOf } from '../../src/model/next-step';
import type { ServerRow, Status } from '../../src/model/report';
import { cutReview } from '../../src/model/review';
import { wantsSignIn } from '../../src/model/sign-in';
import { settingOf, statusLabel } from '../../src/model/wording';
import { Button, Spinner, TextButton } from '../parts/controls';
import { Icon, type IconName } from '../parts/icon';
import { shortPath, SourceLink } from '../parts/source-link';
import { Text } from '../parts/text';
import { useHost, usePanel } from '../state/panel';
import { startReview } from '../state/review';
import { Launch } from './launch';
import { awaitsApproval, NextStep } from './next-step';

const ICONS: Record<Status, IconName> = {
  ok: 'check',
  failed: 'error',
  needs_auth: 'lock',
  needs_input: 'warning',
  needs_approval: 'lock',
  disabled: 'off',
  shadowed: 'off',
  not_weighed: 'history',
};

const USUAL_CAUSES: Partial<Record<Status, string>> = {
  needs_approval: 'It has not been started, as that needs your approval.',
  disabled: 'It is switched off in its config, and costs nothing.',
  not_weighed: 'It has not been weighed yet.',
};

/** A server that has no figure in the total: why, and what to do about it. */
export function StatusRow({ row }: { row: ServerRow }): VNode {
  const host = useHost();
  const { update } = usePanel();
  const [source] = row.sources;
  return (
    <li class="status-row" data-status={row.status}>
      {row.weighing ? <Spinner /> : <Icon name={ICONS[row.status]} />}
      <p class="status-title">
        <strong>{plainLine(row.label)}</strong> <span class="muted">{stateOf(row)}</span>{' '}
        {source && <SourceLink at={source} open={(host) => host.openSource(row.id, 0)} />}
      </p>
      {host && source && row.inView && row.serverSwitch === 'trimmed' ? (
        <Button onClick={() => update(startReview(cutReview(source.client, { switchOn: [row.id] })))}>
          Switch On…
        </Button>
      ) : row.inView || !source || !host ? (
        !lacksTrust(row) && <NextStep row={row} />
      ) : (
        <Button onClick={() => host.chooseClient(source.client)}>View {source.clientName}</Button>
      )}
      {row.inView && !row.weighing && row.serverSwitch !== 'trimmed' && (
        <div class="status-cause">
          <Cause row={row} />
        </div>
      )}
    </li>
  );
}

/** The page's notice offers trust, once for all of these. */
function lacksTrust(row: ServerRow): boolean {
  return stepOf(row)?.kind === 'manageTrust';
}

function stateOf(row: ServerRow): string {
  const { weighing, inView, tokens, model } = row;
  if (weighing) return 'Weighing…';
  return !inView && tokens !== null ? tokenFormat({ model }).words(tokens) : statusLabel(row);
}

function Cause({ row }: { row: ServerRow }): VNode {
  const { editor } = usePanel().report;
  const host = useHost();
  if (row.launch && awaitsApproval(row) && !row.launch.isApart) return <Launch launch={row.launch} />;
  const winner = row.sources[0]?.shadowedBy;
  const usual = winner
    ? `The entry at ${shortPath(winner.file)}:${winner.line} wins.`
    : USUAL_CAUSES[row.status];
  const setting = row.problem && settingOf(row.problem);
  return (
    <>
      <Text>{[row.problem?.message ?? usual, ...row.notes].join(' ')}</Text>
      {host && hasFailedWithAnswer(row) && (
        <TextButton onClick={() => host.answerInputs(row.id)}>Enter the input again…</TextButton>
      )}
      {host && setting && <TextButton onClick={() => host.openSettings(setting)}>Open {setting}</TextButton>}
      {host && row.status === 'failed' && (
        <TextButton onClick={() => host.showLog()}>Show the log</TextButton>
      )}
      {host &&
        row.status === 'needs_auth' &&
        !wantsSignIn(row) &&
        row.sources.some(({ client }) => client === editor) && (
          <TextButton onClick={() => host.showMcpServers()}>Start it in the editor…</TextButton>
        )}
    </>
  );
}
