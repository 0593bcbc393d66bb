import type { VNode } from 'preact';
import { plainLine, plural } from '../../src/model/format';
import type { PanelState } from '../../src/model/panel-protocol';
import { wantsSignIn } from '../../src/model/sign-in';
import { activeRows } from '../../src/model/totals';
import { Button } from '../parts/controls';
import { useHost, usePanel } from '../state/panel';
import { Basis } from '../summary/basis';
import { Blank, Unreadable } from './blank';
import { awaitsApproval } from './next-step';
import { Notices } from './notices';
import { OutsideTotal } from './outside-total';

/** The page while no server has a figure, which is how a first run begins. */
export function Unweighed({ state }: { state: PanelState }): VNode {
  return (
    <>
      <header class="summary">
        <h1 class="unseen">MCP context budget</h1>
        <Basis remote={state.remote} />
      </header>
      <Notices state={state} />
      <div class="unweighed">
        <Invitation remote={state.remote} />
        <OutsideTotal />
      </div>
    </>
  );
}

function Invitation({ remote }: { remote: string | null }): VNode {
  const { report } = usePanel();
  const rows = activeRows(report);
  const host = useHost();
  if (rows.length === 0) return <Unreadable />;
  if (rows.some((row) => row.weighing)) {
    const text = 'Each server is started, asked for its tools and stopped. Figures appear as they arrive.';
    return <Blank level={2} icon="scale" title="On the scales" text={text} />;
  }
  if (host && rows.some(awaitsApproval)) {
    // The review lists other clients' servers too.
    const waiting = report.servers.filter(awaitsApproval).length;
    const where = remote === null ? '' : ` on ${plainLine(remote)}`;
    return (
      <Blank
        level={2}
        icon="scale"
        title={`See what ${waiting === 1 ? 'your MCP server costs' : `your ${waiting} MCP servers cost`}`}
        text={`Tool definitions fill the context window before you type a word. To weigh them, MCP Tare starts each server${where}, asks for its tools and stops it again. It calls no tool, and starts nothing until you approve.`}
      >
        <Button primary onClick={() => host.approve()}>
          Review and Weigh…
        </Button>
      </Blank>
    );
  }
  return (
    <Blank
      level={2}
      icon="scale"
      title="Nothing is weighed yet"
      text={`The cost of ${plural(rows.length, 'server')} is unknown. The list below says why.`}
    >
      {host && rows.some((row) => row.launch?.consent === 'given' && !wantsSignIn(row)) && (
        <Button primary onClick={() => host.reweigh()}>
          Weigh All
        </Button>
      )}
    </Blank>
  );
}
