import { RefusalError } from '#app/refusal.ts';

/** The build fills this in. Source has none. */
declare const BUILT_FOR: string | undefined;

/** A package carries the binaries of the machine that built it, and npm would install it on any other too. */
export function checkPlatform(): void {
  const here = `${process.platform}-${process.arch}`;
  if (typeof BUILT_FOR !== 'string' || BUILT_FOR === here) return;
  throw new RefusalError(
    'missing-library',
    `This package was built for ${BUILT_FOR}, and this machine is ${here}. Install Footfall from its git URL, which builds it here.`,
  );
}
