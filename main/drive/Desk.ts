import type { DriveCalls, DriveEvents } from '#app/drive/calls.ts';
import type { LiveRoute } from '#app/drive/preflight.ts';
import type { DriveStatus } from '#app/drive/status.ts';
import { receivingColumns } from '#app/host/columns.ts';
import { connectCalls, type Channel } from '#app/host/link.ts';
import { connectAsOperator, type OperatorCalls } from '#app/link/calls.ts';
import type { Telemetry } from '#app/link/telemetry.ts';
import type { PlannerCalls } from '#app/planner/calls.ts';

/** The operator's side without a window: it keeps the link's heartbeat, and the newest of what it is told. */
export class Desk {
  readonly link: OperatorCalls;
  readonly planner: DriveCalls & PlannerCalls;
  telemetry: Telemetry | undefined;
  status: DriveStatus | undefined;
  route: LiveRoute | null = null;
  private readonly waits = new Set<() => void>();

  constructor(linkChannel: Channel, plannerChannel: Channel, watcher: Partial<DriveEvents> = {}) {
    const ignore = (): void => undefined;
    this.link = connectAsOperator(linkChannel, {
      status: ignore,
      telemetry: (telemetry) => {
        this.telemetry = telemetry;
        void this.link.heartbeat();
        this.waits.forEach((check) => check());
      },
    });
    const events: DriveEvents = {
      driveFrame: ignore,
      driveDecision: ignore,
      driveSighting: ignore,
      driveEvent: ignore,
      ...watcher,
      driveRoute: (route) => {
        this.route = route;
        watcher.driveRoute?.(route);
      },
      driveStatus: (status) => {
        this.status = status;
        watcher.driveStatus?.(status);
        this.waits.forEach((check) => check());
      },
    };
    this.planner = connectCalls<DriveCalls & PlannerCalls>(
      { ...events, progress: ignore },
      receivingColumns(plannerChannel),
    );
  }

  /** Resolves once the condition holds, or `limitS` has passed on the link's clock. */
  until(condition: () => boolean, limitS = Infinity): Promise<void> {
    const endS = (this.telemetry?.timeS ?? Infinity) + limitS;
    return new Promise((resolve) => {
      const check = (): void => {
        if (!condition() && (this.telemetry?.timeS ?? 0) < endS) return;
        this.waits.delete(check);
        resolve();
      };
      this.waits.add(check);
      check();
    });
  }
}
