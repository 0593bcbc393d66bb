import { valueAt } from '../../model/json';
import type { ConfigReader } from '../config/config-reader';
import { isBareMap, wrappedOrBareServers } from '../config/definitions';
import { ANY_TRANSPORT, type Dialect, hasDisabledFlag, usualConnection } from '../config/dialect';
import { BRACED, envRule } from '../config/variables';
import { IN_FOLDER } from './vscode/dialect';

const DIALECT: Dialect = {
  ...IN_FOLDER,
  variables: { ...IN_FOLDER.variables, rules: [...IN_FOLDER.variables.rules, envRule(BRACED, 'text')] },
  connection(fields) {
    const connection = usualConnection(fields, ANY_TRANSPORT);
    return connection.transport === 'stdio'
      ? { ...connection, envFile: fields.text('envFile') }
      : { ...connection, headersHelper: fields.text('headersHelper') };
  },
  isOff: hasDisabledFlag,
  batchExpands: false,
};

/** Reads an `mcpServers` file that could be any client's, so it takes what any of them would. */
export const ANY_CLIENT: Pick<ConfigReader, 'recognizes' | 'definitionsIn'> = {
  recognizes: (value) => valueAt(value, ['mcpServers']) !== undefined || isBareMap(value),
  definitionsIn: (search, file) => wrappedOrBareServers(search, file, DIALECT),
};
