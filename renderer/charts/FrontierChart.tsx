import { Loader } from '@mantine/core';
import { scaleLinear } from 'd3-scale';
import { line, symbol, symbolDiamond2 } from 'd3-shape';
import { useState, type KeyboardEvent, type MouseEvent, type ReactElement } from 'react';
import { significant } from '#app/format.ts';
import { clamp, indexOfLeast } from '#app/geometry/scalars.ts';
import type { FrontierRun } from '#app/mission/run.ts';
import { nearestIndex } from '#app/planner/frontier.ts';
import type { Frontier, FrontierPoint, RouteTotals } from '#app/planner/plan.ts';
import { toWattHours } from '#app/robot/battery.ts';
import { GravityNote } from '../packs/gravity.tsx';
import { useDocument } from '../state/document.ts';
import { tune } from '../state/edits.ts';
import { useResults } from '../state/results.ts';
import { Section } from '../widgets/Section.tsx';
import { Axis, Chart, paddedExtent, type Size } from './Chart.tsx';
import { useFrontierRehearsal } from './frontierRehearsal.ts';
import { PointFigures, RehearseFrontierButton } from './RehearsedPoints.tsx';

const MARGIN = { left: 62, right: 20, top: 4, bottom: 18 };
/** Below these spans, a frontier is drawn as the near-point that it is. */
const LEAST_SPAN = { base: 0.02, energyWh: 0.002 };
const CROWDED_COUNT = 40;
const KEY_STEPS: Record<string, number | undefined> = { ArrowLeft: -1, ArrowRight: 1 };
const DIAMOND = symbol(symbolDiamond2, 45)() ?? '';
const BASE_UNITS = { time: 's', length: 'm' };

function baseOf({ base }: Frontier, point: RouteTotals): number {
  return base === 'time' ? point.timeS : point.lengthM;
}

function describePoint(frontier: Frontier, point: FrontierPoint): string {
  const base = `${baseOf(frontier, point).toFixed(2)} ${BASE_UNITS[frontier.base]}`;
  return `λ ${significant(point.lambda, 3)} · ${base} · ${toWattHours(point.energyJ).toFixed(3)} Wh`;
}

interface PlotProps extends Size {
  frontier: Frontier;
  runs: FrontierRun[];
  hovered: FrontierPoint | undefined;
  onHover: (point?: FrontierPoint) => void;
}

function Plot({ frontier, runs, width, height, hovered, onHover }: PlotProps): ReactElement {
  const lambda = useDocument(({ mission }) => mission.tuning.lambda);
  const { points } = frontier;
  const whOf = (point: RouteTotals): number => toWattHours(point.energyJ);
  // A run that fell short has no place among those that got there.
  const shown = [...points, ...runs.filter(({ outcome }) => outcome === 'arrived')];
  const bases = shown.map((point) => baseOf(frontier, point));
  const x = scaleLinear(paddedExtent(bases, LEAST_SPAN.base), [MARGIN.left, width - MARGIN.right]);
  const y = scaleLinear(paddedExtent(shown.map(whOf), LEAST_SPAN.energyWh), [
    height - MARGIN.bottom,
    MARGIN.top,
  ]);
  const placeOf = (point: RouteTotals): [number, number] => [x(baseOf(frontier, point)), y(whOf(point))];
  const places = points.map(placeOf);
  const current = nearestIndex(frontier, lambda);

  function pointAt({ currentTarget, clientX, clientY }: MouseEvent): FrontierPoint {
    const { left, top } = currentTarget.getBoundingClientRect();
    return points[indexOfLeast(places, ([px, py]) => Math.hypot(left + px - clientX, top + py - clientY))];
  }

  function step({ key }: KeyboardEvent): void {
    const by = KEY_STEPS[key];
    if (by) tune({ lambda: points[clamp(current + by, 0, points.length - 1)].lambda });
  }

  return (
    <svg
      className="frontier"
      role="slider"
      tabIndex={0}
      aria-label="Frontier point"
      aria-valuemin={1}
      aria-valuemax={points.length}
      aria-valuenow={current + 1}
      aria-valuetext={describePoint(frontier, points[current])}
      onPointerMove={(event) => onHover(pointAt(event))}
      onPointerLeave={() => onHover()}
      onClick={(event) => tune({ lambda: pointAt(event).lambda })}
      onKeyDown={step}
    >
      <Axis side="left" scale={y} across={x} unit="Wh" />
      <Axis side="bottom" scale={x} across={y} unit={BASE_UNITS[frontier.base]} />
      <path d={line()(places) ?? ''} />
      {places.map(([cx, cy], index) => (
        <circle
          key={index}
          cx={cx}
          cy={cy}
          r={points[index] === hovered ? 4.5 : points.length > CROWDED_COUNT ? 1.5 : 2.5}
        />
      ))}
      {points.map((point, index) => {
        const run = runs.find((each) => each.lambda === point.lambda);
        if (!run) return null;
        const [cx, cy] = places[index];
        return run.outcome === 'arrived' ? (
          <g key={index} className="rehearsed" data-shown={point === (hovered ?? points[current])}>
            <path className="tie" d={line()([places[index], placeOf(run)]) ?? ''} />
            <path d={DIAMOND} transform={`translate(${placeOf(run).join(' ')})`} />
          </g>
        ) : (
          <path key={index} className="fell-short" d={`M${cx - 4} ${cy - 4}l8 8m0 -8l-8 8`} />
        );
      })}
      <circle className="current" cx={places[current][0]} cy={places[current][1]} r={5.5} />
    </svg>
  );
}

