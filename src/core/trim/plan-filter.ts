import { isOn } from '../../model/cost';
import { formatList } from '../../model/format';
import { type Json, valueAt } from '../../model/json';
import { onAfter, type Selection, switchableTools, type ToolRef } from '../../model/selection';
import { activeRows } from '../../model/totals';
import { InputError } from '../base/input-error';
import type { Client } from '../clients/kit/client';
import type { ClientConfig, ConfigFile, Entry } from '../config/entry';
import { fileEdit, readForEdit } from '../filters/file-edit';
import type { KeyChange, ToolChanges, ToolFilter } from '../filters/tool-filter';
import { idPart, MASKED_NAME_NOTE } from '../filters/tool-names';
import { type PlannedEdits, refOf, type TrimRequest } from '../filters/trim-request';
import { isMasked } from '../secrets/mask';
import { Draft } from './draft';
import { PlanJob } from './plan-job';

/** Plans the edits to a client's own filter. What they achieve is read back from the edited texts, not assumed. */
export function planFilter(client: Client, filter: ToolFilter, request: TrimRequest): PlannedEdits {
  const { setup, entries } = request;
  const newJob = (): PlanJob => new PlanJob(client, request);
  const job = newJob();
  const changes = toolChangesOf(request)
    .flatMap((wanted) =>
      needsMaskedName(filter, wanted, newJob) ? refuse(wanted, job) : filter.changes(wanted, job),
    )
    .filter(hasEffect);
  const edited = editedFiles(changes, job).filter(({ before, after }) => after !== before);
  const allows = new Map(
    [...entries].map(([id, entry]) => [id, filter.allows(...asEdited(entry, setup, edited))]),
  );
  const { selection, missed, extra } = compare(request, ({ server, tool }) =>
    isMasked(tool) ? undefined : allows.get(server)?.(tool),
  );

  if (missed.some(({ server }) => !entries.has(server))) {
    job.note('A server that is in no config file has no filter to write.');
  }
  if (missed.some(({ tool }) => isMasked(tool))) job.note(MASKED_NAME_NOTE);
  if (extra.length > 0) {
    const names = formatList(extra.map(({ server, tool }) => `${server}/${tool}`));
    job.note(`The same rules switch ${names} too. The figure includes that.`);
  }
  for (const { file } of edited.filter(({ file }) => file.scope === 'user')) {
    job.note(`${file.path} is your user file, so this holds in every project.`);
  }
  return {
    selection,
    edits: edited.map(({ file, before, after }) => fileEdit(file.path, before, after, setup.entries)),
    claims: job.claims.changes(),
    guards: [...job.guards.values()],
    // A tool that only waits for a guard's confirmation is not the user's to switch by hand.
    manual: missed.filter(({ cost }) => isOn(cost) || job.guards.size === 0).map(refOf),
    notes: [...job.notes],
  };
}

/** An allow list, or a wide rule that is split up, has to name tools that were not asked about. */
function needsMaskedName(filter: ToolFilter, wanted: ToolChanges, newJob: () => PlanJob): boolean {
  const names = wanted.tools.filter(isMasked).flatMap((tool) => [tool, idPart(tool)]);
  if (names.length === 0) return false;
  const written = filter
    .changes(wanted, newJob())
    .flatMap((change) =>
      change.kind === 'add' ? change.items : change.kind === 'set' ? change.members.flat(2) : [],
    );
  return names.some((name) => written.some((text) => typeof text === 'string' && text.includes(name)));
}

function refuse({ entry }: ToolChanges, job: PlanJob): KeyChange[] {
  job.note(
    `The filter of ${entry.name} would have to name a tool whose name holds a key, so it is left as it is.`,
  );
  return [];
}

