import { renderDiff } from '../core/formats/render';
import { readSides } from './baseline';
import { conclude, formatOf } from './conclude';
import type { Flags } from './options';
import { openEngine } from './setup';

export async function runDiff(older: string, newer: string, flags: Flags): Promise<number> {
  const format = formatOf(flags);
  const { before, after } = await readSides(older, newer);
  const engine = await openEngine(flags, { configFiles: [], direct: [], saved: after });
  const report = await engine.report();
  const diff = await engine.diff(before);
  return conclude(report, diff, flags, (gated, options) => renderDiff(format, gated, { ...options, diff }));
}
