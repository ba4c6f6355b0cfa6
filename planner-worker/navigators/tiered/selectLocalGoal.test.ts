import { describe, expect, test } from 'vitest';
import { DEFAULT_TUNING } from '#app/mission/mission.ts';
import { RISK_CLASSES, riskRank } from '#app/planner/risk.ts';
import { selectLocalGoal } from './selectLocalGoal.ts';

const classOf = (failure, contact) => RISK_CLASSES[riskRank(failure, contact, DEFAULT_TUNING)];
const left = (value) => (typeof value === 'number' ? { costS: value, highRiskM: 0 } : value);

/** A level that is not given connects as well as the one before it. */
function option({ failure = 0, contact = 0, timeS = 1, highRiskM = 0, isGoal = false, J = [10] } = {}) {
  const [low, withContact = low, high = withContact] = J.map(left);
  return {
    isGoal,
    leg: {
      failure,
      contact,
      riskClass: classOf(failure, contact),
      timeS,
      costS: timeS,
      energyJ: 0,
      highRiskM,
    },
    remaining: { low, contact: withContact, high },
  };
}

function select(options, { previous = undefined, goalDistanceM = 5, ...tuning } = {}) {
  const { outcomes, winner } = selectLocalGoal(options.map(option), {
    previous: left(previous),
    goalDistanceM,
    tuning: { ...DEFAULT_TUNING, lambda: 0, ...tuning },
  });
  return {
    verdicts: outcomes.map(({ verdict }) => verdict),
    scores: outcomes.map(({ score }) => score),
    winner,
  };
}

const ONLY_HIGH = (costS) => [Infinity, Infinity, costS];