/** Energy against the base cost, over the best field path for every λ. */
export function FrontierChart(): ReactElement {
  const result = useResults(({ frontier }) => frontier);
  const hasPlan = useResults(({ plan }) => plan?.value !== undefined);
  const isUnresolved = useResults(({ plan }) => (plan?.value?.unresolvedM ?? 0) > 0);
  const [hovered, setHovered] = useState<FrontierPoint>();
  const lambda = useDocument(({ mission }) => mission.tuning.lambda);
  const rehearsal = useFrontierRehearsal();
  const frontier = result?.value?.points.length ? result.value : undefined;
  const isSearching = hasPlan && (!result || result.isStale || result.isPartial === true);
  const progress = rehearsal?.underWay && `rehearsed ${rehearsal.runs.length} of ${rehearsal.lambdas.length}`;
  const summary =
    frontier?.points.length === 1 && !isSearching
      ? 'one path is best at every λ'
      : frontier && `${frontier.points.length} grid paths · click to set λ`;
  const shown = hovered ?? frontier?.points[nearestIndex(frontier, lambda)];
  return (
    <Section
      title="Frontier"
      aside={
        <span
          className="caption"
          aria-busy={isSearching}
          title={
            frontier &&
            `Paths from cell to cell at the ${frontier.admission} level${isUnresolved ? ', on unresolved ground' : ''}; the route’s straight legs differ a little. The ring marks the path nearest to the mission’s λ.`
          }
        >
          {frontier && hovered ? describePoint(frontier, hovered) : (progress ?? summary)}
          {(isSearching || progress) && (
            <Loader size={11} aria-label={progress ? 'Rehearsing' : 'Searching'} />
          )}
          {frontier && (
            <RehearseFrontierButton frontier={isSearching ? undefined : frontier} rehearsal={rehearsal} />
          )}
        </span>
      }
    >
      {frontier ? (
        <Chart
          isStale={result?.isStale ?? false}
          draw={(size) => (
            <Plot
              {...size}
              frontier={frontier}
              runs={rehearsal?.runs ?? []}
              hovered={hovered}
              onHover={setHovered}
            />
          )}
        />
      ) : (
        <p className="chart-empty">{result?.refusal?.message ?? 'What each saving of energy costs'}</p>
      )}
      {frontier && <GravityNote isBrief />}
      {rehearsal && shown && (
        <PointFigures point={shown} run={rehearsal.runs.find((run) => run.lambda === shown.lambda)} />
      )}
    </Section>
  );
}
