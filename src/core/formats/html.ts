import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import type { Diff } from '../../model/diff';
import type { ExportData } from '../../model/panel-protocol';
import type { Report } from '../../model/report';
import { forSharing } from './sharing';

/** The panel's own views as one read-only file, whose policy lets it load and send nothing. */
export async function renderHtml(report: Report, diff: Diff | null): Promise<string> {
  const [script, style] = await Promise.all([readAsset('export.js'), readAsset('export.css')]);
  // The toolkit adds one empty style element.
  const policy = `default-src 'none'; script-src ${hashOf(script)}; style-src ${hashOf(style)} ${hashOf('')}; base-uri 'none'`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>MCP context budget</title>
<style>${style}</style>
</head>
<body>
<noscript>This report needs JavaScript. It runs in the page alone, without a network.</noscript>
<div id="root"></div>
<script id="data" type="application/json">${embed({ report: forSharing(report), diff })}</script>
<script>${script}</script>
</body>
</html>
`;
}

/** Relative to the bundle in dist/, which this module is a part of. */
function readAsset(name: string): Promise<string> {
  return readFile(new URL(`webview/${name}`, import.meta.url), 'utf8');
}

function hashOf(text: string): string {
  return `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
}

/** Without a `<`, no text can close the element or open a comment. */
function embed(data: ExportData): string {
  return JSON.stringify(data).replaceAll('<', '\\u003c');
}
