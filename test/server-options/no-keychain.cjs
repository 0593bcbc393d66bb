// Azure DevOps loads a native keychain module that only an install script builds. Listing its tools never uses it.
const path = require.resolve('keytar', { paths: [process.env.PACKAGES] });
require.cache[path] = { id: path, filename: path, loaded: true, exports: {} };
