import { isOn, type ToolCost } from '../../../model/cost';
import { plural, tokenFormat, type TokenFormat } from '../../../model/format';
import type { Report } from '../../../model/report';
import { activeRows, sum } from '../../../model/totals';
import { clip, gridOf, type GridRow, type RenderOptions, type Section } from './outline';
import { parameterRows } from './parameters';

export const DEFAULT_TOP = 10;

const SWITCHES = {
  client: 'the client',
  filter: 'your filter',
  agent: 'the agent',
  picker: 'the tool picker',
};

/** The heaviest tools that are sent, then the tools that are not, with what they would cost. */
export function toolSections(
  report: Report,
  { top = DEFAULT_TOP, params, schemaOf }: RenderOptions,
): Section[] {
  const rows = activeRows(report);
  const format = tokenFormat(report);
  const tools = rows
    .flatMap(({ id, cost }) =>
      (cost?.tools ?? []).map((tool) => ({
        ...tool,
        name: toolLabel(id, tool.name, rows.length),
        cost: tool,
      })),
    )
    .sort((a, b) => b.tokens - a.tokens);

  const heaviest = tools
    .filter(isOn)
    .slice(0, top)
    .flatMap(({ name, descriptionTokens, schemaTokens, tokens, cost }): GridRow[] => {
      const schema = params && schemaOf?.(cost, 'nested');
      return [
        { name, figures: [descriptionTokens, schemaTokens, tokens].map(format.count) },
        ...(schema ? parameterRows(cost, schema, format) : []),
      ];
    });
  const withheld = withheldRows(
    tools.filter((tool) => !isOn(tool)),
    top,
    format,
  );
  return [
    {
      title: 'Heaviest tools',
      folded: true,
      blocks: gridOf(['Heaviest tools', 'Description', 'Schema', 'Tokens'], heaviest),
    },
    {
      title: 'Tools that are not sent',
      folded: true,
      blocks: gridOf(['Not sent', 'Why', 'Would cost'], withheld),
    },
  ];
}

/** `server/tool`, as `trim` takes it. With one server, the tool's name says enough. */
export function toolLabel(server: string, tool: string, servers: number): string {
  // A name has no length limit of its own, and measuring its width is slow.
  return clip(servers > 1 ? `${server}/${tool}` : tool, 300);
}

function withheldRows(tools: ToolCost[], top: number, format: TokenFormat): GridRow[] {
  const rest = tools.slice(top);
  const rows = tools.slice(0, top).map(({ name, offBy, tokens }) => ({
    name,
    figures: [SWITCHES[offBy ?? 'client'], format.count(tokens)],
  }));
  if (rest.length > 0) {
    rows.push({
      name: plural(rest.length, top > 0 ? 'more tool' : 'tool'),
      figures: ['', format.count(sum(rest, (tool) => tool.tokens))],
    });
  }
  return rows.map((row) => ({ ...row, tone: 'muted' }));
}
