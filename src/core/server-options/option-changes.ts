import { isDeepStrictEqual } from 'node:util';
import { formatList, plainLine } from '../../model/format';
import { type JsonObject, parseOrNull, valueAt } from '../../model/json';
import type { OptionChoices } from '../../model/server-options';
import type { OptionClaim } from '../../model/trim';
import { InputError } from '../base/input-error';
import { memoize } from '../base/weak-cache';
import type { Entry } from '../config/entry';
import type { KeyChange, TrimJob } from '../filters/tool-filter';
import { formatOf } from '../syntax/document';
import { defaultsOf, type KnownOption, sortNames } from './catalogue';
import { keyChanges } from './key-changes';
import { isPlain, namesIn, rivalOf, stateOf } from './options-of';
import { recognize, splitLine } from './recognize';
import { type Spot, spotsOf } from './spots';
import { type Start, startOf } from './start';

/** A splice counts words, so a job's next change to an entry has to start from what its last one left. */
const editedBy = memoize<TrimJob, WeakMap<Entry, Start>>(() => new WeakMap());

/** The smallest edit that gives an entry's options the chosen values. None if one of its files may not be edited. */
export function optionChanges(entry: Entry, choices: OptionChoices, job: TrimJob): KeyChange[] {
  const before = currentStart(entry, job);
  const after = structuredClone(before);
  const steps = Object.entries(choices).map(([id, choice]) => choose(entry, after, id, choice, job));
  const changes = permitted(entry, before, after, job);
  if (!changes) return [];
  for (const { claim, release, note } of steps) {
    if (claim) job.claims.put(claim);
    if (release) job.claims.release(release);
    if (note) job.note(note);
  }
  return changes;
}

/** Writes an option as it was before a trim first set it, and releases the claim. */
export function undoOption(claim: OptionClaim, entry: Entry, job: TrimJob): KeyChange[] {
  const before = currentStart(entry, job);
  const after = structuredClone(before);
  const option = recognize(before)?.product.options.find(({ id }) => id === claim.name);
  if (option && isAsLeft(spotsIn(before, option), claim)) restore(after, option, claim);
  else
    job.note(
      `The option "${claim.name}" of ${nameOf(entry)} has been changed by hand, so it is left as it is.`,
    );
  const changes = permitted(entry, before, after, job);
  if (changes) job.claims.release(claim);
  return changes ?? [];
}

/** What one choice asks of the job, once the whole edit is known to be permitted. */
interface Step {
  claim?: OptionClaim;
  release?: OptionClaim;
  note?: string;
}

/** Edits `start` for one option. */
function choose(entry: Entry, start: Start, id: string, choice: string[] | null, job: TrimJob): Step {
  const option = editableOption(entry, start, id);
  const spots = spotsIn(start, option);
  const { written, chosen, isSet } = stateOf(option, spots);
  const unknown = option.groups ? sortNames(option, namesIn(spots)).unknown : [];
  const wanted = choice && checkedGroups(option, written, choice);
  if (wanted === null ? !isSet : isDeepStrictEqual(wanted, chosen)) return {};

  const before = structuredClone(start);
  const earlier = claimOn(entry, id, job);
  const all = wanted && [...wanted, ...unknown];
  const names = option.groups && all?.length === 0 ? null : all;
  // What a trim added goes without a trace, and what it took out returns to its old place.
  const isOwn = earlier?.value === null;
  if (earlier && (isOwn ? names === null : recordOf(spots) === null)) restore(start, option, earlier);
  if (names !== null || !isOwn) write(spotsIn(start, option), names);

  const step: Step = {};
  const layer = keyChanges(entry, before, start)[0]?.layer;
  const wrote = namesRecordOf(spotsIn(start, option));
  if (!earlier && layer)
    step.claim = {
      file: layer.file.path,
      path: layer.keyPath,
      kind: 'option',
      name: id,
      value: recordOf(spots),
      wrote,
    };
  if (earlier && recordOf(spotsIn(start, option)) === earlier.value) step.release = earlier;
  else if (earlier) step.claim = { ...earlier, wrote };
  if (unknown.length > 0) {
    const fate = names ? 'That stays.' : 'That goes with it.';
    step.note = `${written} of ${nameOf(entry)} also names ${listOf(unknown)}, which MCP Tare does not know. ${fate}`;
  }
  return step;
}

