import { networkInterfaces } from 'node:os';
import { RefusalError } from '#app/refusal.ts';

const LOOPBACK_ONLY =
  '<General><Interfaces><NetworkInterface address="127.0.0.1" multicast="false"/></Interfaces>' +
  '<AllowMulticast>false</AllowMulticast></General>' +
  '<Discovery><ParticipantIndex>auto</ParticipantIndex><Peers><Peer Address="127.0.0.1"/></Peers></Discovery>';

function onInterface(name: string): string {
  const interfaces = networkInterfaces();
  const address =
    Object.hasOwn(interfaces, name) && interfaces[name]?.find(({ family }) => family === 'IPv4');
  if (!address) {
    throw new RefusalError(
      'invalid-input',
      `No network interface "${name}" is up with an IPv4 address. This machine has: ${Object.keys(interfaces).join(', ')}. ` +
        "Wire it to the robot, and give it an address in the robot's network, such as 192.168.123.99/24.",
    );
  }
  if (address.internal) return LOOPBACK_ONLY;
  return `<General><Interfaces><NetworkInterface address="${address.address}"/></Interfaces></General>`;
}

/** Cyclone's configuration. Left to itself it multicasts on any network; here it does only on one that is named. */
export function cycloneConfig(interfaceName?: string): string {
  const settings = interfaceName === undefined ? LOOPBACK_ONLY : onInterface(interfaceName);
  return `<CycloneDDS><Domain Id="any">${settings}</Domain></CycloneDDS>`;
}
