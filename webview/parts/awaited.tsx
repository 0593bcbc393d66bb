import type { ComponentChildren, VNode } from 'preact';
import { plainLine } from '../../src/model/format';
import { Spinner, TextButton } from './controls';
import type { Reply } from '../state/use-query';
import { Icon } from './icon';

interface AwaitedProps<Value> {
  reply: Reply<Value>;
  children: (value: Value) => ComponentChildren;
}

export function Awaited<Value>({ reply, children }: AwaitedProps<Value>): VNode {
  if (reply && 'value' in reply) return <>{children(reply.value)}</>;
  return reply ? (
    <p class="inline" role="alert">
      <Icon name="error" />
      <span>
        {plainLine(reply.failure)} <TextButton onClick={reply.retry}>Try again</TextButton>
      </span>
    </p>
  ) : (
    <p class="inline muted late" aria-busy="true">
      <Spinner /> Loading…
    </p>
  );
}
