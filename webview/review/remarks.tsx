import type { ComponentChildren, VNode } from 'preact';
import { RANKINGS } from '../../src/model/describe-trim';
import { formatCount, formatList, plainLine } from '../../src/model/format';
import type { ShownPlan } from '../../src/model/review';
import type { FilterRule, TrimWarning } from '../../src/model/trim';
import { FIGURE_LABELS } from '../../src/model/wording';
import { TextButton } from '../parts/controls';
import { Icon, type IconName } from '../parts/icon';
import { shortPath } from '../parts/source-link';
import { useCapped } from '../parts/use-capped';
import { useHost, usePanel } from '../state/panel';
import type { ReviewState } from './use-review';

/** These lose the user nothing. */
const HARMLESS: readonly TrimWarning['code'][] = ['keeps_needed', 'no_history'];

/** With one of these, the history does not speak for the plan. */
const DOUBTS: readonly TrimWarning['code'][] = ['no_history', 'little_history', 'cuts_used'];

/** How the plan came about, and what the user should know before they apply it. */
export function Remarks({ state, plan }: { state: ReviewState; plan: ShownPlan }): VNode {
  const { goal, ask } = state;
  const [warnings, moreWarnings] = useCapped(withEmptiedJoined(plan, usePanel().labelOf), 6);
  const confirmed = goal.kind === 'cut' ? goal.confirmedGuards : [];
  // The plan on show may be from before the last confirmation.
  const asked = plan.guards.filter(
    ({ file, rule }) => !confirmed.some((own) => own.file === file && own.rule === rule),
  );
  const [guards, moreGuards] = useCapped(
    [...confirmed, ...asked].sort((a, b) => a.rule.localeCompare(b.rule)),
    5,
  );
  const toggle = (guard: FilterRule): void =>
    ask({
      confirmedGuards: confirmed.includes(guard)
        ? confirmed.filter((own) => own !== guard)
        : [...confirmed, guard],
    });
  return (
    <div class="stack">
      <Outcome state={state} plan={plan} />
      {guards.map((guard) => (
        <Remark key={guard.file + guard.rule} icon="lock">
          <span class="code">{plainLine(guard.rule)}</span> in {shortPath(guard.file)}{' '}
          {confirmed.includes(guard)
            ? 'will be removed.'
            : 'stays. MCP Tare did not write it, and it may be there for safety.'}{' '}
          <TextButton onClick={() => toggle(guard)}>
            {confirmed.includes(guard) ? 'Keep the rule' : 'Remove the rule'}
          </TextButton>
        </Remark>
      ))}
      {moreGuards}
      {warnings.map(({ code, message }) => (
        <Remark icon={HARMLESS.includes(code) ? 'info' : 'warning'}>{message}</Remark>
      ))}
      {moreWarnings}
    </div>
  );
}

/** The list names each emptied server anyway, so one line does for all of them. */
function withEmptiedJoined(
  { warnings, servers }: ShownPlan,
  labelOf: (server: string) => string,
): TrimWarning[] {
  const emptied = servers.filter(({ cut, left }) => cut.length > 0 && left === 0);
  if (emptied.length < 2) return warnings;
  const names = plainLine(
    formatList(
      emptied.map(({ server }) => labelOf(server)),
      6,
    ),
  );
  const areOff = emptied.every(({ switched }) => switched === 'off');
  const message = `${names} lose all their tools${areOff ? ', and are switched off' : ''}.`;
  const first = warnings.find(({ code }) => code === 'empties_server');
  return warnings.flatMap((own) =>
    own === first ? { ...own, message } : own.code === 'empties_server' ? [] : own,
  );
}

function Outcome({ state, plan }: { state: ReviewState; plan: ShownPlan }): VNode | null {
  const { report, format } = usePanel();
  const host = useHost();
  const { goal, fits, target, ask } = state;
  const { after, loaded, figure, ranking, servers, warnings, files } = plan;
  const isIdle = servers.length + files.length === 0;
  const figureName = report.total.tokens === report.total.upFront ? '' : ` ${FIGURE_LABELS[figure]}`;
  if (goal.kind === 'undo')
    return (
      <Remark icon="info">
        {isIdle
          ? 'No edit of MCP Tare is left in this client’s files.'
          : 'This takes back the edits that MCP Tare made for this client. Your own rules stay.'}
      </Remark>
    );
  if (goal.kind === 'options')
    return (
      <Remark icon="check">
        These figures are from the trial start.{' '}
        <TextButton onClick={() => host?.tryOptions(goal.server)}>Try other options…</TextButton>
      </Remark>
    );
  if (fits && target === null)
    return (
      <Remark icon="error">Give the target as tokens or as a share of the window, such as 15k or 10%.</Remark>
    );
  if (fits && target !== null && after > target) {
    return (
      <Remark icon="error">
        {formatCount(target)} is out of reach: what stays takes {format.words(after)}
        {figureName}. Keep fewer tools, or raise the target.
      </Remark>
    );
  }
  if (fits && target !== null && ranking === null) {
    return (
      <Remark icon="check">
        It fits already, at {format.words(after)}
        {figureName}.{' '}
        {figure === 'up-front' && loaded.after > target && (
          <>
            The tools take {format.marked(loaded.after)} once they are all loaded.{' '}
            <TextButton onClick={() => ask({ figure: 'loaded' })}>Fit that figure instead</TextButton>
          </>
        )}
      </Remark>
    );
  }
  if (ranking !== null) {
    return (
      <Remark icon={ranking === 'size' ? 'warning' : 'info'}>
        {RANKINGS[ranking]} Tick the tools that you need.{' '}
        {report.clientInfo?.offersUsage && (
          <TextButton onClick={() => host?.showUsage()}>Go by what you use…</TextButton>
        )}
      </Remark>
    );
  }
  if (warnings.some(({ code }) => DOUBTS.includes(code))) return null;
  if (isIdle)
    return (
      <Remark icon="info">{goal.unused ? 'There is no unused tool to cut.' : 'Nothing would change.'}</Remark>
    );
  const cut = servers.flatMap((server) => server.cut);
  const isSafe = cut.length > 0 && cut.every(({ use }) => use?.callsAnywhere === 0);
  return isSafe ? <Remark icon="check">Your history shows no call of any tool that goes.</Remark> : null;
}

function Remark({ icon, children }: { icon: IconName; children: ComponentChildren }): VNode {
  return (
    <p class="inline">
      <Icon name={icon} />
      <span>{children}</span>
    </p>
  );
}
