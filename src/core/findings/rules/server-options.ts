import { plural } from '../../../model/format';
import { sum } from '../../../model/totals';
import { untriedOptions } from '../../server-options/options-of';
import { agree } from '../kit/phrases';
import { eachServer } from '../kit/rule';

/** A lighter server is not worth a trial start. */
const LEAST_TOKENS = 2_000;

export const serverOptions = eachServer(({ server, tools }) => {
  if (sum(tools, ({ tokens }) => tokens) < LEAST_TOKENS) return null;
  const options = untriedOptions(server.fields);
  if (options.length === 0) return null;
  const effects = options.map(
    ({ written, description }) =>
      `"${written}" ${description.charAt(0).toLowerCase()}${description.slice(1)}`,
  );
  return {
    actor: 'user',
    severity: 'information',
    tools: [],
    title: 'Server can list fewer tools',
    message:
      `The server has ${agree(options, 'an option', plural(options.length, 'option'))} of its own. ${effects.join(' ')} ` +
      `MCP Tare can try ${agree(options, 'it', 'them')}, and show what you would save and lose.`,
  };
});
