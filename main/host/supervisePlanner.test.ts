import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { supervisePlanner } from './supervisePlanner.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function supervised() {
  const exits: (() => void)[] = [];
  const states: string[] = [];
  const spawn = (onExit) => {
    exits.push(onExit);
    return onExit;
  };
  const supervisor = supervisePlanner(spawn, (state) => states.push(state));
  supervisor.start();
  const crashAfter = (lifeMs) => {
    vi.advanceTimersByTime(lifeMs);
    exits.at(-1)!();
    vi.runAllTimers();
  };
  return { supervisor, exits, states, crashAfter };
}

it('gives up on a planner that keeps dying, until it is started again', () => {
  const { supervisor, exits, states, crashAfter } = supervised();
  for (let death = 0; death < 10; death++) crashAfter(10);
  expect(exits).toHaveLength(4);
  expect(states.at(-1)).toBe('failed');
  supervisor.start();
  crashAfter(10);
  expect(states.slice(-3)).toEqual(['running', 'restarting', 'running']);
});

it('never gives up over deaths that are far apart', () => {
  const { states, crashAfter } = supervised();
  for (let death = 0; death < 10; death++) crashAfter(3_600_000);
  expect(states).not.toContain('failed');
});

it('starts no planner after it was stopped, even during a restart', () => {
  const { supervisor, exits } = supervised();
  exits[0]();
  supervisor.stop();
  vi.runAllTimers();
  expect(exits).toHaveLength(1);
});
