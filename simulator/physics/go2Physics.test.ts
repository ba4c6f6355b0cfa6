import { expect, onTestFinished, test } from 'vitest';
import { createRandom } from '#app/random.ts';
import { GO2 } from '#app/robot/go2.ts';
import { GO2_BODY } from '#app/robot/go2Body.ts';
import { cellAt, cellCentre, createHeightGrid } from '#app/terrain/heightGrid.ts';
import { loadEngine } from './engine.ts';
import { LAYOUT } from './go2Model.ts';
import { Go2Physics } from './go2Physics.ts';
import { groundOf } from './ground.ts';
import { TrunkMotion } from './trunkMotion.ts';

const engine = await loadEngine();
const all = (value) => Array(12).fill(value);
const SERVOS = { stiffnessNmPerRad: all(60), dampingNmsPerRad: all(2), torqueLimitNm: all(23), stepS: 0.005 };
const REST_RAD = Array(4).fill([0, 0.8, -1.6]).flat();
const EARTH = { friction: 0.8, gravityMps2: 9.81, payloadKg: 0 };
const LEVEL = { heightM: () => 0, sampleAtM: 0 };
const ORIGIN = { xM: 0, yM: 0, yawRad: 0 };

function placed(ground, pose, conditions = {}) {
  const physics = new Go2Physics(engine, SERVOS);
  onTestFinished(() => physics.dispose());
  physics.place(ground, pose, REST_RAD, { ...EARTH, ...conditions });
  return physics;
}

/** The ground as MuJoCo itself has it, in the map frame. */
function rayHeightM({ model, data, window }, xM, yM) {
  const normal = new engine.DoubleBuffer(3);
  const from = [xM - window.xM, yM - window.yM, 5];
  const rangeM = engine.mj_rayHfield(model, data, LAYOUT.groundGeom, from, [0, 0, -1], normal);
  normal.delete();
  return window.zM + 5 - rangeM;
}

test('the robot has the published mass', () => {
  expect(engine.mj_getTotalmass(placed(LEVEL, ORIGIN).model)).toBeCloseTo(GO2.massKg, 4);
});

test('the feet carry its weight and its payload, in the gravity that is set', () => {
  const physics = placed(LEVEL, ORIGIN, { gravityMps2: 3.71, payloadKg: 4 });
  physics.step(600);
  const weightN = LAYOUT.footSensors.reduce((total, foot) => total - physics.views.sensors[foot + 3], 0);
  expect(weightN).toBeCloseTo((GO2.massKg + 4) * 3.71, 0);
  expect(physics.nonFootShare).toBe(0);
});

test.each([0.05, 0.1, 0.25])('the ground equals an asymmetric DEM of %f m cells', (cellM) => {
  const random = createRandom(1);
  const shape = { width: Math.round(30 / cellM), height: Math.round(12 / cellM), cellM };
  const grid = createHeightGrid(shape, (x, y) => 40 + 0.3 * x - 0.1 * y + random.uniform(0, 0.1));
  const physics = placed(groundOf(grid), { xM: 21.37, yM: 4.12, yawRad: 1 });
  for (let probe = 0; probe < 40; probe++) {
    const [xM, yM] = [21.37 + random.uniform(-1.5, 1.5), 4.12 + random.uniform(-1.5, 1.5)];
    const cell = cellAt(grid, xM, yM);
    const centre = cellCentre(grid, cell);
    expect(rayHeightM(physics, centre.xM + 1e-7, centre.yM + 2e-7)).toBeCloseTo(grid.heightsM[cell], 4);

    const { window } = physics;
    const scannedM = window.zM + window.heightM(xM - window.xM, yM - window.yM);
    expect(scannedM).toBeCloseTo(rayHeightM(physics, xM, yM), 4);
  }
});

test('it is placed at its pose, with every foot on the ground', () => {
  const ground = { heightM: (x, y) => 0.3 * x + 0.2 * y + 0.03 * Math.sin(5 * x * y), sampleAtM: 0 };
  const { views, window } = placed(ground, { xM: 1, yM: 1, yawRad: 2 });
  const motion = new TrunkMotion();
  motion.update(views);
  expect(motion.yawRad).toBeCloseTo(2, 6);
  for (const geom of LAYOUT.footGeoms) {
    const [x, y, z] = views.geomsM.subarray(3 * geom);
    expect(z - window.heightM(x, y)).toBeCloseTo(GO2_BODY.footRadiusM, 2);
  }
});

test('a robot whose legs fold is seen to touch', () => {
  const physics = placed(LEVEL, ORIGIN);
  physics.views.targetsRad.set(Array(4).fill([0, 2.6, -2.7]).flat());
  physics.step(300);
  expect(physics.nonFootShare).toBeGreaterThan(0.5);
  expect(physics.trunkForceN).toBeGreaterThan(20);
});

test("it walks on after MuJoCo's heap has grown, and disposing gives the memory back", () => {
  const physics = placed(LEVEL, ORIGIN);
  const { trunk } = physics.views;
  const others = [];
  while (trunk.length > 0) others.push(new Go2Physics(engine, SERVOS));
  physics.step(100);
  expect(physics.views.trunk[2]).toBeCloseTo(0.31, 1);

  for (const other of others) other.dispose();
  const heapBytes = physics.views.trunk.buffer.byteLength;
  for (let robot = 0; robot < 100; robot++) new Go2Physics(engine, SERVOS).dispose();
  expect(physics.views.trunk.buffer.byteLength).toBe(heapBytes);
});
