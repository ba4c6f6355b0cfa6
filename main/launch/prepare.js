// npm runs this after it installs a checkout, before it packs one, and on the clone that it makes of a git URL. It is
// plain JavaScript because nothing that could run TypeScript may be there yet.
import { execSync } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { cwd, env } from 'node:process';

// `npm install --global` passes that flag on to the install in its clone. The clone then gets no packages of its own,
// and is linked in where the built package is about to be unpacked, although it will be deleted.
if (env.npm_config_global === 'true' && basename(cwd()).startsWith('git-clone')) {
  if (!existsSync('node_modules/tsx'))
    execSync('npm ci --global=false --include=dev --ignore-scripts', { stdio: 'inherit' });
  const installed = join(execSync('npm root --global', { encoding: 'utf8' }).trim(), 'footfall');
  const isLink = lstatSync(installed, { throwIfNoEntry: false })?.isSymbolicLink();
  // The install in the clone marks itself, and still needs its link.
  if (isLink && realpathSync(installed) === cwd() && !env._PACOTE_NO_PREPARE_) {
    unlinkSync(installed);
    mkdirSync(installed);
  }
}
execSync('npm run -s build', { stdio: 'inherit' });
