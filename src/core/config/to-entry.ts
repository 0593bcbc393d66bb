import type { ClientId } from '../../model/basis';
import { formatList, plainLine } from '../../model/format';
import { isObject, type JsonObject, valueAt } from '../../model/json';
import { digest } from '../base/digest';
import { type Launch, launchIdentity, sortedPairs } from '../base/launch';
import { maskMessage } from '../secrets/mask';
import { secretsOf } from '../secrets/secrets';
import { buildLaunch } from './build-launch';
import type { Configured, Definition } from './config-reader';
import type { Entry, EntryState } from './entry';
import { Expansion } from './expansion';
import { readOAuthFields } from './oauth-fields';
import { FatalRejection, Rejection } from './rejection';
import type { Search } from './search';
import { trustOf } from './trust';

export interface ClientReading {
  client: ClientId;
  search: Search;
  configured: Configured;
}

/** The definitions that make one server, lowest priority first. */
export type Layers = readonly [Definition, ...Definition[]];

/** `settled` is the state of an entry that the client does not get as far as starting. */
export function toEntry(
  { client, search, configured }: ClientReading,
  layers: Layers,
  settled?: EntryState,
): Entry {
  const { merging } = configured;
  const [lowest, ...higher] = layers;
  const launchKeys = merging?.launchKeys ?? ['command', 'url'];
  const main = layers.findLast(({ value }) => launchKeys.some((key) => valueAt(value, [key]))) ?? lowest;
  const value = higher.reduce(
    (lower, { value }) =>
      merging && isObject(lower) && isObject(value) ? merging.merge(lower, value) : value,
    lowest.value,
  );
  const fields = isObject(value) ? value : {};
  const definition = { ...main, value, dialect: lowest.dialect };

  const expansion = new Expansion(search, definition, layers, search.context.inputs);
  const outcome = attempt(expansion);
  const launch = outcome instanceof Rejection ? null : outcome;
  const off = outcome instanceof FatalRejection ? null : switchedOff(definition, fields, launch, configured);
  const state = settled ?? off ?? stateOf(outcome, expansion);
  if (state.status !== 'disabled' && state.status !== 'shadowed') {
    for (const warning of expansion.warnings) search.warn(...warning);
  }
  const deciding = layers.filter(
    (layer) =>
      layer === main ||
      !isObject(layer.value) ||
      Object.keys(layer.value).some((key) => !merging?.harmless.includes(key)),
  );
  return {
    client,
    name: definition.name,
    scope: main.scope,
    place: search.placeOf(main.file, main.keyPath),
    layers: layers.map(({ file, keyPath }) => ({ file, keyPath })),
    fields,
    state,
    launch,
    startUpLimit: definition.dialect.startUpLimit?.(fields, search.machine) ?? null,
    oauth:
      launch && launch.transport !== 'stdio'
        ? readOAuthFields(new Expansion(search, definition, layers, search.context.inputs))
        : null,
    secrets: expansion.secrets,
    lacksVariable: expansion.lacksVariable,
    usesEnvFile: expansion.envFiles.size > 0,
    cautions: [...expansion.cautions].map((caution) => masked(caution, expansion)),
    answered: [...expansion.answered.values()],
    ...fingerprintsOf(new Expansion(search, definition, layers, {}), expansion),
    trust: trustOf(deciding, expansion, launch),
  };
}

function attempt(expansion: Expansion): Launch | Rejection {
  try {
    return buildLaunch(expansion);
  } catch (error) {
    if (error instanceof Rejection) return error;
    throw error;
  }
}

function switchedOff(
  { name, dialect }: Definition,
  fields: JsonObject,
  launch: Launch | null,
  configured: Configured,
): EntryState | null {
  const message = dialect.isOff?.(fields)
    ? 'The entry is switched off.'
    : configured.disabledReason?.(name, launch);
  return message ? { status: 'disabled', problem: { code: 'disabled', message } } : null;
}

/** A path or a command in our own sentence may be built from a secret. */
function masked(sentence: string, { secrets }: Expansion): string {
  return plainLine(maskMessage(sentence, secretsOf(null, secrets)));
}

function stateOf(outcome: Launch | Rejection, expansion: Expansion): EntryState {
  const { unanswered } = expansion;
  if (outcome instanceof Rejection) {
    return {
      status: outcome.status,
      problem: { code: outcome.code, message: masked(outcome.message, expansion) },
      ...(outcome instanceof FatalRejection && { stopsClient: true }),
    };
  }
  if (unanswered.size === 0) return { status: 'enabled' };
  const names = formatList([...unanswered.keys()].map((id) => `"${plainLine(id)}"`));
  const message = `It needs a value for the ${unanswered.size > 1 ? 'inputs' : 'input'} ${names}.`;
  return {
    status: 'needs_input',
    problem: { code: 'needs_input', message },
    inputs: [...unanswered.values()],
  };
}

/** Made from a second expansion without answers, so that answering an input does not lapse an approval. */
function fingerprintsOf(
  blank: Expansion,
  { files, envFiles }: Expansion,
): Pick<Entry, 'fingerprint' | 'textFingerprint'> {
  const launch = attempt(blank);
  const { file, name, value } = blank.definition;
  const hash = (read: unknown[]): string =>
    digest([
      file.path,
      name,
      launch instanceof Rejection ? value : launchIdentity(launch),
      read,
      blank.terms,
    ]);
  const meanings = [...files].map(([path, text]) => {
    const variables = envFiles.get(path);
    return [path, variables ? sortedPairs(variables) : text];
  });
  return { fingerprint: hash(meanings), textFingerprint: hash([...files]) };
}
