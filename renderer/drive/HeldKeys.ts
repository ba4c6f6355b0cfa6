import { STANDSTILL, type Velocity } from '#app/robot/robot.ts';

/** A careful walk. The link's caps apply on top. */
const FORWARD = { forwardMps: 0.4 };
const BACKWARD = { forwardMps: -0.3 };
const TURN_LEFT = { yawRateRadps: 0.6 };
const TURN_RIGHT = { yawRateRadps: -0.6 };

/** By the key's place, so that the cluster stays together under any layout. */
const MOVES: Record<string, Partial<Velocity> | undefined> = {
  KeyW: FORWARD,
  ArrowUp: FORWARD,
  KeyS: BACKWARD,
  ArrowDown: BACKWARD,
  KeyA: TURN_LEFT,
  ArrowLeft: TURN_LEFT,
  KeyD: TURN_RIGHT,
  ArrowRight: TURN_RIGHT,
  KeyQ: { leftMps: 0.25 },
  KeyE: { leftMps: -0.25 },
};

interface KeyPress {
  code: string;
  repeat: boolean;
  ctrlKey: boolean;
  metaKey: boolean;
  altKey: boolean;
}

/** The keys that move the robot for as long as they are held. */
export class HeldKeys {
  private readonly held = new Set<string>();

  /** Opposite keys cancel out, and two keys for the same move are no faster than one. */
  get velocity(): Velocity {
    const moves = [...new Set([...this.held].map((code) => MOVES[code]))];
    const along = (axis: keyof Velocity): number => {
      const speeds = moves.flatMap((move) => move?.[axis] ?? []);
      return speeds.length === 1 ? speeds[0] : STANDSTILL[axis];
    };
    return {
      forwardMps: along('forwardMps'),
      leftMps: along('leftMps'),
      yawRateRadps: along('yawRateRadps'),
    };
  }

  /** Whether the key is one of these. Only a fresh press counts, so a key that was released for the operator stays so. */
  press({ code, repeat, ctrlKey, metaKey, altKey }: KeyPress): boolean {
    // A shortcut may swallow the release of any key that is down.
    if (ctrlKey || metaKey || altKey) {
      this.releaseAll();
      return false;
    }
    if (MOVES[code] && !repeat) this.held.add(code);
    return MOVES[code] !== undefined;
  }

  release(code: string): void {
    this.held.delete(code);
  }

  releaseAll(): void {
    this.held.clear();
  }
}
