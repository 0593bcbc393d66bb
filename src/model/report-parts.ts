// A report of 5,000 tools is a megabyte, and most changes touch one row. So it travels as pieces of JSON, and
// only the pieces that have changed are sent and parsed.
import type { Report } from './report';

export type ReportParts = ReadonlyMap<string, string>;

/** Every part in order. Null stands for a text that the receiver has already. */
export type ReportUpdate = [key: string, text: string | null][];

export const NO_PARTS: ReportParts = new Map();

export function splitReport({ servers, findings, entries, request, ...head }: Report): ReportParts {
  const values: [string, unknown][] = [
    ...Object.entries({ head, findings, entries, request }),
    ...servers.flatMap(({ cost, ...row }): [string, unknown][] => [
      [`row:${row.id}`, row],
      [`cost:${row.id}`, cost],
    ]),
  ];
  return new Map(values.map(([key, value]) => [key, JSON.stringify(value)]));
}

export function updateFrom(known: ReportParts, parts: ReportParts): ReportUpdate {
  return [...parts].map(([key, text]) => [key, known.get(key) === text ? null : text]);
}

/** Null when the update builds on a part that is not known. */
export function applyUpdate(known: ReportParts, update: ReportUpdate): ReportParts | null {
  const parts = update.map(([key, text]) => [key, text ?? known.get(key)] as const);
  return parts.every((part): part is [string, string] => part[1] !== undefined) ? new Map(parts) : null;
}

/** Makes a function that puts reports together, and reuses what it parsed for the last one. */
export function reportJoiner(): (parts: ReportParts) => Report {
  let last = new Map<string, { text: string; value: unknown }>();
  return (parts) => {
    last = new Map(
      [...parts].map(([key, text]) => {
        const known = last.get(key);
        return [key, known?.text === text ? known : { text, value: JSON.parse(text) as unknown }];
      }),
    );
    const part = (key: string): object => last.get(key)?.value as object;
    const ids = [...parts.keys()].flatMap((key) => (key.startsWith('row:') ? key.slice('row:'.length) : []));
    const servers = ids.map((id) => ({ ...part(`row:${id}`), cost: part(`cost:${id}`) }));
    const lists = { findings: part('findings'), entries: part('entries'), request: part('request') };
    return { ...part('head'), ...lists, servers } as Report;
  };
}
