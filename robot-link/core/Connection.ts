import type { LinkSettings } from '#app/link/settings.ts';
import type { LinkStatus } from '#app/link/telemetry.ts';
import { RefusalError } from '#app/refusal.ts';
import { waitUntil, type Clock } from '../clock.ts';
import { PLAN_TOPICS } from '../go2/topics.ts';
import type { Profile } from '../profiles/profile.ts';
import { Ros2Profile } from '../profiles/Ros2Profile.ts';
import { UnitreeProfile } from '../profiles/UnitreeProfile.ts';
import { connectRosbridge, publicAddress, type RosbridgeClient } from '../rosbridge/connectRosbridge.ts';
import type { Senses } from './Senses.ts';

const FIRST_POSE_LIMIT_S = 5;
/** A socket can stay open long after its peer has gone, or has forgotten the subscriptions. */
const SILENCE_LIMIT_S = 2;
const RETRY_GAP_S = 0.5;

const LIKELY_CAUSES: Record<LinkSettings['profile'], string> = {
  unitree:
    "the bridge is on Wi-Fi or the wrong network interface, and not on the robot's wired network; the robot is an " +
    'Air or a Pro, which have no SDK; its lidar service is off; or rosbridge was started without the unitree_go ' +
    'and unitree_api packages',
  ros2: 'the driver is not running, or publishes its odometry on another topic than /odom',
};

/** One socket's life. */
interface Session {
  client: RosbridgeClient;
  profile: Profile;
}

/** Keeps a line to one robot open, from `open` to `close`. */
export class Connection {
  state: LinkStatus['connection'] = 'connecting';
  /** Set while a socket is open, even before the robot is heard: a stop is always worth sending. */
  session: Session | null = null;
  private readonly closing = new AbortController();

  constructor(
    readonly settings: LinkSettings,
    readonly senses: Senses,
    private readonly clock: Clock,
    private readonly onLost: (why: string) => void,
  ) {}

  /** Resolves once the robot's state arrives. Only this first try can be refused. */
  async open(): Promise<void> {
    const { settings, senses, clock } = this;
    let session: Session | undefined = undefined;
    const client = await connectRosbridge(settings.url, clock, {
      lost: (why) => session && this.lose(session, why),
      malformed: () => senses.droppedMessages++,
    });
    const openedS = clock.nowS();
    const profile =
      settings.profile === 'unitree'
        ? new UnitreeProfile(client, clock, senses)
        : new Ros2Profile(client, senses, settings.goalAlone);
    this.session = session = { client, profile };
    try {
      Object.values(PLAN_TOPICS).forEach((topic) => client.advertise(topic));
      await this.greet(session, openedS);
      this.state = 'connected';
    } catch (error) {
      await this.end(session);
      throw error;
    }
  }

  /** Call it regularly. */
  checkSilence(): void {
    const isSilent = this.state === 'connected' && this.senses.poseAgeS > SILENCE_LIMIT_S;
    if (isSilent && this.session) this.lose(this.session, 'the robot fell silent');
  }

  /** Halts the robot first. */
  async close(): Promise<void> {
    this.state = 'disconnected';
    this.closing.abort(new RefusalError('no-robot', 'The connection was closed before the robot was heard.'));
    if (this.session) await this.end(this.session);
  }

  private async greet(session: Session, openedS: number): Promise<void> {
    const { settings, senses } = this;
    const { signal } = this.closing;
    const isOver = (): boolean => signal.aborted || this.session !== session;
    const refuseIfOver = (): void => {
      signal.throwIfAborted();
      if (isOver())
        throw new RefusalError('no-robot', `${publicAddress(settings.url)} broke off, or sent too much.`);
    };
    // Whoever drove last may have left the robot walking. The second halt is for readers that the first was too early for.
    session.profile.halt();
    const isHeard = await waitUntil(
      this.clock,
      () => isOver() || senses.poseAtS >= openedS,
      FIRST_POSE_LIMIT_S,
    );
    refuseIfOver();
    if (!isHeard) {
      const message = `${publicAddress(settings.url)} answers, but no robot does. Likely causes: ${LIKELY_CAUSES[settings.profile]}.`;
      throw new RefusalError('no-robot', message);
    }
    session.profile.halt();
    await session.profile.greet();
    refuseIfOver();
  }

  private lose(session: Session, why: string): void {
    if (this.session !== session) return;
    void this.end(session);
    if (this.state !== 'connected') return;
    this.state = 'reconnecting';
    this.onLost(why);
    void this.reconnect();
  }

  private async end(session: Session): Promise<void> {
    if (this.session === session) this.session = null;
    session.profile.halt();
    await session.client.close();
  }

  private async reconnect(): Promise<void> {
    while (this.state === 'reconnecting') {
      await this.open().catch(() => undefined);
      await waitUntil(this.clock, () => this.state !== 'reconnecting', RETRY_GAP_S);
    }
  }
}
