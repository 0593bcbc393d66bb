import { render, type VNode } from 'preact';
import { useErrorBoundary } from 'preact/hooks';
import type { Diff } from '../src/model/diff';
import { messageOf } from '../src/model/format';
import type { PanelHost, PanelState } from '../src/model/panel-protocol';
import { isUnknown } from '../src/model/totals';
import { Button } from './parts/controls';
import { useFocusKeeper } from './parts/use-focus-keeper';
import { ReviewPage } from './review/review';
import { HostContext, type PanelProps, PanelProvider } from './state/panel';
import { FIRST_VIEW } from './state/view';
import { Blank, Empty, Failure, Loading } from './states/blank';
import { Notices } from './states/notices';
import { Unweighed } from './states/unweighed';
import { Summary } from './summary/summary';
import { Tabs } from './tabs';

interface AppProps extends Pick<PanelProps, 'view' | 'update'> {
  state: PanelState;
  diff: Diff | null;
  /** Null in an exported page, which can only be read. */
  host: PanelHost | null;
}

export function App({ host, ...props }: AppProps): VNode {
  const [error, retry] = useErrorBoundary() as [unknown, () => void];
  useFocusKeeper();
  const startOver = (): void => {
    props.update(({ preferences }) => ({ ...FIRST_VIEW, preferences }));
    retry();
  };
  return (
    <HostContext value={host}>
      <main class="app">
        {error ? (
          <Blank icon="error" title="This view could not be drawn" text={messageOf(error)}>
            <Button onClick={startOver}>Reset the View</Button>
          </Blank>
        ) : (
          <Page {...props} />
        )}
      </main>
    </HostContext>
  );
}

function Page({ state, diff, view, update }: Omit<AppProps, 'host'>): VNode {
  const { report, failure } = state;
  if (!report) return failure === null ? <Loading /> : <Failure cause={failure} />;
  return (
    <PanelProvider report={report} view={view} update={update}>
      {view.review?.client === report.client ? (
        <ReviewPage key={view.review.serial} review={view.review} />
      ) : report.servers.length === 0 && !diff ? (
        <>
          <Notices state={state} />
          <Empty remote={state.remote} />
        </>
      ) : isUnknown(report.total) ? (
        <Unweighed state={state} />
      ) : (
        <>
          <Summary remote={state.remote} />
          <Notices state={state} />
          <Tabs diff={diff} />
        </>
      )}
    </PanelProvider>
  );
}

export function mount(page: VNode): void {
  render(page, document.getElementById('root') ?? document.body);
}
