import { HEADING_COUNT } from '#app/geometry/angles.ts';
import { neighbourOffsets } from './edgeCosts.ts';
import type { Network } from './tieredFields.ts';

export const HALF_TURN = HEADING_COUNT / 2;

/** Every edge turned round, so that the backward solver gives the cost from a cell. The footprint turns alike both ways. */
export function reversed({ costs, admission, turnable }: Network): Network {
  const offsets = neighbourOffsets(costs.width);
  const [timeS, lengthM, energyJ] = [0, 1, 2].map(() => new Float32Array(costs.timeS.length));
  const [contact, high, low] = [0, 1, 2].map(() => new Uint8Array(turnable.length));
  for (let cell = 0; cell < turnable.length; cell++) {
    for (let heading = 0; admission.high[cell] >> heading !== 0; heading++) {
      if (((admission.high[cell] >> heading) & 1) === 0) continue;
      const next = cell + offsets[heading];
      const back = heading ^ HALF_TURN;
      const from = cell * HEADING_COUNT + heading;
      const to = next * HEADING_COUNT + back;
      timeS[to] = costs.timeS[from];
      lengthM[to] = costs.lengthM[from];
      energyJ[to] = costs.energyJ[from];
      high[next] |= 1 << back;
      contact[next] |= ((admission.contact[cell] >> heading) & 1) << back;
      low[next] |= ((admission.low[cell] >> heading) & 1) << back;
    }
  }
  return { costs: { ...costs, timeS, lengthM, energyJ }, admission: { low, contact, high }, turnable };
}