function editableOption(entry: Entry, start: Start, id: string): KnownOption {
  const found = recognize(start);
  if (!found) {
    throw new InputError(
      recognize(splitLine(start))
        ? `${nameOf(entry)} is started by a line for a shell, which cannot be edited safely. Give each word an argument of its own, or set the option by hand.`
        : `MCP Tare knows no options of the server that ${nameOf(entry)} starts.`,
    );
  }
  const { product, options } = found.product;
  const option = options.find((known) => known.id === id);
  if (!option) {
    const ids = listOf(options.map((known) => known.id));
    throw new InputError(`${product} has no option "${plainLine(id)}". It has ${ids}.`);
  }
  const rival = rivalOf(start, found, option);
  if (rival)
    throw new InputError(
      `${nameOf(entry)} chooses its tools with "${rival}". Take that out, to use "${id}".`,
    );
  const unclear = spotsOf(start, found, option).find((spot) => !isPlain(spot));
  if (unclear) {
    throw new InputError(
      `${unclear.written} of ${nameOf(entry)} is set by a variable, or to something other than names. Change it by hand.`,
    );
  }
  return option;
}

/** The chosen groups in the catalogue's order. */
function checkedGroups(option: KnownOption, written: string, choice: readonly string[]): string[] {
  const { groups } = option;
  if (!groups) {
    if (choice.length > 0) throw new InputError(`${written} takes no groups. It is either on or off.`);
    return [];
  }
  const wrong = choice.find((name) => !groups.includes(name));
  if (wrong !== undefined)
    throw new InputError(`${written} has no group "${plainLine(wrong)}". It has ${listOf(groups)}.`);
  if (choice.length === 0 && defaultsOf(option).length > 0)
    throw new InputError(`${written} needs at least one group. It has ${listOf(groups)}.`);
  return groups.filter((group) => choice.includes(group));
}

function isAsLeft(spots: readonly Spot[], { wrote }: OptionClaim): boolean {
  return spots.every(isPlain) && namesRecordOf(spots) === wrote;
}

/** What the option says, wherever in the entry it stands. */
function namesRecordOf(spots: readonly Spot[]): string | null {
  const used = spots.filter(({ values }) => values);
  return used.length > 0 ? used.map((spot) => namesIn([spot]).toSorted().join(',')).join(';') : null;
}

/** How the option is written, in each of its forms. Only plain values get here, so it holds no secret. */
function recordOf(spots: readonly Spot[]): string | null {
  const records: JsonObject = Object.fromEntries(spots.map(({ form, record }) => [form, record]));
  return spots.some(({ record }) => record !== undefined) ? JSON.stringify(records) : null;
}

/** An option that is written in several forms changes in each, so that it does not matter which one wins. */
function write(spots: readonly Spot[], names: readonly string[] | null): void {
  const used = spots.filter(({ values }) => values);
  for (const spot of used.length > 0 ? used : spots.filter(({ isUsual }) => isUsual)) spot.write(names);
}

function restore(start: Start, option: KnownOption, { value }: OptionClaim): void {
  for (const spot of spotsIn(start, option)) spot.restore(valueAt(parseOrNull(value), [spot.form]));
}

function claimOn({ layers }: Entry, id: string, { claims }: TrimJob): OptionClaim | undefined {
  const { claimed, released } = claims.changes();
  return [...claimed, ...claims.held()]
    .filter((claim) => claim.kind === 'option')
    .filter((claim) => claim.name === id && !released.some((other) => isDeepStrictEqual(other, claim)))
    .find(({ file, path }) =>
      layers.some((layer) => layer.file.path === file && isDeepStrictEqual(layer.keyPath, path)),
    );
}

/** The changes from `before` to `after`, or null when one is in a file that may not be edited. */
function permitted(entry: Entry, before: Start, after: Start, job: TrimJob): KeyChange[] | null {
  const changes = keyChanges(entry, before, after);
  if (!changes.every(({ layer }) => job.mayEdit(layer.file))) return null;
  editedBy(job).set(entry, after);
  return changes.map(({ change }) => change);
}

function currentStart(entry: Entry, job: TrimJob): Start {
  return editedBy(job).get(entry) ?? startOf(entry.fields, formatOf(entry.place.file));
}

function spotsIn(start: Start, option: KnownOption): Spot[] {
  const found = recognize(start);
  return found ? spotsOf(start, found, option) : [];
}

function nameOf({ name }: Entry): string {
  return `"${plainLine(name)}"`;
}

function listOf(names: readonly string[]): string {
  return formatList(names, names.length);
}
