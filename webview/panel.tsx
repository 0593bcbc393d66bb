import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { PanelPage, PanelState } from '../src/model/panel-protocol';
import { applyUpdate, NO_PARTS, reportJoiner } from '../src/model/report-parts';
import { NO_CHANGE } from '../src/model/selection';
import { App, mount } from './app';
import { connect } from './state/host';
import { startReview } from './state/review';
import { goTo, restoreView, useView, type View, withSelection } from './state/view';
import './styles/base.css';

declare function acquireVsCodeApi(): {
  postMessage(message: unknown): void;
  getState(): unknown;
  setState(view: View): void;
};

const editor = acquireVsCodeApi();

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
  const [host] = useState(() => {
    const join = reportJoiner();
    let parts = NO_PARTS;
    const page: PanelPage = {
      showState(rest, changed) {
        const next = changed && applyUpdate(parts, changed);
        // It was meant for the page before this one, and the whole report follows.
        if (changed && !next) return;
        parts = next ?? NO_PARTS;
        setState({ ...rest, report: next && join(next) });
      },
      reveal(tab, server) {
        update({ tab, review: null });
        if (server !== null) update(goTo({ server }));
      },
      recall: (preferences) => update({ preferences }),
      review: (review) => update(startReview(review)),
      trimApplied(client) {
        update(withSelection(client, NO_CHANGE));
        update({ review: null });
      },
    };
    return connect(page, (message) => editor.postMessage(message));
  });
  return <App state={state} diff={null} host={host} view={view} update={update} />;
}

mount(<Panel />);
