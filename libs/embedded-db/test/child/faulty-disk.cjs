// Preloaded into every thread. Calls that Postgres makes fail for as long as $DISK_CONTROL/<function> exists, with
// the error code that file holds, and each fsync adds a byte to $DISK_CONTROL/synced.
const fs = process.getBuiltinModule('node:fs');
const control = process.env.DISK_CONTROL;

for (const name of ['writeSync', 'fsyncSync']) {
  const original = fs[name];
  fs[name] = (fd, ...rest) => {
    if (fd > 2 && fs.existsSync(`${control}/${name}`)) {
      throw Object.assign(new Error('Injected fault'), { code: fs.readFileSync(`${control}/${name}`, 'utf8') });
    }
    const result = original(fd, ...rest);
    if (name === 'fsyncSync') fs.appendFileSync(`${control}/synced`, '.');
    return result;
  };
}
process.getBuiltinModule('node:module').syncBuiltinESMExports();
