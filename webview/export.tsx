import type { VNode } from 'preact';
import type { ExportData } from '../src/model/panel-protocol';
import { App, mount } from './app';
import { FIRST_VIEW, useView } from './state/view';
import './styles/export-theme.css';
import './styles/base.css';

const { report, diff } = JSON.parse(document.getElementById('data')?.textContent ?? '') as ExportData;
const state = { report, trusted: true, remote: null, failure: null };

function ExportedPage(): VNode {
  const [view, update] = useView(() => (diff ? { ...FIRST_VIEW, tab: 'changes' } : FIRST_VIEW));
  return <App state={state} diff={diff} host={null} view={view} update={update} />;
}

// The styles and the toolkit both follow the class that the editor puts on the body.
const prefersDark = matchMedia('(prefers-color-scheme: dark)');
function followScheme(): void {
  document.body.className = prefersDark.matches ? 'vscode-dark' : 'vscode-light';
}
prefersDark.addEventListener('change', followScheme);
followScheme();

mount(<ExportedPage />);
