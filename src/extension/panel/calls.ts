import { messageOf } from '../../model/format';
import type { FromPanel, ToPanel } from '../../model/panel-protocol';
import { applyTrim } from '../actions/apply-trim';
import { approve } from '../actions/approve';
import { chooseClient } from '../actions/choose-client';
import { chooseWindow } from '../actions/choose-window';
import { addServer, manageTrust, showMcpServers } from '../actions/editor-commands';
import { exportReport } from '../actions/export';
import { acknowledgeGrowth, openToolDiff } from '../actions/growth';
import { answerInputs } from '../actions/inputs';
import { reweighAll, reweighServer } from '../actions/reweigh';
import type { Services } from '../actions/services';
import { openPlace } from '../config-files/locate';
import { disableRule, openSettings, updateSetting } from '../window/configuration';

type Request = Exclude<FromPanel, { type: 'ready' }>;

const ACTIONS: Record<Extract<Request, { type: 'action' }>['action'], (services: Services) => unknown> = {
  chooseWindow,
  export: exportReport,
  showLog: ({ log }) => log.show(),
  openSettings: () => openSettings(),
  manageTrust,
  addServer,
  showMcpServers,
};

/** Does what the page asks for. It names files only by their place in the report. */
export function respond(services: Services, request: Request, reply: (message: ToPanel) => void): unknown {
  const { weigher } = services;
  const { report } = weigher.state;
  switch (request.type) {
    case 'query':
      return weigher.call(request.query.name, request.query.params).then(
        (result) => reply({ type: 'answer', id: request.id, result }),
        (error: unknown) => reply({ type: 'refusal', id: request.id, message: messageOf(error) }),
      );
    case 'review':
      return approve(services, request.server ?? undefined);
    case 'reweigh':
      return request.server === null ? reweighAll(services) : reweighServer(services, request.server);
    case 'cancel':
      return weigher.cancel();
    case 'answerInputs':
      return answerInputs(services, request.server);
    case 'openSource':
      return openPlace(report?.servers.find(({ id }) => id === request.server)?.sources[request.source]);
    case 'openProblem':
      return openPlace(report?.problems[request.problem]);
    case 'setClient':
      return chooseClient(services, request.client);
    case 'setFigure':
      return updateSetting('figure', request.figure);
    case 'applyTrim':
      return applyTrim(services, request.selection, () => reply({ type: 'trimApplied' }));
    case 'disableRule':
      return disableRule(request.rule, request.server ?? undefined);
    case 'acknowledgeGrowth':
      return acknowledgeGrowth(services, request.server);
    case 'openToolDiff':
      return openToolDiff(services, request);
    case 'action':
      return ACTIONS[request.action](services);
  }
}
