import { expect, test } from 'vitest';
import { postingColumns, receivingColumns } from './columns.ts';
import { decodeEnvelope, encodeEnvelope } from './wire.ts';

function send(message) {
  const passed = {};
  postingColumns({
    post: (posted) => (passed.bytes = encodeEnvelope({ peer: 'planner', message: posted })),
  }).post(message);
  passed.crossed = decodeEnvelope(passed.bytes).message;
  receivingColumns({ on: (receive) => receive(passed.crossed) }).on(
    (received) => (passed.received = received),
  );
  return passed;
}

const route = Array.from({ length: 3000 }, (_, index) => ({
  xM: 4e6 + index / 7,
  timeS: index === 9 ? Infinity : index,
  riskClass: index % 5 ? 'low' : 'high',
  unresolved: index > 100,
  ...(index === 7 && { note: null }),
}));

test('a long route crosses as a few arrays, and arrives as it was', () => {
  const message = {
    t: 's',
    r: { status: 'ok', value: [{ route, lengthM: 3 }, { route: route.slice(0, 5) }] },
  };
  const { crossed, received } = send(message);
  expect(crossed.r.value[0].route.columns.xM.numbers).toBeInstanceOf(Float64Array);
  expect(received).toStrictEqual(message);
});

test('grids and nested records cross untouched', () => {
  const message = { heightsM: Float32Array.of(1, NaN), frames: route.map((pose) => ({ pose })), none: null };
  const { crossed, received } = send(message);
  expect(crossed).toEqual(message);
  expect(received).toEqual(message);
});
