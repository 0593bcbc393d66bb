import type { ComponentChildren, VNode } from 'preact';
import { formatShare, plainLine, plural } from '../../src/model/format';
import type { PanelState } from '../../src/model/panel-protocol';
import { activeRows, figureOf, isUnknown } from '../../src/model/totals';
import { Button, TextButton } from '../parts/controls';
import { Icon, type IconName } from '../parts/icon';
import { SourceLink } from '../parts/source-link';
import { useCapped } from '../parts/use-capped';
import { useHost, usePanel } from '../state/panel';
import { Recovery } from './blank';
import { awaitsApproval } from './next-step';

/** What concerns the whole setup rather than one server. */
export function Notices({ state: { failure, trusted } }: { state: PanelState }): VNode {
  const { report } = usePanel();
  const host = useHost();
  const waiting = isUnknown(report.total) ? 0 : activeRows(report).filter(awaitsApproval).length;
  const errorsFirst = report.problems.toSorted((a, b) => a.severity.localeCompare(b.severity));
  const [problems, moreProblems] = useCapped(errorsFirst, 1);
  return (
    <div class="notices">
      {failure !== null && (
        <Notice icon="error" action={<Recovery />}>
          {plainLine(failure)}
        </Notice>
      )}
      {!trusted && (
        <Notice
          icon="lock"
          action={<Button onClick={() => host?.manageTrust()}>Manage Workspace Trust</Button>}
        >
          This workspace is not trusted, so nothing that it defines is started.
        </Notice>
      )}
      {waiting > 1 && (
        <Notice icon="lock" action={<Button onClick={() => host?.approve()}>Review and Weigh…</Button>}>
          {waiting} servers wait for your approval.
        </Notice>
      )}
      {problems.map((problem) => (
        <Notice icon={problem.severity} action={problem === problems.at(-1) && moreProblems}>
          <SourceLink at={problem} open={(host) => host.openProblem(report.problems.indexOf(problem))} />{' '}
          {plainLine(problem.message)}
        </Notice>
      ))}
      {report.clientInfo?.usage?.troubles.map((trouble) => (
        <Notice
          icon="warning"
          action={host && <TextButton onClick={() => host.showUsage()}>Read again</TextButton>}
        >
          {plainLine(trouble)} So no tool is called unused.
        </Notice>
      ))}
      <AgentNotice />
    </div>
  );
}

function AgentNotice(): VNode | null {
  const { report, format } = usePanel();
  const host = useHost();
  const agent = report.clientInfo?.agent;
  if (!agent || isUnknown(agent.total)) return null;
  const { name, isChosen, total } = agent;
  if (!isChosen) {
    return (
      <Notice
        icon="info"
        action={host && <TextButton onClick={() => host.useCustomAgent()}>Use it</TextButton>}
      >
        The agent “{name}” would send {plural(total.tools, 'tool')}:{' '}
        <strong>{format.marked(figureOf(total, report.figure))} tokens</strong>, {formatShare(total.share)} of
        the window.
      </Notice>
    );
  }
  const actions = host && (
    <TextButton onClick={() => host.useDefaultAgent()}>Use the default agent</TextButton>
  );
  return (
    <Notice icon="check" action={actions}>
      These figures hold while the agent “{name}” is chosen in Chat.
    </Notice>
  );
}

function Notice(props: { icon: IconName; action: ComponentChildren; children: ComponentChildren }): VNode {
  return (
    <div class="notice">
      <Icon name={props.icon} />
      <p>{props.children}</p>
      {props.action && <div class="actions">{props.action}</div>}
    </div>
  );
}
