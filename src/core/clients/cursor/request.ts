import { faultsWhere } from '../../count/faults';
import { GENERIC } from '../../count/methods';
import type { Fault, RequestModel } from '../../count/request-model';

// Cursor's warning was last reported in March 2026: github.com/PostHog/posthog/pull/51483.
const LONGEST_NAMES = 59;
const NAME_TOO_LONG: Fault = {
  kind: 'name_too_long',
  effect: `can leave out a tool whose name and server key together pass ${LONGEST_NAMES} characters`,
};

/** Cursor says that its agent starts with the tools' names: cursor.com/blog/dynamic-context-discovery. */
export const request: RequestModel<string> = {
  ...GENERIC,
  provenance: { version: 'January 2026', evidence: 'announced', shape: 'Anthropic Messages API' },
  capabilities: {},
  optionsOf: ({ name }) => name,
  sendTool: (tool, key) => ({
    ...GENERIC.sendTool(tool, null),
    listing: [`${tool.name}\n`],
    faults: faultsWhere([key.length + tool.name.length > LONGEST_NAMES, NAME_TOO_LONG]),
  }),
  deferral: () => ({ when: 'always' }),
};