describe('Algorithm 1', () => {
  test('line 1: nothing is eligible until a candidate is', () => {
    expect(select([]).winner).toBeUndefined();
  });

  test('line 2: every candidate is considered', () => {
    expect(select([{ J: [12] }, { J: [11] }, { J: [10] }]).verdicts).toEqual([
      'costlier',
      'costlier',
      'chosen',
    ]);
  });

  test('line 3: a time that is not finite or a failure probability over 0.40 is skipped', () => {
    const { verdicts } = select([
      { timeS: NaN },
      { timeS: Infinity },
      { failure: 0.41 },
      { failure: NaN },
      { failure: 0.4 },
    ]);
    expect(verdicts).toEqual(['prohibited', 'prohibited', 'prohibited', 'prohibited', 'chosen']);
  });

  test.each([
    [0.05, 0.2, 'low'],
    [0.05, 0.201, 'contact'],
    [0.051, 0, 'high'],
    [0.4, 1, 'high'],
    [0.401, 0, 'prohibited'],
  ])('line 4: Table 2 puts P_F %f and P_D %f in class %s', (failure, contact, expected) => {
    expect(classOf(failure, contact)).toBe(expected);
  });

  test('line 5: every admission level is considered', () => {
    const levels = [[10], [Infinity, 10], ONLY_HIGH(10)].map((J) => select([{ J }]).winner.score.admission);
    expect(levels).toEqual(['low', 'contact', 'high']);
  });

  test('line 6: the remaining time must be finite', () => {
    expect(select([{ J: [Infinity] }]).verdicts).toEqual(['no-route']);
  });

  test('line 6: only the goal may have nothing left', () => {
    expect(select([{ J: [1e-6] }, { J: [0], isGoal: true }]).verdicts).toEqual(['no-progress', 'chosen']);
  });

  test('line 6: progress is strict, level by level, and ignores the surcharge', () => {
    expect(select([{ J: [10] }], { previous: 10 }).verdicts).toEqual(['no-progress']);
    expect(select([{ J: [10, 9.9] }], { previous: 10 }).winner.score.admission).toBe('contact');
  });

  test('line 7: with no eligible combination there is no winner', () => {
    expect(select([{ failure: 0.9 }, { J: [20] }], { previous: 15 }).winner).toBeUndefined();
  });

  test('line 8: only an eligible candidate counts as a safer choice', () => {
    expect(select([{ J: [20] }, { failure: 0.2 }], { previous: 15 }).verdicts).toEqual([
      'no-progress',
      'chosen',
    ]);
  });

  test('line 9: low and contact candidates stay together, and remove a cheaper high one', () => {
    const { verdicts } = select([{ J: [50] }, { contact: 0.9, J: [40] }, { failure: 0.2, J: [1] }]);
    expect(verdicts).toEqual(['costlier', 'chosen', 'riskier-leg']);
  });

  test('line 10: high-risk candidates compete when there is no other', () => {
    expect(
      select([
        { failure: 0.1, J: [9] },
        { failure: 0.3, J: [8] },
      ]).verdicts,
    ).toEqual(['costlier', 'chosen']);
  });

  test('line 11: the route is judged after the leg, among those that are left', () => {
    expect(select([{ failure: 0.2 }, { J: ONLY_HIGH(30) }]).verdicts).toEqual(['riskier-leg', 'chosen']);
  });

  test('line 12: a low or contact route removes the high level, also from its own candidate', () => {
    const { verdicts, winner } = select([{ J: ONLY_HIGH(1) }, { J: [Infinity, 30, 2] }]);
    expect(verdicts).toEqual(['riskier-route', 'chosen']);
    expect(winner.score.admission).toBe('contact');
  });

  test('line 13: high routes compete when there is no other', () => {
    expect(select([{ J: ONLY_HIGH(9) }, { J: ONLY_HIGH(8) }]).verdicts).toEqual(['costlier', 'chosen']);
  });

  test('line 14: the surcharge is added once, for contact on the leg or on the route', () => {
    const { scores } = select([
      {},
      { contact: 0.5 },
      { J: [Infinity, 10] },
      { contact: 0.5, J: [Infinity, 10] },
    ]);
    expect(scores.map(({ costS }) => costS)).toEqual([11.5, 13.5, 13.5, 13.5]);
  });

  test('line 15: active candidates are scored, and no others', () => {
    const { scores } = select([{}, { failure: 0.2 }, { J: ONLY_HIGH(1) }, { J: [12] }]);
    expect(scores.map((score) => score?.costS)).toEqual([11.5, undefined, undefined, expect.closeTo(13.6)]);
  });

  test('line 16: each candidate takes its cheapest level, and adds the time of its leg', () => {
    const { scores } = select([
      { J: [10, 8.5], timeS: 3 },
      { J: [10, 7.5], timeS: 3 },
    ]);
    expect(scores).toMatchObject([
      { admission: 'low', costS: 13.5 },
      { admission: 'contact', costS: 12.875 },
    ]);
  });

  describe('line 17: the goal has priority', () => {
    const against = (goal, goalDistanceM, rival = {}) =>
      select(
        [
          { J: [1], ...rival },
          { isGoal: true, J: [0], timeS: 9, ...goal },
        ],
        { goalDistanceM },
      ).verdicts;

    test('from afar only at low risk', () => {
      expect(against({}, 2.01)).toEqual(['goal-priority', 'chosen']);
      expect(against({ contact: 0.5 }, 2.01)).toEqual(['chosen', 'costlier']);
    });

    test('from afar, once energy counts, only if it costs little more than the best', () => {
      const ruleAt = (timeS, lambda) =>
        select([{ J: [9] }, { isGoal: true, J: [0], timeS }], { lambda }).winner.rule;
      expect([ruleAt(10.5, 1), ruleAt(12, 1), ruleAt(12, 0)]).toEqual([
        'goal-priority',
        'lowest-cost',
        'goal-priority',
      ]);
    });

    test('within 2 m at any risk, if it is still active', () => {
      expect(against({ contact: 0.5 }, 2)).toEqual(['goal-priority', 'chosen']);
      expect(against({ failure: 0.4 }, 2, { failure: 0.1 })).toEqual(['goal-priority', 'chosen']);
      expect(against({ failure: 0.4 }, 2)).toEqual(['chosen', 'riskier-leg']);
    });
  });

  test('line 18: the lowest total wins, the goal included, and a tie goes to the earlier candidate', () => {
    expect(select([{}, { isGoal: true, J: [0], contact: 0.5 }]).winner).toMatchObject({
      index: 1,
      rule: 'lowest-cost',
    });
    expect(select([{ J: [12] }, { J: [9], timeS: 2 }, { J: [10] }]).winner.index).toBe(1);
  });

  test('line 19: the winner comes with its admission level', () => {
    expect(select([{ J: [20] }, { J: [20, 5] }]).winner).toMatchObject({
      index: 1,
      score: { admission: 'contact' },
    });
  });
});

describe("Footfall's additions", () => {
  test('the surcharge scales by 1 + λ', () => {
    expect(select([{ contact: 0.5 }], { lambda: 3 }).winner.score.surchargeS).toBe(8);
  });

  test('fewer high-risk metres beat a lower cost, on the leg and the route together', () => {
    const options = [
      { failure: 0.2, highRiskM: 0.5, J: ONLY_HIGH({ costS: 5, highRiskM: 1 }) },
      { failure: 0.2, highRiskM: 1, J: ONLY_HIGH({ costS: 50, highRiskM: 0.2 }) },
    ];
    expect(select(options)).toMatchObject({
      verdicts: ['more-high-risk', 'chosen'],
      winner: { rule: 'fewest-high-risk' },
    });
  });

  test("under the paper's rule the cost alone decides", () => {
    const options = [
      { failure: 0.2, highRiskM: 3, J: [5] },
      { failure: 0.2, highRiskM: 1, J: [6] },
    ];
    expect(select(options, { highRiskRule: 'cheapest' }).winner.index).toBe(0);
  });

  test('the highest admission level bounds both the leg and the route', () => {
    const { verdicts } = select([{ contact: 0.5 }, { J: [Infinity, 5] }, {}], { maxAdmission: 'low' });
    expect(verdicts).toEqual(['not-admitted', 'no-route', 'chosen']);
  });
});
