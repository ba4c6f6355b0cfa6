import { randomInt } from 'node:crypto';
import { RefusalError } from '#app/refusal.ts';
import type { Bus } from '../bus.ts';
import { waitUntil, type Clock } from '../clock.ts';
import { CODES, requestMessage, responseSchema, serviceOf, type Call, type Response } from '../go2/api.ts';
import { requestTopic, responseTopic, SERVICES } from '../go2/topics.ts';

const MEANINGS: Record<number, string | undefined> = {
  [CODES.notImplemented]: 'its firmware does not have that function',
  [CODES.badParameter]: 'it did not accept the parameter',
  [CODES.starting]: 'its controller is still starting',
  3205: 'another program holds its lease',
};

/** Requests to Unitree's services, and their responses. */
export class Requests {
  /** Every client sees every response, so ids start at random. They stay far below 2³¹. */
  private nextId = randomInt(1, 2 ** 30);
  private readonly awaited = new Map<number, Response | null>();

  constructor(
    private readonly bus: Bus,
    private readonly clock: Clock,
  ) {
    for (const service of SERVICES) {
      bus.advertise(requestTopic(service));
      bus.subscribe(responseTopic(service), (message) => {
        const response = responseSchema.safeParse(message).data;
        if (response && this.awaited.has(response.header.identity.id)) {
          this.awaited.set(response.header.identity.id, response);
        }
      });
    }
  }

  send(call: Call): void {
    this.bus.publish(requestTopic(serviceOf(call[0])), requestMessage(this.nextId++, call));
  }

  /** The response's data. Refuses on an error code, and on silence. */
  async ask(call: Call, limitS: number): Promise<string> {
    const id = this.nextId;
    this.awaited.set(id, null);
    this.send(call);
    await waitUntil(this.clock, () => this.awaited.get(id) !== null, limitS);
    const response = this.awaited.get(id);
    this.awaited.delete(id);
    const name = call[0][0].toUpperCase() + call[0].slice(1);
    if (!response)
      throw new RefusalError('robot-not-ready', `The robot did not answer ${name} within ${limitS} s.`);
    const { code } = response.header.status;
    if (code === CODES.ok) return response.data;
    const meaning = MEANINGS[code] ? `: ${MEANINGS[code]}` : '';
    throw new RefusalError('robot-not-ready', `The robot refused ${name} with code ${code}${meaning}.`);
  }
}
