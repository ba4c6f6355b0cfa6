import type { ReactElement } from 'react';
import { fixed, formatShare } from '#app/format.ts';
import type { MoveCard } from '#app/planner/packCard.ts';

/** The motion-cost network's learning curve, whose last row is the network itself. */
export function MoveScores({ moves }: { moves: MoveCard | undefined }): ReactElement {
  if (!moves) {
    return (
      <p className="note">
        It has no motion-cost network. The roadmap navigator prices its moves by rules, from this pack’s map
        of risk and pace.
      </p>
    );
  }
  const { curve, score, tries, riskFloor } = moves;
  return (
    <>
      <h3>Motion costs, on maps that it never saw</h3>
      <table className="comparison scores">
        <thead>
          <tr>
            <td />
            {['Error of energy', 'Error of time', 'Brier ratio of risk'].map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {curve.map((point) => (
            <tr key={point.moves}>
              <th scope="row">From {point.moves.toLocaleString('en')} moves</th>
              <td>{formatShare(point.energyRelativeMae)}</td>
              <td>{formatShare(point.timeRelativeMae)}</td>
              <td>{point.riskBrierOverConstant?.toFixed(2) ?? '–'}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p className="note">
        The last row is the pack’s own network. Moves were tried {tries.toLocaleString('en')} times in all,
        and {formatShare(score.risk.eventShare)} of the held-out tries failed. A risk under{' '}
        {fixed(100 * riskFloor, 2)} % is noise, and counts as none.
      </p>
    </>
  );
}
