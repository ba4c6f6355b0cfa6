// electron-builder loads this itself, and cannot load TypeScript.
import { arch, platform } from 'node:process';
import { Arch } from 'electron-builder';

/** The build carries this machine's binaries, so an app for another kind would install and then fail to plan. */
export default function beforePack(context) {
  const target = `${context.electronPlatformName}-${Arch[context.arch]}`;
  if (target !== `${platform}-${arch}`)
    throw new Error(`Build the app for ${target} on a ${target} machine.`);
}
