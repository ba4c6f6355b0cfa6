import { Button, Modal } from '@mantine/core';
import type { ReactElement } from 'react';
import { fixed, formatSeconds, formatShare } from '#app/format.ts';
import {
  classAgreement,
  type Accuracy,
  type PackCard,
  type ProbabilityScore,
} from '#app/planner/packCard.ts';
import { RISK_CLASSES } from '#app/planner/risk.ts';
import { Facts, type Fact } from '../widgets/Facts.tsx';
import { CalibrationPlot } from './CalibrationPlot.tsx';
import { EnergyFit } from './EnergyFit.tsx';
import { GravityNote } from './gravity.tsx';
import { MoveScores } from './MoveScores.tsx';

export function limitFacts({ hardLimits, gravityMps2 }: PackCard): Fact[] {
  return [
    ['Hard limits', `${hardLimits.stepM} m step, ${hardLimits.slopeDeg}° slope`],
    ['Gravity', `${gravityMps2} m/s²`],
  ];
}

function originFacts({ controller, training, refit }: PackCard): (Fact | undefined)[] {
  const trial = training?.trial;
  return [
    controller && ['Controller', controller.name],
    training && ['Learned from', `${training.executions.toLocaleString('en')} legs`],
    training && ['Executor', training.executor === 'residual' ? 'residual policy' : 'reference tracker'],
    trial && [
      'Cost of a trial leg',
      `${formatSeconds(trial.reference.meanCostS)} reference, ${formatSeconds(trial.residual.meanCostS)} residual`,
    ],
    refit && ['Refitted', `from ${refit.from}, on ${refit.legs} legs`],
    refit && ['Its times', `× ${fixed(refit.adjustment.timeScale, 2)}`],
  ];
}

function ScoreRow({ name, score }: { name: string; score: ProbabilityScore }): ReactElement {
  return (
    <tr>
      <th scope="row">{name}</th>
      <td>{score.samples.toLocaleString('en')}</td>
      <td>{formatShare(score.eventShare)}</td>
      <td>{score.brierOverConstant?.toFixed(2) ?? '–'}</td>
      <td>{formatShare(score.ece)}</td>
    </tr>
  );
}

function HeldOut({ accuracy }: { accuracy: Accuracy }): ReactElement {
  const { legs, openLegs, priorClasses, routes } = accuracy;
  const byClass = priorClasses.map(
    (_, rank) => `${RISK_CLASSES[rank]} ${formatShare(classAgreement(priorClasses, [rank]))}`,
  );
  return (
    <>
      <h3>On maps that it never saw</h3>
      <div className="plots">
        <CalibrationPlot event="Failure" score={legs.failure} />
        <CalibrationPlot event="Contact" score={legs.contact} />
      </div>
      <table className="comparison scores">
        <thead>
          <tr>
            <td />
            {['Legs', 'Happened', 'Brier ratio', 'Calibration error'].map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <ScoreRow name="Failure" score={legs.failure} />
          <ScoreRow name="Failure, open ground" score={openLegs.failure} />
          <ScoreRow name="Contact" score={legs.contact} />
          <ScoreRow name="Contact, open ground" score={openLegs.contact} />
        </tbody>
      </table>
      <p className="note">
        A Brier ratio of 0 is perfect, and 1 is no better than knowing the average. Plans use only open
        ground, within the hard limits. The plots’ bars are 95 % intervals.
      </p>
      <Facts
        facts={[
          [
            'Error of a leg’s time',
            `${formatShare(legs.timeRelativeMae)}; on open ground ${formatShare(openLegs.timeRelativeMae)}`,
          ],
          ['Error of a route’s time', `${formatShare(routes.timeRelativeMae)}, on ${routes.samples} routes`],
          ['Map agrees with leg model', `on ${formatShare(classAgreement(priorClasses))} of edges`],
          ['By class', byClass.join(', ')],
        ]}
      />
    </>
  );
}

export function CardDialog({ card, close }: { card: PackCard; close: () => void }): ReactElement {
  return (
    <Modal opened title={`Pack: ${card.name}`} size={600} onClose={close}>
      <div className="pack-card">
        <p>{card.summary}</p>
        <GravityNote />
        <Facts facts={[...limitFacts(card), ...originFacts(card)]} />
        {card.training && <HeldOut accuracy={card.training.accuracy} />}
        {card.basis === 'measurement' && <MoveScores moves={card.moves} />}
        {card.energy && <EnergyFit energy={card.energy} />}
      </div>
      <div className="dialog-actions">
        <Button variant="default" onClick={close}>
          Close
        </Button>
      </div>
    </Modal>
  );
}
