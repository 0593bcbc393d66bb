import { renderDiff } from '../core/formats/render';
import { openSession } from '../core/engine';
import { readSides } from './baseline';
import { conclude, formatOf } from './conclude';
import type { Flags } from './options';
import { sessionOptions } from './setup';

export async function runDiff(older: string, newer: string, flags: Flags): Promise<number> {
  const format = formatOf(flags);
  const { before, after } = await readSides(older, newer);
  const session = await openSession(sessionOptions(flags, { configFiles: [], direct: [], saved: after }));
  const report = session.report();
  const diff = session.diff(before);
  return conclude(report, diff, flags, (options) => renderDiff(format, report, { ...options, diff }));
}
