import { InputError } from '../core/base/input-error';
import { formatList, plainLine, plural, tokenFormat } from '../model/format';
import type { ServerRow } from '../model/report';
import { REVOCATIONS } from '../model/sign-in';
import { isActive } from '../model/totals';
import { EXIT } from './exit-codes';
import { interruptible } from './interrupt';
import { namedServers } from './named-servers';
import type { Flags } from './options';
import { output, tell } from './output';
import { openEngine } from './setup';
import { TerminalBrowser } from './terminal-browser';
import { offerApproval, tellNextSteps } from './weigh-servers';

export async function runLogin(name: string | undefined, given: Flags): Promise<number> {
  const names = [...new Set([...(name === undefined ? [] : [name]), ...(given.server ?? [])])];
  if (names.length > 1 || (names.length === 0 && given.url === undefined))
    throw new InputError('Name one server, as in mcp-tare login SERVER, or give its address with --url.');
  const flags = { ...given, server: names };
  const engine = await openEngine(flags, await namedServers(flags, null), { weighsAll: true });
  const { id } = onlyRow((await engine.report()).servers, names[0]);
  await offerApproval(engine, (row) => row.id === id && row.status === 'needs_approval');
  const report = await engine.report();
  const waiting = report.servers.filter(
    (row) => row.id === id && ['needs_approval', 'needs_input'].includes(row.status),
  );
  if (waiting.length > 0) {
    tellNextSteps({ ...report, servers: waiting });
    return EXIT.unmeasured;
  }

  const browser = new TerminalBrowser(id, flags);
  const outcome = await interruptible((signal) =>
    engine.signIn(id, browser, signal).finally(() => browser.close()),
  );
  if (outcome.status === 'failed') tell(`${id} was not weighed. ${outcome.problem.message}`);
  const row = (await engine.report()).servers.find((candidate) => candidate.id === id);
  const isWeighed = outcome.status === 'listed' || outcome.status === 'not-needed';
  if (isWeighed && row?.cost && row.tokens !== null) {
    const size = `${plural(row.cost.tools.length, 'tool')}, ${tokenFormat(row).words(row.tokens)}`;
    output.stdout(
      outcome.status === 'listed'
        ? `Signed in to ${plainLine(id)}: ${size}. Later runs use this list until the entry changes.\n`
        : `${plainLine(id)} needs no sign-in: ${size}.\n`,
    );
  }
  if (outcome.revocation) tell(REVOCATIONS[outcome.revocation]);
  return isWeighed ? EXIT.fine : EXIT.unmeasured;
}

/** Several rows can have one name, and a sign-in must not be a guess. */
function onlyRow(rows: ServerRow[], name: string | undefined): ServerRow {
  const active = rows.filter(({ status }) => isActive(status));
  const candidates = active.length > 0 ? active : rows;
  const row = candidates.length === 1 ? candidates[0] : candidates.find(({ id }) => id === name);
  if (row) return row;
  throw new InputError(
    `That could be ${formatList(
      candidates.map(({ id }) => id),
      20,
    )}. Name one of them.`,
  );
}
