import { homedir } from 'node:os';
import { basename, sep } from 'node:path';
import type { Report } from '../../model/report';

/** For a file that gets passed around. Its reader has nothing to start, and a full path tells only who wrote it. */
export function forSharing(report: Report, project?: string): Report {
  const servers = report.servers.map((row) => ({
    ...row,
    launch: null,
    inputs: [],
    answered: [],
    weighing: false,
  }));
  const shorten = (text: string, folder: string | undefined, short: string): string =>
    folder && basename(folder) !== '' ? text.replaceAll(folder + sep, short) : text;
  const withoutFolders = (key: string, value: unknown): unknown => {
    // Claude Code keys a project's servers by its path.
    if (key === 'keyPath') return [];
    if (typeof value !== 'string') return value;
    const text = shorten(shorten(value, project, ''), homedir(), `~${sep}`);
    return key === 'file' ? text.split(sep).slice(-2).join(sep) : text;
  };
  return JSON.parse(JSON.stringify({ ...report, servers, entries: [] }, withoutFolders)) as Report;
}

/** Only the selected client's servers and their findings, as the panel has them. */
export function inViewOnly(report: Report): Report {
  const servers = report.servers.filter(({ inView }) => inView);
  const findings = report.findings.filter((finding) => servers.some(({ id }) => id === finding.server));
  return { ...report, servers, findings };
}
