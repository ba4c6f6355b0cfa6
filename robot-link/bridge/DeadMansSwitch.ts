import { z } from 'zod';
import type { ApiName } from '../go2/api.ts';
import { parseJson } from '../parseJson.ts';

export const QUIET_LIMIT_S = 0.5;

const zero = z.literal(0);
const standstillSchema = z.object({ x: zero, y: zero, z: zero });

/** Remembers which clients have the robot moving, or its remote muted, and when each was last heard. */
export class DeadMansSwitch<Client> {
  private readonly drivers = new Map<Client, { heardS: number; duties: Set<'move' | 'remote'> }>();

  hear(client: Client, api: ApiName, parameter: string, nowS: number): void {
    const duties = this.drivers.get(client)?.duties ?? new Set();
    const set = (duty: 'move' | 'remote', isOn: boolean): void => {
      if (isOn) duties.add(duty);
      else duties.delete(duty);
    };
    const says = (schema: z.ZodType): boolean => parseJson(schema, parameter) !== undefined;
    if (api === 'move') set('move', !says(standstillSchema));
    else if (api === 'stopMove') set('move', false);
    else if (api === 'avoidingMove') set('remote', true);
    else if (api === 'takeRemote')
      set('remote', !says(z.object({ is_remote_commands_from_api: z.literal(false) })));
    if (duties.size > 0) this.drivers.set(client, { heardS: nowS, duties });
    else this.drivers.delete(client);
  }

  quietClients(nowS: number): Client[] {
    return [...this.drivers]
      .filter(([, { heardS }]) => nowS - heardS > QUIET_LIMIT_S)
      .map(([client]) => client);
  }

  /** Forgets a client, and tells whether it was driving. */
  release(client: Client): boolean {
    return this.drivers.delete(client);
  }
}
