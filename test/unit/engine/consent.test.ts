import assert from 'node:assert/strict';
import { join } from 'node:path';
import { serverFixture } from '../../support/misbehaving-servers';
import { scratchFolder, writeFiles } from '../../support/scratch';
import { rowsOf, scratchSetup, statusesOf, weighed } from './scratch-setup';

const approveAll = async (engine) =>
  engine.approve((await rowsOf(engine)).map(({ launch }) => launch.approvalKey));

describe('consent', () => {
  let setup;
  const configure = (notes) => writeFiles(setup.project, { '.vscode/mcp.json': { servers: { notes } } });
  const open = (options = {}) => setup.open({ consent: 'nothing', ...options });

  beforeEach(() => {
    setup = scratchSetup();
    configure(setup.entry('notes'));
  });

  it('starts nothing before approval, and keeps an approval for the next run', async () => {
    const engine = await weighed(open());
    assert.deepEqual([await statusesOf(engine), setup.starts()], [{ notes: 'needs_approval' }, 0]);
    assert.deepEqual(await approveAll(engine), ['notes']);
    assert.deepEqual([await statusesOf(await weighed(open())), setup.starts()], [{ notes: 'ok' }, 1]);
  });

  it("runs the user's own servers, but not the project's, on user-level consent", async () => {
    writeFiles(setup.home, { '.cursor/mcp.json': { mcpServers: { mine: setup.entry('mine') } } });
    const engine = await weighed(open({ consent: 'user-level' }));
    assert.deepEqual(
      [await statusesOf(engine), setup.starts()],
      [{ mine: 'ok', notes: 'needs_approval' }, 1],
    );
  });

  it('stores no approval for a run that was allowed everything', async () => {
    await weighed(setup.open());
    const engine = await open({ context: setup.editorContext });
    assert.deepEqual(await statusesOf(engine), { notes: 'needs_approval' });
  });

  it('lapses when the entry changes', async () => {
    await approveAll(await open());
    configure(setup.entry('other'));
    assert.deepEqual(
      [await statusesOf(await weighed(open())), setup.starts()],
      [{ notes: 'needs_approval' }, 0],
    );
  });

  it("lapses when the env file's variables change, and not for a comment", async () => {
    configure({ ...setup.entry('notes'), envFile: '${workspaceFolder}/.env' });
    writeFiles(setup.project, { '.env': 'MODE=read\n' });
    await approveAll(await open());
    writeFiles(setup.project, { '.env': '# Why\r\n\r\nMODE="read"\r\n' });
    assert.deepEqual(await statusesOf(await open()), { notes: 'not_weighed' });
    writeFiles(setup.project, { '.env': 'MODE=write\n' });
    assert.deepEqual(await statusesOf(await open()), { notes: 'needs_approval' });
  });

  it('approves only what was shown', async () => {
    const [{ launch }] = await rowsOf(open());
    configure(setup.entry('other'));
    assert.deepEqual(await (await open()).approve([launch.approvalKey]), []);
  });

  it('runs nothing of an untrusted workspace, approved or not', async () => {
    await approveAll(await open());
    const engine = await weighed(open({ trusted: false }));
    assert.deepEqual([(await rowsOf(engine))[0].launch.consent, setup.starts()], ['untrusted_workspace', 0]);
  });
});

describe("the user's own server that needs the project's files", () => {
  let setup;
  const inFolder = (path: string, options = {}) =>
    setup.open({
      consent: 'nothing',
      context: { ...setup.editorContext, folders: [{ name: 'project', path }] },
      ...options,
    });
  const stateOf = async (engine) =>
    (await rowsOf(engine)).map(({ status, launch }) => `${status}, consent ${launch.consent}`)[0];
  const clone = () =>
    scratchFolder({ '.git/HEAD': '', 'tools.json': [{ name: 'own' }], 'sub/tools.json': [] });

  beforeEach(() => {
    setup = scratchSetup();
    const mine = { command: process.execPath, args: [serverFixture('listing.mjs'), 'tools.json'] };
    writeFiles(setup.home, { '.cursor/mcp.json': { mcpServers: { mine } } });
  });

  it('fails in an empty folder, offers the approval, and then works in the whole repository', async () => {
    const project = clone();
    const engine = await weighed(inFolder(project, { consent: 'user-level' }));
    assert.equal(await stateOf(engine), 'failed, consent needed');
    assert.match((await rowsOf(engine))[0].problem.message, /approve it for this project/);
    await approveAll(engine);
    assert.equal(await stateOf(await weighed(engine)), 'ok, consent given');
    assert.equal(await stateOf(await weighed(inFolder(join(project, 'sub')))), 'ok, consent given');
  });

  it('does not carry the approval to another project, or the failure back', async () => {
    const [first, second] = [clone(), clone()];
    await approveAll(await inFolder(first));
    await weighed(inFolder(first));
    assert.equal(await stateOf(await weighed(inFolder(second))), 'failed, consent needed');

    const recalled = async (project: string) => {
      const engine = await inFolder(project);
      return await stateOf(engine);
    };
    assert.deepEqual(
      [await recalled(first), await recalled(second)],
      ['ok, consent given', 'failed, consent needed'],
    );
  });

  it('stays out of a workspace that is not trusted, and an approval given there is not for it', async () => {
    const project = clone();
    await approveAll(await inFolder(project, { trusted: false }));
    assert.equal(
      await stateOf(await weighed(inFolder(project, { trusted: false }))),
      'failed, consent untrusted_workspace',
    );
    assert.equal(await stateOf(await weighed(inFolder(project))), 'failed, consent needed');
  });
});
