import { readFileSync, writeFileSync } from 'node:fs';
import { clientById } from '../../../src/core/clients/registry';
import { discover } from '../../../src/core/config/discover';
import type { ConfigContext, Entry } from '../../../src/core/config/entry';
import { OwnedRules } from '../../../src/core/filters/owned-rules';
import type { KeyChange, TrimJob } from '../../../src/core/filters/tool-filter';
import { optionChanges, undoOption } from '../../../src/core/server-options/option-changes';
import { Draft } from '../../../src/core/trim/draft';
import type { OptionChoices } from '../../../src/model/server-options';
import type { ClaimChanges } from '../../../src/model/trim';
import { scratchEnvironment } from '../../../scripts/scratch-environment.mjs';

/** Edits the options of a client's first server, in real files below `root/home` and `root/project`. */
export function optionScene(id: string, root: string, mayEdit = true) {
  const context: ConfigContext = {
    machine: { platform: 'linux', home: `${root}/home`, env: scratchEnvironment(`${root}/home`) },
    folders: [{ name: 'project', path: `${root}/project` }],
    inputs: {},
    editor: null,
  };
  const history: ClaimChanges[] = [];
  const notes: string[] = [];
  const setup = async () => (await discover(context, [clientById(id)!])).setups[0]!;
  const held = () => new OwnedRules(history).held();

  async function edit(plan: (entry: Entry, job: TrimJob) => KeyChange[]) {
    const job: TrimJob = {
      setup: await setup(),
      context,
      claims: new OwnedRules(history),
      mayLift: () => false,
      mayEdit: () => mayEdit,
      note: (text) => notes.push(text),
    };
    const drafts = new Map<string, Draft>();
    for (const change of plan(job.setup.entries[0]!, job)) {
      const { path } = change.file;
      if (!drafts.has(path)) drafts.set(path, new Draft(change.file, readFileSync(path, 'utf8'), job.claims));
      drafts.get(path)!.apply(change);
    }
    for (const [path, draft] of drafts) writeFileSync(path, draft.finish()!);
    history.push(JSON.parse(JSON.stringify(job.claims.changes())));
  }

  return {
    notes,
    held,
    entry: async () => (await setup()).entries[0]!,
    choose: (choices: OptionChoices) => edit((entry, job) => optionChanges(entry, choices, job)),
    undo: () =>
      edit((entry, job) =>
        held().flatMap((claim) => (claim.kind === 'option' ? undoOption(claim, entry, job) : [])),
      ),
  };
}
