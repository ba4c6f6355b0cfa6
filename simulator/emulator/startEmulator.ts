import type { WebSocket } from 'ws';
import { z } from 'zod';
import type { RobotState } from '#app/robot/robot.ts';
import { REAL_TIME, type Clock } from '#robot-link/clock.ts';
import type { DdsBus } from '#robot-link/dds/openDds.ts';
import { requestSchema } from '#robot-link/go2/api.ts';
import { poseSchema } from '#robot-link/go2/poses.ts';
import {
  CANCEL_SERVICE,
  PLAN_TOPICS,
  requestTopic,
  responseTopic,
  ROS2_TOPICS,
  SERVICES,
  STATE_TOPICS,
  type Topic,
} from '#robot-link/go2/topics.ts';
import { serveRosbridge, type RosbridgeServer } from '#robot-link/rosbridge/serveRosbridge.ts';
import type { Controller } from '../controller/controller.ts';
import { createSimulation } from '../simulation.ts';
import { FLOOD_FRAME, MALFORMED_FRAMES, oversizedFrame } from './badFrames.ts';
import { EmulatedGo2, type Go2Options, type Publish } from './EmulatedGo2.ts';
import type { Fault, LastingFault } from './faults.ts';
import { keepPace } from './keepPace.ts';

const FLOOD_FRAMES_PER_TICK = 200;

const vector = z.object({ x: z.number(), y: z.number(), z: z.number() });
const twistSchema = z.object({ linear: vector, angular: vector });
const goalSchema = z.object({ pose: poseSchema });

export interface EmulatorOptions extends Go2Options {
  /** It stays the caller's. */
  controller: Controller;
  /** On loopback. The default, 0, takes a free one. */
  port?: number;
  /** Also speak the SDK's topics in this DDS domain, on loopback. */
  ddsDomain?: number;
  /** Real time by default. A link that shares a `SteppedClock` runs in lockstep with the physics. */
  clock?: Clock;
  /** Sees every message that a client publishes. */
  onMessage?: (topic: string, message: unknown) => void;
}

export interface Emulator {
  url: string;
  /** For its battery, its odometry's drift and its obstacles. */
  robot: EmulatedGo2;
  /** Where the robot really is, in the map frame. */
  truth(): RobotState;
  startFault(fault: Fault): void;
  endFault(fault: LastingFault): void;
  close(): Promise<void>;
}

/** Resolves once each side has handled all that the other sent so far: a pong comes back behind it. */
function drain(client: WebSocket): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      client.off('pong', done).off('close', done);
      resolve();
    };
    client.on('pong', done).on('close', done).ping();
  });
}

async function openSdkTopics(
  domain: number,
  receive: (topic: Topic, message: unknown) => void,
): Promise<DdsBus> {
  const { openDds } = await import('#robot-link/dds/openDds.ts');
  const dds = openDds({ domain });
  for (const topic of [...Object.values(STATE_TOPICS), ...SERVICES.map(responseTopic)]) {
    dds.advertise(topic === STATE_TOPICS.sport ? { ...topic, type: 'unitree_go/sdk/SportModeState' } : topic);
  }
  for (const topic of SERVICES.map(requestTopic)) dds.subscribe(topic, (message) => receive(topic, message));
  return dds;
}

/** The MuJoCo Go2, behind the protocols of a real one. */
export async function startEmulator(options: EmulatorOptions): Promise<Emulator> {
  const { controller, port = 0, ddsDomain, clock = REAL_TIME } = options;
  const simulation = await createSimulation(controller);
  let robot: EmulatedGo2;
  let server: RosbridgeServer;
  let dds: DdsBus | undefined;

  const publish: Publish = (topic, build) => {
    server.publish(topic, build);
    if (dds?.hasReader(topic)) dds.publish(topic, build());
  };

  function receive(topic: Topic, message: unknown): void {
    options.onMessage?.(topic.name, message);
    const service = SERVICES.find((name) => requestTopic(name).name === topic.name);
    if (service) {
      const response = robot.services.request(service, requestSchema.parse(message));
      if (response) publish(responseTopic(service), () => response);
    } else if (topic === ROS2_TOPICS.velocity) {
      const { linear, angular } = twistSchema.parse(message);
      robot.services.twist({ forwardMps: linear.x, leftMps: linear.y, yawRateRadps: angular.z });
    } else if (topic === ROS2_TOPICS.goal) robot.services.navigateTo(goalSchema.parse(message).pose.pose);
  }

  function callService(name: string): boolean {
    if (name === CANCEL_SERVICE.name) robot.services.navigateTo(null);
    return name === CANCEL_SERVICE.name;
  }

  try {
    robot = new EmulatedGo2(simulation, clock, options);
    const accepts = [
      ...SERVICES.map(requestTopic),
      ROS2_TOPICS.velocity,
      ROS2_TOPICS.goal,
      ...Object.values(PLAN_TOPICS),
    ];
    if (ddsDomain !== undefined) dds = await openSdkTopics(ddsDomain, receive);
    server = await serveRosbridge({ port, clock, accepts, receive, callService });
  } catch (error) {
    dds?.close();
    simulation.dispose();
    throw error;
  }

  const sendRaw = (frame: string | Uint8Array): void =>
    server.clients.forEach((client) => client.send(frame));
  const ticker = keepPace(clock, async () => {
    if (clock.isStepped) await Promise.all([...server.clients].map(drain));
    dds?.poll();
    await robot.tick(publish);
    if (robot.faults.has('malformed')) MALFORMED_FRAMES.forEach(sendRaw);
    if (robot.faults.has('flood'))
      new Array<string>(FLOOD_FRAMES_PER_TICK).fill(FLOOD_FRAME).forEach(sendRaw);
    if (clock.isStepped) await Promise.all([...server.clients].map(drain));
  });

  return {
    url: server.url,
    robot,
    truth: () => robot.body.state(),
    startFault(fault) {
      if (fault === 'drop') server.clients.forEach((client) => client.terminate());
      else if (fault === 'oversized') sendRaw(oversizedFrame());
      else if (fault === 'pose-jump') robot.jumpPose();
      else if (fault === 'reboot') robot.reboot();
      else if (fault === 'fall') robot.body.fall();
      else robot.faults.add(fault);
    },
    endFault: (fault) => void robot.faults.delete(fault),
    async close() {
      await ticker.stop();
      await server.close();
      dds?.close();
      simulation.dispose();
    },
  };
}
