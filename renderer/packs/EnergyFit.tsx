import { scaleLinear } from 'd3-scale';
import { symbol, symbolCircle, symbolDiamond, symbolSquare, symbolTriangle, type SymbolType } from 'd3-shape';
import type { ReactElement } from 'react';
import { fixed } from '#app/format.ts';
import { describeCoverage, ENERGY_WINDOW_S, type EnergyCard } from '#app/planner/energyCard.ts';
import { SURFACE_CLASSES, type SurfaceClass } from '#app/terrain/surfaces.ts';
import { Axis, paddedExtent } from '../charts/Chart.tsx';
import { Facts } from '../widgets/Facts.tsx';

const SIZE = { width: 250, height: 190 };
const MARGIN = { left: 44, right: 16, top: 8, bottom: 20 };
const LEAST_SPAN_W = 40;
const SYMBOLS: Record<SurfaceClass, SymbolType> = {
  firm: symbolCircle,
  gravel: symbolSquare,
  sand: symbolTriangle,
  vegetation: symbolDiamond,
};

function Mark({ surface, x, y }: { surface: SurfaceClass; x: number; y: number }): ReactElement {
  return (
    <path
      data-surface={surface}
      d={symbol(SYMBOLS[surface], 22)() ?? ''}
      transform={`translate(${x} ${y})`}
    />
  );
}

function Plot({ points }: Pick<EnergyCard, 'points'>): ReactElement {
  const powersW = points.flatMap(({ predictedW, measuredW }) => [predictedW, measuredW]);
  const [leastW, mostW] = paddedExtent(powersW, LEAST_SPAN_W);
  const x = scaleLinear([leastW, mostW], [MARGIN.left, SIZE.width - MARGIN.right]);
  const y = scaleLinear([leastW, mostW], [SIZE.height - MARGIN.bottom, MARGIN.top]);
  return (
    <figure className="calibration">
      <figcaption>
        Power <span className="dim">measured against predicted</span>
      </figcaption>
      <svg {...SIZE} role="img" aria-label="Measured against predicted power">
        <Axis side="left" scale={y} across={x} unit="W" />
        <Axis side="bottom" scale={x} across={y} unit="W" />
        <line className="diagonal" x1={x(leastW)} y1={y(leastW)} x2={x(mostW)} y2={y(mostW)} />
        {points.map(({ surface, predictedW, measuredW }, index) => (
          <Mark key={index} surface={surface} x={x(predictedW)} y={y(measuredW)} />
        ))}
      </svg>
    </figure>
  );
}

/** How well a pack's energy model fits what it was calibrated on, and what that covers. */
export function EnergyFit({ energy }: { energy: EnergyCard }): ReactElement {
  const { source, points, relativeMae, earlierRelativeMae, coverage } = energy;
  const { slopes, speeds } = describeCoverage(coverage);
  const percent = (share: number): string => `${fixed(100 * share, 1)} %`;
  return (
    <>
      <h3>Energy, calibrated {source === 'robot' ? 'on a robot' : 'in simulation'}</h3>
      <div className="energy-fit">
        {points.length > 0 && <Plot points={points} />}
        <Facts
          facts={[
            ['Error', `${percent(relativeMae)}; before, ${percent(earlierRelativeMae)}`],
            ['Slopes', slopes],
            ['Speeds', speeds],
            ...SURFACE_CLASSES.map((surface): [string, ReactElement] => [
              surface,
              <>
                <svg width={12} height={10} aria-hidden>
                  <Mark surface={surface} x={5} y={6} />
                </svg>
                {coverage.windows[surface] > 0
                  ? `${coverage.windows[surface] * ENERGY_WINDOW_S} s`
                  : 'not walked'}
              </>,
            ]),
          ]}
        />
      </div>
      <p className="note">
        Each mark is {ENERGY_WINDOW_S} s of walking that the fit did not see. Other surfaces and steeper
        slopes keep the figures that they had.
      </p>
    </>
  );
}
