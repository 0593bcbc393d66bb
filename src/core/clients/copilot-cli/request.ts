import { domainToASCII } from 'node:url';
import { descriptionOf, schemaOf, summaryOf } from '../../count/declarations';
import { faultsWhere, MERGES_UNION, nameCutAt, onFlaws, onRootUnion, REJECTS_LIST } from '../../count/faults';
import { flawsOfList, isMistypedCursor } from '../../count/flaws';
import { fixedText, type RequestModel, settingAt } from '../../count/request-model';
import { hasToolSearch } from './model';
import { restate } from './schema';

interface Options {
  key: string;
  defers: boolean;
  /** The list of deferred tools states the prefix once, unless the client has had to change a name. */
  sharesPrefix: boolean;
}

const LONGEST_NAME = 64;
const LONGEST_SUMMARY = 160;
// The client defers above 30 tools, and has 17 of its own.
const MOST_TOOLS_LOADED = 13;
const TOOL_SEARCH = fixedText(328, 326, 'tools');
const LIST_HEADING = fixedText(5, 5);
const PREFIX_NOTE = fixedText(6, 5);

export const request: RequestModel<Options> = {
  provenance: { version: '1.0.102', evidence: 'captured', shape: 'Anthropic Messages API' },
  capabilities: { sampling: {}, elicitation: { form: {}, url: {} } },

  optionsOf: ({ name: key, fields, snapshot }) => ({
    key,
    defers: fields.deferTools !== 'never',
    sharesPrefix: snapshot.tools.every(
      ({ name }) => /^[\w-]+$/.test(key + name) && `${key}-${name}`.length <= LONGEST_NAME,
    ),
  }),

  sendTool(tool, { key, defers, sharesPrefix }) {
    const fullName = `${toAscii(key)}-${toAscii(tool.name)}`;
    const name = fullName.slice(0, LONGEST_NAME);
    const description = descriptionOf(tool);
    const schema = restate(schemaOf(tool));
    return {
      name,
      // Names that only the cut makes equal are numbered.
      identity: fullName,
      description,
      schema,
      entry: { name, description, input_schema: schema },
      listing: defers ? [`- ${sharesPrefix ? tool.name : name}\n`] : undefined,
      faults: [
        ...faultsWhere([name !== fullName, nameCutAt(LONGEST_NAME)]),
        ...onRootUnion(schemaOf(tool), MERGES_UNION),
      ],
    };
  },

  sendServer(snapshot, { key, defers, sharesPrefix }) {
    const summary = summaryOf(snapshot, LONGEST_SUMMARY);
    const heading = [
      key,
      LIST_HEADING,
      summary && ` - ${summary}`,
      ...(sharesPrefix ? [PREFIX_NOTE, key] : []),
    ];
    const faults = onFlaws(flawsOfList(snapshot), isMistypedCursor, REJECTS_LIST);
    return { instructions: [], listing: defers ? heading : [], keptWhenEmpty: false, faults };
  },

  additions: ({ servers }) => [
    { label: 'Tool search', servers, needs: 'tools', loaded: [], deferred: [TOOL_SEARCH] },
  ],
  deferral: (context) =>
    settingAt(context, ['toolSearch']) === false || (context.model && hasToolSearch(context.model) === false)
      ? { when: 'never' }
      : { when: 'aboveTools', limit: MOST_TOOLS_LOADED },
  onEqualNames: 'last',
};

/** Each dotted part that is not ASCII becomes punycode, as in a domain name. */
function toAscii(name: string): string {
  return name
    .split('.')
    .map((part) => part.replace(/[^\w\P{ASCII}]/gu, '-'))
    .map((part) => (/\P{ASCII}/u.test(part) ? domainToASCII(part) || part.replace(/\W/gu, '-') : part))
    .join('-');
}
