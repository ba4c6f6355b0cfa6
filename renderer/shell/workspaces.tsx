import type { ReactNode } from 'react';
import { PlanCharts } from '../charts/PlanCharts.tsx';
import { Totals } from '../charts/Totals.tsx';
import { PlanInspector, RunInspector } from '../inspector/InspectorSection.tsx';
import { PlanRefusal } from '../map/hud/PlanRefusal.tsx';
import { PackSection } from '../mission/PackSection.tsx';
import { TerrainSection } from '../mission/TerrainSection.tsx';
import { WaypointSection } from '../mission/WaypointSection.tsx';
import { ZoneSection } from '../mission/ZoneSection.tsx';
import { RobotSection } from '../playback/RobotSection.tsx';
import { Timeline } from '../playback/Timeline.tsx';
import { ControllerSection } from '../rehearsal/ControllerSection.tsx';
import { FailureMarkers } from '../rehearsal/Failures.tsx';
import { ManyRunsSection, OneRunSection } from '../rehearsal/RehearseSections.tsx';
import { RunTotals } from '../rehearsal/RunTotals.tsx';
import { StaleNotice } from '../rehearsal/StaleNotice.tsx';
import type { Mode } from '../state/mode.ts';
import { TuningSection } from '../tuning/TuningSection.tsx';

/** What a mode puts around and on the map. The map itself stays, with its camera and its layers. */
interface Workspace {
  name: string;
  left: ReactNode;
  right: ReactNode;
  below: ReactNode;
  markers?: ReactNode;
  notices?: ReactNode;
}

export const WORKSPACES: Record<Mode, Workspace> = {
  plan: {
    name: 'Plan',
    left: (
      <>
        <TerrainSection />
        <WaypointSection />
        <ZoneSection />
        <PackSection />
      </>
    ),
    right: (
      <>
        <TuningSection />
        <PlanInspector />
      </>
    ),
    below: (
      <>
        <Totals />
        <PlanCharts />
      </>
    ),
  },
  rehearse: {
    name: 'Rehearse',
    left: (
      <>
        <ControllerSection />
        <OneRunSection />
        <ManyRunsSection />
      </>
    ),
    right: (
      <>
        <RobotSection />
        <RunInspector />
      </>
    ),
    below: (
      <>
        <RunTotals />
        <Timeline />
      </>
    ),
    markers: <FailureMarkers />,
    notices: (
      <>
        <PlanRefusal />
        <StaleNotice />
      </>
    ),
  },
};