function toolChangesOf({ report, entries, selection }: TrimRequest): ToolChanges[] {
  const isWanted = onAfter(selection);
  return activeRows(report).flatMap(({ id, cost }) => {
    const entry = entries.get(id);
    if (!entry || !cost) return [];
    const namesOf = (tools: typeof cost.tools): string[] => [...new Set(tools.map(({ name }) => name))];
    const nameable = cost.tools.filter(({ name }) => !isMasked(name));
    const drop = namesOf(nameable.filter((tool) => isOn(tool) && !isWanted(id, tool)));
    const restore = namesOf(nameable.filter((tool) => !isOn(tool) && isWanted(id, tool)));
    return drop.length + restore.length > 0 ? [{ entry, tools: namesOf(cost.tools), drop, restore }] : [];
  });
}

function hasEffect(change: KeyChange): boolean {
  if (change.kind === 'splice' && change.count > 0) return true;
  return (
    (change.kind === 'set' ? change.members : change.kind === 'unset' ? change.keys : change.items).length > 0
  );
}

type EditedFile = Pick<Draft, 'file' | 'before' | 'value'> & { after: string | null };

function editedFiles(changes: readonly KeyChange[], job: PlanJob): EditedFile[] {
  return [...new Map(changes.map(({ file }) => [file.path, file])).values()].map((file) => {
    const draft = new Draft(file, readForEdit(file.path)?.text ?? null, job.claims);
    const own = changes.filter((change) => change.file.path === file.path);
    requireAsWeighed(draft, own, job.setup);
    for (const change of own) draft.apply(change);
    return { file, before: draft.before, value: draft.value, after: draft.finish() };
  });
}

/** The changes were worked out from the file as it was weighed, so they hold only while that part of it does. */
function requireAsWeighed(
  { file, value }: Draft,
  changes: readonly KeyChange[],
  { entries, settings }: ClientConfig,
): void {
  const layers = entries.flatMap((entry) => entry.layers).filter((layer) => layer.file.path === file.path);
  const weighed = settings.find(({ path }) => path === file.path) ?? layers[0]?.file;
  if (!weighed) return;
  const partsOf = (root: Json): string =>
    JSON.stringify([
      changes.map(({ path }) => valueAt(root, path)),
      layers.map(({ keyPath }) => valueAt(root, keyPath) === undefined),
    ]);
  if (partsOf(weighed.value) !== partsOf(value)) {
    throw new InputError(`${file.path} has changed since it was read. Weigh again, then trim.`);
  }
}

function asEdited(entry: Entry, setup: ClientConfig, drafts: readonly EditedFile[]): [Entry, ClientConfig] {
  const edited = (file: ConfigFile): ConfigFile => {
    const draft = drafts.find((candidate) => candidate.file.path === file.path);
    return draft ? { ...file, value: draft.value } : file;
  };
  const known = [...setup.settings, ...setup.entries.flatMap(({ layers }) => layers.map(({ file }) => file))];
  const created = drafts
    .filter(({ file }) => !known.some(({ path }) => path === file.path))
    .map(({ file, value }) => ({ path: file.path, scope: file.scope, value }));
  return [
    { ...entry, layers: entry.layers.map((layer) => ({ ...layer, file: edited(layer.file) })) },
    { ...setup, settings: [...setup.settings.map(edited), ...created] },
  ];
}

type Tools = ReturnType<typeof switchableTools>;

/** What really changes, what was asked for and does not, and what changes unasked. */
function compare(
  { report, selection }: TrimRequest,
  allows: (ref: ToolRef) => boolean | undefined,
): { selection: Selection; missed: Tools; extra: Tools } {
  const isWanted = onAfter(selection);
  const tools = switchableTools(report).map((tool) => ({
    ...tool,
    asked: isWanted(tool.server, tool.cost) !== isOn(tool.cost),
    changes: (allows(tool) ?? isOn(tool.cost)) !== isOn(tool.cost),
  }));
  const changed = tools.filter(({ changes }) => changes);
  return {
    selection: {
      drop: changed.filter(({ cost }) => isOn(cost)).map(refOf),
      restore: changed.filter(({ cost }) => !isOn(cost)).map(refOf),
    },
    missed: tools.filter(({ asked, changes }) => asked && !changes),
    extra: changed.filter(({ asked }) => !asked),
  };
}
