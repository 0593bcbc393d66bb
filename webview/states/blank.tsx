import './states.css';
import type { ComponentChildren, VNode } from 'preact';
import { plainLine } from '../../src/model/format';
import { Button, Spinner } from '../parts/controls';
import { Icon, type IconName } from '../parts/icon';
import { Text } from '../parts/text';
import { useHost, usePanel } from '../state/panel';

interface BlankProps {
  icon: IconName | 'spinner';
  title: string;
  text: string;
  /** 2 under the page's own heading. */
  level?: 1 | 2;
  children?: ComponentChildren;
}

/** A view with nothing to list: why, and what to do. */
export function Blank({ icon, title, text, level = 1, children }: BlankProps): VNode {
  const Heading = level === 1 ? 'h1' : 'h2';
  return (
    <div class="blank">
      <div class="blank-icon">{icon === 'spinner' ? <Spinner /> : <Icon name={icon} />}</div>
      <Heading>{title}</Heading>
      <Text>{text}</Text>
      {children && <div class="actions">{children}</div>}
    </div>
  );
}

export function Loading(): VNode {
  return (
    <div class="late fill" aria-busy="true">
      <Blank icon="spinner" title="Reading your MCP configs" text="No server starts until you approve it." />
    </div>
  );
}

export function Failure({ cause }: { cause: string }): VNode {
  return (
    <Blank icon="error" title="MCP Tare could not do its work" text={cause}>
      <Recovery />
    </Blank>
  );
}

export function Recovery(): VNode {
  const host = useHost();
  return (
    <>
      <Button onClick={() => host?.reweigh()}>Try Again</Button>
      <Button onClick={() => host?.showLog()}>Show Log</Button>
    </>
  );
}

export function Unreadable(): VNode {
  return (
    <Blank icon="scale" title="No server could be read" text="Mend the config above to see its servers." />
  );
}

export function Empty({ remote }: { remote: string | null }): VNode {
  const host = useHost();
  const { problems } = usePanel().report;
  if (problems.some(({ severity }) => severity === 'error')) return <Unreadable />;
  const where =
    remote === null ? 'this workspace or your user configs' : `the configs on ${plainLine(remote)}`;
  return (
    <Blank
      icon="scale"
      title="No MCP servers to weigh"
      text={`None was found in ${where}, so your context window is all yours. Add one to see what its tools cost before the first message.`}
    >
      {host && (
        <Button primary onClick={() => host.addServer()}>
          Add a Server…
        </Button>
      )}
    </Blank>
  );
}
