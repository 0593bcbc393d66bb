import type { VNode } from 'preact';
import { plainLine } from '../../src/model/format';
import type { LaunchSummary } from '../../src/model/report';
import { Icon } from '../parts/icon';

/** What weighing would run. It is never cut short, as the user agrees to all of it. */
export function Launch({ launch }: { launch: LaunchSummary }): VNode {
  const { target, cwd, inEmptyFolder, envNames, headerNames, cautions } = launch;
  const facts = [
    cwd !== null && `Starts in ${inEmptyFolder ? 'an empty folder' : cwd}`,
    envNames.length > 0 && `Sets ${envNames.join(', ')}`,
    headerNames.length > 0 && `Sends ${headerNames.join(', ')}`,
  ].filter(Boolean);
  return (
    <>
      <p class="code launch">{plainLine(target)}</p>
      {facts.length > 0 && <p class="muted small">{plainLine(facts.join(' · '))}</p>}
      {cautions.map((caution) => (
        <p key={caution} class="inline">
          <Icon name="warning" /> {plainLine(caution)}
        </p>
      ))}
    </>
  );
}
