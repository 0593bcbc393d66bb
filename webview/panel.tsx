import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { FromPanel, PanelState } from '../src/model/panel-protocol';
import { NO_CHANGE } from '../src/model/trim';
import { App, mount } from './app';
import { createHost } from './state/host';
import { goTo, restoreView, useView, type View, withSelection } from './state/view';
import './styles/base.css';

declare function acquireVsCodeApi(): {
  postMessage(message: FromPanel): void;
  getState(): unknown;
  setState(view: View): void;
};

const editor = acquireVsCodeApi();
const host = createHost((message) => editor.postMessage(message));

function Panel(): VNode {
  const [state, setState] = useState<PanelState>({
    report: null,
    trusted: true,
    remote: null,
    failure: null,
  });
  const [view, update] = useView(() => restoreView(editor.getState()));
  // The editor destroys a hidden page.
  useLayoutEffect(() => editor.setState(view), [view]);
  useLayoutEffect(() => {
    let client = '';
    host.connect((message) => {
      switch (message.type) {
        case 'state':
          client = message.state.report?.view?.id ?? '';
          setState(message.state);
          break;
        case 'reveal':
          update({ tab: message.tab });
          if (message.server !== null) update(goTo({ server: message.server }));
          break;
        case 'trimApplied':
          update(withSelection(client, NO_CHANGE));
      }
    });
  }, [update]);
  return <App state={state} diff={null} host={host} view={view} update={update} />;
}

mount(<Panel />);
