/* eslint-disable @typescript-eslint/no-require-imports -- An import would run ajv at start-up, ahead of the servers. */
export = function loadAjv() {
  const { Ajv } = require('ajv') as typeof import('ajv');
  const { Ajv2020 } = require('ajv/dist/2020.js') as typeof import('ajv/dist/2020.js');
  return { Ajv, Ajv2020 };
};
