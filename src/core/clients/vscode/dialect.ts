import { wholeEnvironment } from '../../base/environment';
import { type Connection, type Dialect, localConnection, remoteConnection } from '../../config/dialect';
import type { Fields } from '../../config/fields';
import { BRACED, bracedSpelling, envRule, NO_VARIABLES } from '../../config/variables';
import { expandHome } from '../../files/paths';
import { VARIABLES } from './variables';

/** For a folder's `.vscode/mcp.json`. */
export const IN_FOLDER: Dialect = {
  variables: VARIABLES,
  connection(fields) {
    const connection = basicConnection(fields);
    if (connection.transport !== 'stdio') return connection;
    if (fields.raw('sandboxEnabled') === true) {
      fields.expansion.terms.push('sandbox');
      fields.expansion.cautions.add(
        'Asks for a sandbox, which weighing does not apply: it runs with all your rights.',
      );
    }
    return { ...connection, envFile: fields.text('envFile') };
  },
  inherits: wholeEnvironment,
  startsIn: 'project',
  oauth: { defaultRedirect: 'http://127.0.0.1:33418/' },
  batchExpands: true,
};

/** For the user's file and a `.code-workspace` file. */
export const IN_HOME: Dialect = { ...IN_FOLDER, startsIn: 'home' };

/** For `.mcp.json` and other applications' files, of which only the basic fields are used. */
export const PORTABLE: Dialect = {
  ...IN_FOLDER,
  variables: {
    ...NO_VARIABLES,
    spelling: { folder: '.' },
    // The file is shared with other clients and often committed, so a key must not be written into it.
    advice: () => 'To use it in VS Code, define it in .vscode/mcp.json too.',
  },
  connection(fields) {
    const connection = basicConnection(fields);
    return connection.transport === 'stdio' ? { ...connection, cwd: null } : connection;
  },
};

/** For `.mcp.json` and Copilot CLI's file, in releases that expand their variables as Claude Code does. */
export const EXPANDING: Dialect = {
  ...PORTABLE,
  variables: { rules: [envRule(BRACED, 'text')], spelling: { env: bracedSpelling, folder: '.' } },
};

/** Any other `type` than these two, `sse` included, is worked out again from the fields. */
function basicConnection(fields: Fields): Connection {
  const type = fields.raw('type');
  if (type === 'http' || (type !== 'stdio' && !fields.has('command') && fields.has('url'))) {
    return remoteConnection(fields, 'http-then-sse');
  }
  const local = localConnection(fields);
  const fromHome = (word: string): string => expandHome(word, fields.expansion.search.machine);
  return { ...local, command: fromHome(local.command), args: local.args.map(fromHome), extendsPath: true };
}
