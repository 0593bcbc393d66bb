import type { AgentFilter } from '../../filters/tool-filter';

/** The tool picker's state is in no file and no API, so every tool counts as ticked. */
export const filter: AgentFilter = { support: 'agent', allows: () => () => true };
