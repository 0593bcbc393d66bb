import type { VNode } from 'preact';
import { isOn } from '../../src/model/cost';
import { describeLastUse, formatDay } from '../../src/model/describe-usage';
import { formatCount, plainLine, plural, type TokenFormat } from '../../src/model/format';
import { isSwitchable } from '../../src/model/selection';
import { Bar } from '../parts/bar';
import { Spinner, Tick } from '../parts/controls';
import { Icon } from '../parts/icon';
import { ServerName } from '../parts/server-name';
import { usePanel } from '../state/panel';
import { offLabel, tickedOf } from '../state/selection';
import type { SortKey } from '../state/view';
import { type Line, valueOf } from './lines';

export interface Column {
  key: Exclude<SortKey, 'name'>;
  label: string;
}

interface CellsProps {
  line: Line;
  columns: Column[];
  /** The tokens of a full bar. */
  most: number;
  onExpand: () => void;
}

export function Cells({ line, columns, most, onExpand }: CellsProps): VNode {
  const { canTrim, isTicked, toggle, hues, view, labelOf, format } = usePanel();
  const { kind, server, tools } = line;
  const name = plainLine(kind === 'server' ? labelOf(line.name) : line.name);
  const ticked = server !== null && tools.length > 0 ? tickedOf(server, tools, isTicked) : null;
  const isMuted = ticked === false || kind === 'part';
  return (
    <>
      <span role="gridcell" class="cell-name" data-kind={kind} data-muted={isMuted || undefined}>
        {view.grouped && (
          <span
            class="twistie"
            onClick={(event) => {
              if (kind !== 'server') return;
              event.stopPropagation();
              onExpand();
            }}
          >
            {kind === 'server' && <Icon name="chevron" />}
          </span>
        )}
        {canTrim &&
          (server === null || ticked === null ? (
            <span class="tick-space" />
          ) : (
            <Tick
              label={`Send ${name}`}
              ticked={ticked}
              onToggle={tools.some(isSwitchable) ? () => toggle(server, tools) : null}
            />
          ))}
        {kind === 'server' ? (
          <ServerName id={line.name} />
        ) : (
          <span class="clipped" title={name}>
            {name}
          </span>
        )}{' '}
        <Remarks line={line} />
      </span>
      {columns.map(({ key }) => (
        <span key={key} role="gridcell" data-column={key} data-muted={isMuted || undefined}>
          {key === 'tokens' && (
            <span
              class={server === null || ticked === false ? 'neutral' : 'hued'}
              style={{ '--hue': hues.get(server ?? '') }}
            >
              <Bar share={line.tokens / most} />
            </span>
          )}
          <span class="number">{textOf(line, key, format)}</span>
        </span>
      ))}
    </>
  );
}

function textOf(line: Line, key: Column['key'], format: TokenFormat): string {
  if (key === 'lastUsed') return line.use ? describeLastUse(line.use, Date.now()) : '';
  const value = valueOf(line, key);
  return value === null ? '' : (key === 'calls' ? formatCount : format.count)(value);
}

function Remarks({ line: { kind, server, tools } }: { line: Line }): VNode | null {
  const { rows, current, report, isTicked, view, format } = usePanel();
  const [tool] = tools;
  const row = rows.find(({ id }) => id === server);
  if (!row) return null;
  if (kind === 'tool' && tool) {
    const remarks = [
      !view.grouped && plainLine(row.label),
      !isTicked(row.id, tool) && !isOn(tool) && offLabel(tool),
    ];
    return (
      <>
        {isTicked(row.id, tool) && tool.tokens > report.toolLimit && (
          <span role="img" title={`Over ${formatCount(report.toolLimit)} tokens`}>
            <Icon name="warning" />
          </span>
        )}
        <RemarkList remarks={remarks} />
      </>
    );
  }
  if (kind !== 'server') return null;
  const all = row.cost?.tools.length ?? 0;
  const sent = current.servers.get(row.id)?.tools.length ?? 0;
  const growth = row.growth?.unacknowledged;
  const remarks = [
    sent === all ? plural(all, 'tool') : `${formatCount(sent)} of ${plural(all, 'tool')}`,
    growth && `grew by ${format.count(growth)}`,
    row.origin === 'editor' && 'from the editor',
    row.origin === 'snapshot' && row.sources.length > 0 && 'from its snapshot',
    row.origin === 'sign-in' && row.weighedAt !== null && `as of ${formatDay(row.weighedAt)}`,
    row.cost?.partial && 'partial',
    row.cost?.approximate && 'approximate',
  ];
  return (
    <>
      <RemarkList remarks={remarks} />
      {row.weighing && <Spinner />}
    </>
  );
}

function RemarkList({ remarks }: { remarks: unknown[] }): VNode {
  const texts = remarks.filter((remark) => typeof remark === 'string');
  return (
    <span class="remarks" title={texts.join(' · ')}>
      {texts.map((text, index) => (
        <span>{index === 0 ? text : ` · ${text}`}</span>
      ))}
    </span>
  );
}
