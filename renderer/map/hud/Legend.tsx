import { useMemo, type ReactElement, type ReactNode } from 'react';
import {
  GROUND_STYLES,
  groundLook,
  RUN_COLOURS,
  UNRESOLVED_STYLE,
  type GroundStyle,
} from '#app/planner/groundStyles.ts';
import { GROUND_CLASSES, RISK_CLASSES, type GroundClass } from '#app/planner/risk.ts';
import { RangeLegend } from '../../battery/RangeKeys.tsx';
import { useShownPhoto } from '../../import/orthophoto.ts';
import { useDocument } from '../../state/document.ts';
import { useIsPlanMode, useMode } from '../../state/mode.ts';
import { useResults } from '../../state/results.ts';
import { useShownDecision } from '../../state/shownDecision.ts';
import { useView } from '../../state/view.ts';
import { SurfaceLegend } from '../../surfaces/SurfaceKeys.tsx';
import { rayRamp, slopeRamp, STEEPEST_SHOWN_DEG, timeRamp, timeScaleOf } from '../ramps.ts';
import { Entry, RampEntry } from './legendEntries.tsx';

/** The four risk classes always, and the kinds of closed ground that this map has. */
function RiskEntries({ classes }: { classes: Uint8Array }): ReactElement[] {
  const unresolved = useDocument(({ terrain }) => terrain.unresolved);
  const isAllUnresolved = useMemo(() => !unresolved.includes(0), [unresolved]);
  const shown = useMemo(
    () => GROUND_CLASSES.filter((_name, code) => code < RISK_CLASSES.length || classes.includes(code)),
    [classes],
  );
  const lookOf = (name: GroundClass): GroundStyle => groundLook(name, isAllUnresolved && name === 'low');
  return shown.map((name) => <Entry key={name} look={lookOf(name)} />);
}

export function Legend({ children }: { children: ReactNode }): ReactElement {
  const { layer, showsIsochrones, showsCandidates } = useView();
  const terrain = useDocument((document) => document.terrain);
  const classes = useResults(({ risk }) => risk?.value?.classes);
  const routeTime = useResults((results) => results.routeTime);
  const hasCandidates = Boolean(useShownDecision().decision?.candidates.length);
  const hasFan = useShownDecision().decision?.fan !== undefined;
  const hasPhoto = useShownPhoto() !== undefined;
  const isPlanMode = useIsPlanMode();
  const isDriveMode = useMode(({ mode }) => mode === 'drive');
  const hasUnresolved = useMemo(() => terrain.unresolved.includes(1), [terrain]);
  const hasHoles = useMemo(() => terrain.heightsM.includes(NaN), [terrain]);
  const timeS = routeTime?.value?.timeS;
  const timeScale = useMemo(() => (timeS?.some(Number.isFinite) ? timeScaleOf(timeS) : undefined), [timeS]);

  return (
    <ul className="legend" aria-label="Legend">
      {layer === 'relief' && <li>{hasPhoto ? 'Orthophoto' : 'Shaded relief, lit from the north-west'}</li>}
      {layer === 'slope' && (
        <RampEntry ramp={slopeRamp} from="Slope 0°" to={`${STEEPEST_SHOWN_DEG}° or more`} />
      )}
      {layer === 'risk' && classes && <RiskEntries classes={classes} />}
      {layer === 'risk' && hasUnresolved && isDriveMode && (
        <Entry look={{ ...GROUND_STYLES.low, name: 'Low risk, seen' }} />
      )}
      <SurfaceLegend />
      {layer === 'route-time' && timeScale && (
        <>
          <RampEntry ramp={timeRamp} from="Time to goal 0 s" to={`${timeScale.longestS} s`} />
          <Entry look={{ ...GROUND_STYLES['no-room'], name: 'No route at this level' }} />
        </>
      )}
      {layer === 'route-time' && !timeScale && (
        <li>{routeTime?.refusal?.message ?? 'Route time needs a goal that can be reached.'}</li>
      )}
      {layer === 'range' && <RangeLegend />}
      {layer !== 'risk' && hasHoles && <Entry look={GROUND_STYLES.unknown} />}
      {hasUnresolved && <Entry look={{ ...UNRESOLVED_STYLE, name: 'Unresolved: slope known, rocks not' }} />}
      {showsIsochrones && timeScale && (
        <li>
          <span className="isochrone-key" />
          Isochrones every {timeScale.isochroneStepS} s
        </li>
      )}
      {!isPlanMode && (
        <li>
          <span className="run-key" style={{ background: RUN_COLOURS.route }} /> Plan
          <span className="run-key" style={{ background: RUN_COLOURS.track }} /> Track
        </li>
      )}
      {children}
      {showsCandidates && hasFan && (
        <RampEntry ramp={rayRamp} from="Rays: cheapest" to="costliest; grey is blocked" />
      )}
      {showsCandidates && hasCandidates && (
        <li>
          Candidates <span className="mark" data-mark="chosen" /> chosen
          <span className="mark" data-mark="eligible" /> eligible
          <span className="mark" data-mark="removed" /> removed
        </li>
      )}
    </ul>
  );
}
