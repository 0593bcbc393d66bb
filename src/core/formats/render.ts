import type { Diff } from '../../model/diff';
import type { Report } from '../../model/report';
import type { RenderOptions } from './sections/outline';

export const FORMATS = ['table', 'json', 'markdown', 'html'] as const;
export type Format = (typeof FORMATS)[number];

/** One output format. What it returns ends with a line break. */
export interface Renderer {
  report(report: Report, options: RenderOptions): string;
  diff(diff: Diff, options: RenderOptions): string;
}

// Loaded on demand, so that a run pays only for the format that it prints.
const RENDERERS: Record<Exclude<Format, 'html'>, () => Promise<{ renderer: Renderer }>> = {
  table: () => import('./table'),
  json: () => import('./json'),
  markdown: () => import('./markdown'),
};

export async function renderReport(
  format: Format,
  report: Report,
  options: RenderOptions = {},
): Promise<string> {
  if (format === 'html') return (await import('./html')).renderHtml(report, options.diff ?? null);
  return (await RENDERERS[format]()).renderer.report(report, options);
}

/** The comparison alone. The HTML page has no such view, so it shows the newer side's report with it. */
export async function renderDiff(
  format: Format,
  newer: Report,
  options: RenderOptions & { diff: Diff },
): Promise<string> {
  if (format === 'html') return renderReport(format, newer, options);
  return (await RENDERERS[format]()).renderer.diff(options.diff, options);
}
