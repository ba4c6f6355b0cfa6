import { cellAt, type GridShape } from '#app/terrain/heightGrid.ts';
import { achievedSpeedMps, walkingEnergyJ, type EnergyModel, type SurfaceEnergy } from '../packs/energy.ts';
import { MOVE_SIZE, type MovePredictor } from '../packs/moves.ts';

/** A network's moves are for firm ground. To each, this adds what the energy model says that its surface takes. */
export function slowedMoves(
  predict: MovePredictor,
  model: EnergyModel,
  grid: GridShape,
  underfootAt: (cell: number) => SurfaceEnergy,
): MovePredictor {
  return async (moves) => {
    const costs = await predict(moves);
    for (let move = 0, at = 0; at < moves.length; move++, at += MOVE_SIZE) {
      const cell = cellAt(grid, (moves[at] + moves[at + 3]) / 2, (moves[at + 1] + moves[at + 4]) / 2);
      const underfoot = underfootAt(cell);
      const runM = Math.hypot(moves[at + 3] - moves[at], moves[at + 4] - moves[at + 1]);
      if (underfoot === model.surfaces.firm || runM === 0) continue;
      const firmS = costs.timeS[move];
      const timeS = runM / achievedSpeedMps(underfoot, runM / firmS);
      costs.timeS[move] = timeS;
      costs.energyJ[move] +=
        walkingEnergyJ(model, runM, 0, timeS, underfoot) - walkingEnergyJ(model, runM, 0, firmS);
    }
    return costs;
  };
}
