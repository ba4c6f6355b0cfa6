import type { ReactNode } from 'react';
import { BatterySection } from '../battery/BatterySection.tsx';
import { PlannedNoReturn } from '../battery/NoReturnMark.tsx';
import { PlanCharts } from '../charts/PlanCharts.tsx';
import { Totals } from '../charts/Totals.tsx';
import { ComparedRoutes } from '../compare/ComparedRoutes.tsx';
import { ComparisonSection } from '../compare/ComparisonSection.tsx';
import { ByHandSection } from '../drive/ByHandSection.tsx';
import { DriveLegend, DriveOverlay, LiveRobotRing } from '../drive/DriveOverlay.tsx';
import { DriveTotals } from '../drive/DriveTotals.tsx';
import { EventList } from '../drive/EventList.tsx';
import { HealthSection } from '../drive/HealthSection.tsx';
import { LinkSection } from '../drive/LinkSection.tsx';
import { MissionControls } from '../drive/MissionControls.tsx';
import { PlacementSection } from '../drive/PlacementSection.tsx';
import { PreflightSection } from '../drive/PreflightSection.tsx';
import { LiveInspector, PlanInspector, RunInspector } from '../inspector/InspectorSection.tsx';
import { PlanRefusal } from '../map/hud/PlanRefusal.tsx';
import type { MapExtras } from '../map/MapView.tsx';
import { NavigatorSection } from '../mission/NavigatorSection.tsx';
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
import { LogsSection } from '../review/LogsSection.tsx';
import { LogTotals, OpenedLogSection, ReplayedRobot } from '../review/ReviewSections.tsx';
import type { Mode } from '../state/mode.ts';
import { BrushMark } from '../surfaces/BrushMark.tsx';
import { SurfaceSection } from '../surfaces/SurfaceSection.tsx';
import { MoveCostSection } from '../roadmap/MoveCostSection.tsx';
import { TuningSection } from '../tuning/TuningSection.tsx';

/** What a mode puts around and on the map. The map itself stays, with its camera and its layers. */
interface Workspace extends MapExtras {
  left: ReactNode;
  right: ReactNode;
  below: ReactNode;
}

export const WORKSPACES: Record<Mode, Workspace> = {
  plan: {
    left: (
      <>
        <TerrainSection />
        <WaypointSection />
        <ZoneSection />
        <SurfaceSection />
        <PackSection />
        <BatterySection />
        <NavigatorSection />
      </>
    ),
    right: (
      <>
        <ComparisonSection />
        <TuningSection />
        <PlanInspector />
        <MoveCostSection />
      </>
    ),
    below: (
      <>
        <Totals />
        <PlanCharts />
      </>
    ),
    overlay: (
      <>
        <BrushMark />
        <ComparedRoutes />
        <PlannedNoReturn />
        <LiveRobotRing />
      </>
    ),
  },
  rehearse: {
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
  drive: {
    left: (
      <>
        <LinkSection />
        <PlacementSection />
        <PreflightSection />
        <BatterySection />
      </>
    ),
    right: (
      <>
        <HealthSection />
        <ByHandSection />
        <LiveInspector />
      </>
    ),
    below: (
      <>
        <DriveTotals />
        <MissionControls />
        <EventList />
      </>
    ),
    overlay: <DriveOverlay />,
    legend: <DriveLegend />,
  },
  review: {
    left: (
      <>
        <LogsSection />
        <OpenedLogSection />
      </>
    ),
    right: (
      <>
        <ReplayedRobot />
        <RunInspector />
      </>
    ),
    below: (
      <>
        <LogTotals />
        <Timeline />
      </>
    ),
  },
};
