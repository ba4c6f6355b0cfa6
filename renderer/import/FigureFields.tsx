import { Button } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import { significant } from '#app/format.ts';
import type { DemFile } from '#app/mission/mission.ts';
import { ASSUMPTIONS, FOOT_M, type DemPreview } from '#app/planner/demPreview.ts';
import { RefusalError, type DemOption } from '#app/refusal.ts';
import { parseTypedNumber } from '../text/parseTyped.ts';
import { TypedField } from '../widgets/TypedField.tsx';

type Figures = Pick<DemFile, 'cellSizeM' | 'zScale' | 'zOffsetM'>;

export interface FiguresProps {
  file: DemFile;
  preview: DemPreview;
  change: (figures: Figures) => void;
}

const UNITS = [
  ['Metres', 1],
  ['Feet', FOOT_M],
] as const;
const CLEARED: Record<DemOption, Figures> = {
  cellSizeM: { cellSizeM: undefined },
  zScale: { zScale: undefined, zOffsetM: undefined },
};

export function isMissing(file: DemFile, { own }: DemPreview, option: DemOption): boolean {
  return own[option].question !== undefined && file[option] === undefined;
}

interface LengthProps {
  label: string;
  valueM: number | undefined;
  mayBeAny?: boolean;
  onCommit: (valueM: number) => void;
}

function Length({ label, valueM, mayBeAny = false, onCommit }: LengthProps): ReactElement {
  function commit(typed: string): void {
    const typedM = parseTypedNumber(typed, 'm');
    if (typedM <= 0 && !mayBeAny) throw new RefusalError('invalid-input', 'Type a value above 0 m.');
    onCommit(typedM);
  }
  return (
    <div className="figure-row">
      {label}
      <TypedField
        label={label}
        unit="m"
        text={valueM === undefined ? '' : significant(valueM, 6)}
        onCommit={commit}
      />
    </div>
  );
}

/** One figure: where it comes from, the units that it may be in, and the fields that set it. */
function Figure(
  props: FiguresProps & { option: DemOption; title: string; children: ReactNode },
): ReactElement {
  const { file, preview, change, option, title, children } = props;
  const { question, isAssumed, inMetres } = preview.own[option];
  const isGiven = file[option] !== undefined;
  const isOpen = !isGiven && (isAssumed || question !== undefined);
  const origin = isGiven ? 'As you gave it' : question ? 'Needed' : isAssumed ? 'Assumed' : 'From the file';
  const reason = question
    ? `The file ${question}.`
    : `The file names no unit. By custom, ${ASSUMPTIONS[option]}.`;
  return (
    <div className="figure" role="group" aria-label={title}>
      <h3>
        {title} <span className={isOpen ? 'tag warning' : 'tag'}>{origin}</span>
      </h3>
      {(question !== undefined || isAssumed) && <p className="note">{reason}</p>}
      {children}
      <div className="figure-units">
        {inMetres &&
          UNITS.map(([name, unitM]) => (
            <Button
              key={name}
              variant={file[option] === inMetres.value * unitM ? 'filled' : 'default'}
              aria-pressed={file[option] === inMetres.value * unitM}
              onClick={() =>
                change({
                  [option]: inMetres.value * unitM,
                  ...(inMetres.zOffsetM && { zOffsetM: inMetres.zOffsetM * unitM }),
                })
              }
            >
              {name}
            </Button>
          ))}
        {Object.keys(CLEARED[option]).some((name) => file[name as keyof Figures] !== undefined) && (
          <Button variant="default" onClick={() => change(CLEARED[option])}>
            Reset
          </Button>
        )}
      </div>
    </div>
  );
}

/** People know a height map by its whole width and height more often than by one cell, so either may be typed. */
export function FigureFields(props: FiguresProps): ReactElement {
  const { file, preview, change } = props;
  const { cellSizeM, zScale, zOffsetM, extentM, elevationM } = preview;
  const rangeM = elevationM.max - elevationM.min;
  const sized = (valueM: number): number | undefined =>
    isMissing(file, preview, 'cellSizeM') ? undefined : valueM;
  const scaled = (valueM: number): number | undefined =>
    isMissing(file, preview, 'zScale') ? undefined : valueM;
  return (
    <div className="figures">
      <Figure {...props} option="cellSizeM" title="Positions">
        <Length
          label="Cell size"
          valueM={sized(cellSizeM)}
          onCommit={(sideM) => change({ cellSizeM: sideM })}
        />
        <Length
          label="Width of the map"
          valueM={sized(extentM.east)}
          onCommit={(eastM) => change({ cellSizeM: (cellSizeM * eastM) / extentM.east })}
        />
      </Figure>
      <Figure {...props} option="zScale" title="Heights">
        <Length
          label="Height of one unit"
          valueM={scaled(zScale)}
          onCommit={(unitM) => change({ zScale: unitM })}
        />
        {rangeM > 0 && (
          <Length
            label="Lowest to highest"
            valueM={scaled(rangeM)}
            onCommit={(spanM) => change({ zScale: (Math.abs(zScale) * spanM) / rangeM })}
          />
        )}
        <Length
          label="Elevation of a stored 0"
          mayBeAny
          valueM={zOffsetM}
          onCommit={(zeroM) => change({ zOffsetM: zeroM })}
        />
      </Figure>
    </div>
  );
}
