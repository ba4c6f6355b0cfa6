import { scaleLinear } from 'd3-scale';
import { area } from 'd3-shape';
import type { MouseEvent, ReactElement } from 'react';
import { formatCharge, formatDuration, formatEnergy, formatMetres } from '#app/format.ts';
import { indexOfLeast } from '#app/geometry/scalars.ts';
import { percentAfter } from '#app/planner/endurance.ts';
import { groundLook, UNRESOLVED_STYLE } from '#app/planner/groundStyles.ts';
import type { Plan, RoutePoint } from '#app/planner/plan.ts';
import { ChargeKeys, ChargeLines } from '../battery/ChargeLines.tsx';
import { routeRuns } from '../map/routeRuns.ts';
import { useDocument } from '../state/document.ts';
import { selectDecision, useResults } from '../state/results.ts';
import { NO_HOVER, useHover } from '../state/view.ts';
import { Section } from '../widgets/Section.tsx';
import { Swatch } from '../widgets/Swatch.tsx';
import { Axis, Chart, outline, paddedExtent, type Scale, type Size } from './Chart.tsx';

const MARGIN = { left: 56, right: 48, top: 4, bottom: 18 };
const RISK_BAND_PX = 9;
/** Flat ground must look flat. */
const LEAST_HEIGHT_SPAN_M = 0.5;

function useHoveredPoint(route: RoutePoint[]): RoutePoint | undefined {
  return useHover(({ routeIndex }) => (routeIndex === null ? undefined : route.at(routeIndex)));
}

function Cursor({ route, x, y }: { route: RoutePoint[]; x: Scale; y: Scale }): ReactElement | null {
  const point = useHoveredPoint(route);
  if (!point) return null;
  const [bottom, top] = y.range();
  return <line className="cursor" x1={x(point.distanceM)} x2={x(point.distanceM)} y1={top} y2={bottom} />;
}

function RiskBand({ route, x }: { route: RoutePoint[]; x: Scale }): ReactElement {
  return (
    <div className="risk-band" style={{ bottom: MARGIN.bottom, height: RISK_BAND_PX }}>
      <span className="dim" style={{ width: MARGIN.left }}>
        risk
      </span>
      {routeRuns(route).map(({ riskClass, unresolved, points }, index) => {
        const left = x(points[0].distanceM);
        return (
          <div key={index} style={{ left, width: x(points[points.length - 1].distanceM) - left }}>
            <Swatch look={groundLook(riskClass, unresolved)} />
            {unresolved && riskClass !== 'low' && <Swatch look={UNRESOLVED_STYLE} />}
          </div>
        );
      })}
    </div>
  );
}

function Plot({ plan, width, height }: Size & { plan: Plan }): ReactElement {
  const datumM = useDocument(({ terrain }) => terrain.frame.datumM);
  const { route } = plan;
  const floor = height - MARGIN.bottom - RISK_BAND_PX;
  const x = scaleLinear([0, plan.lengthM], [MARGIN.left, width - MARGIN.right]);
  const elevations = route.map(({ zM }) => zM + datumM);
  const elevation = scaleLinear(paddedExtent(elevations, LEAST_HEIGHT_SPAN_M), [floor - 4, MARGIN.top]);
  const full = elevation.copy().range([height - MARGIN.bottom, MARGIN.top]);
  const xOf = ({ distanceM }: RoutePoint): number => x(distanceM);
  const ground = area<number>(
    (index) => xOf(route[index]),
    floor,
    (index) => elevation(elevations[index]),
  );
  const drawn = outline(elevations);

  function indexAt({ currentTarget, clientX }: MouseEvent): number {
    const pointerPx = clientX - currentTarget.getBoundingClientRect().left;
    return indexOfLeast(route, (point) => Math.abs(xOf(point) - pointerPx));
  }

  function hover(event: MouseEvent): void {
    const routeIndex = indexAt(event);
    useHover.setState({ routeIndex, ground: route[routeIndex] });
  }

  return (
    <>
      <RiskBand route={route} x={x} />
      <svg
        className="profile"
        role="img"
        aria-label="Height, risk and charge along the route"
        onPointerMove={hover}
        onPointerLeave={() => useHover.setState(NO_HOVER)}
        onClick={(event) => selectDecision(plan, route[indexAt(event)].decisionIndex)}
      >
        <Axis side="left" scale={elevation} across={x} unit="m" />
        <Axis side="bottom" scale={x} across={full} unit="m" />
        <path className="ground-fill" d={ground(drawn) ?? ''} />
        <path className="ground-line" d={ground.lineY1()(drawn) ?? ''} />
        <ChargeLines x={x} floor={floor} top={MARGIN.top} />
        <Cursor route={route} x={x} y={full} />
      </svg>
    </>
  );
}

function Caption({ route }: { route: RoutePoint[] }): ReactElement {
  const point = useHoveredPoint(route);
  const battery = useDocument(({ mission }) => mission.battery);
  if (!point) {
    return (
      <span className="caption">
        <span className="line-key" /> elevation <ChargeKeys />
      </span>
    );
  }
  const figures = [
    formatMetres(point.distanceM),
    formatDuration(point.timeS),
    formatEnergy(point.energyJ),
    formatCharge(percentAfter(battery, point.energyJ)),
  ];
  return (
    <span className="caption">
      {[...figures, groundLook(point.riskClass, point.unresolved).name].join(' · ')}
    </span>
  );
}

export function ProfileChart(): ReactElement {
  const result = useResults(({ plan }) => plan);
  const plan = result?.value?.route.length ? result.value : undefined;
  return (
    <Section title="Profile" aside={plan && <Caption route={plan.route} />}>
      {plan ? (
        <Chart isStale={result?.isStale ?? false} draw={(size) => <Plot {...size} plan={plan} />} />
      ) : (
        <p className="chart-empty">Height, risk and charge along the route</p>
      )}
    </Section>
  );
}
