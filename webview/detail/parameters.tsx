import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type ParameterCost, schemaRows, type ToolDetail } from '../../src/model/detail';
import { plainLine } from '../../src/model/format';
import { Bar } from '../parts/bar';
import { Icon } from '../parts/icon';
import { hasModifier } from '../parts/keys';
import { Text } from '../parts/text';
import { useCapped } from '../parts/use-capped';
import { usePanel } from '../state/panel';

interface Tree {
  referenced: ToolDetail['referenced'];
  /** The tokens of a full bar. */
  scale: number;
  /** The references that lead here, which do not open again. */
  followed: string[];
}

/** What each parameter costs, heaviest first. One that has parameters of its own opens to them. */
export function Parameters({ detail }: { detail: ToolDetail }): VNode | null {
  const all = schemaRows(detail);
  const [heaviest] = all;
  if (!heaviest) return null;
  return (
    <details open class="parameters">
      <summary>Parameters</summary>
      <List parameters={all} tree={{ referenced: detail.referenced, scale: heaviest.tokens, followed: [] }} />
    </details>
  );
}

function List({ parameters, tree }: { parameters: ParameterCost[]; tree: Tree }): VNode {
  const [shown, more] = useCapped(parameters, 6);
  return (
    <>
      <ul>
        {shown.map((parameter) => (
          <Parameter key={parameter.name} parameter={parameter} tree={tree} />
        ))}
      </ul>
      {more}
    </>
  );
}

function Parameter({ parameter, tree }: { parameter: ParameterCost; tree: Tree }): VNode {
  const { format } = usePanel();
  const [isOpen, setOpen] = useState(false);
  const { name, type, required, description, tokens, children, reference, isCut } = parameter;
  const isCircle = reference !== null && tree.followed.includes(reference);
  const shared = reference === null ? [] : (tree.referenced[reference] ?? []);
  const opens = children.length > 0 || (shared.length > 0 && !isCircle);
  const facts = [type, required && 'required', isCircle && 'as above', isCut && 'too large to list'];
  const line = (
    <>
      {opens && <Icon name="chevron" />}
      <span class="parameter-name">
        <span class="code">{plainLine(name)}</span>{' '}
        <span class="muted small">{plainLine(facts.filter(Boolean).join(', '))}</span>
      </span>
      <Bar share={tokens / tree.scale} />
      <span class="number">{format.count(tokens)}</span>
      <span class="unseen"> tokens</span>
    </>
  );
  const onKeyDown = (event: KeyboardEvent): void => {
    if (hasModifier(event) || (event.key !== 'ArrowRight' && event.key !== 'ArrowLeft')) return;
    event.preventDefault();
    setOpen(event.key === 'ArrowRight');
  };

  return (
    <li>
      {opens ? (
        <button
          type="button"
          class="parameter"
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
          onKeyDown={onKeyDown}
        >
          {line}
        </button>
      ) : (
        <div class="parameter">{line}</div>
      )}
      {description && (
        <div class="parameter-note muted small">
          <Text>{description}</Text>
        </div>
      )}
      {opens && isOpen && (
        <div class="parameter-inside">
          {children.length > 0 && <List parameters={children} tree={tree} />}
          {reference !== null && shared.length > 0 && !isCircle && (
            <div class="parameter-shared">
              <p class="parameter-note muted small">
                Shared, and counted once in{' '}
                <span class="code">{plainLine(reference.slice('#/'.length))}</span>
              </p>
              <List parameters={shared} tree={{ ...tree, followed: [...tree.followed, reference] }} />
            </div>
          )}
        </div>
      )}
    </li>
  );
}
