import { describe, expect, it } from 'vitest';
import { parsePointOn, parseTypedNumber, parseTypedPoint } from './parseTyped.ts';

describe('a typed number', () => {
  it.each(['2.5', ' 2,5 ', '2.5 s', '2.5s', '+2.5', '25e-1', '２.５'])('reads %j', (text) => {
    expect(parseTypedNumber(text, 's')).toBe(2.5);
  });

  it.each([
    ['', 'Type a number'],
    ['fast', '“fast” is not a number'],
    ['0x10', 'is not a number'],
    ['1e999', 'is not a number'],
    ['1,000', 'could be 1.000 or 1000'],
  ])('names the fault in %j', (text, fault) => {
    expect(() => parseTypedNumber(text)).toThrow(fault);
  });
});

describe('a typed position', () => {
  it.each([
    '12.5, -3.25',
    '12.5,-3.25',
    '12.5 \u22123.25',
    '12.5\t-3.25\r\n',
    '(12,5; -3,25)',
    '12,5 -3,25',
    '[12.5, -3.25]',
    '12.5 m, -3.25 m',
    'x=12.5 y=-3.25',
    '{"y": -3.25, "x": 12.5}',
    '3.25° S, 12.5° E',
    '12.5E 3.25S',
  ])('reads %j', (text) => {
    expect(parseTypedPoint(text, 'm')).toEqual({ x: 12.5, y: -3.25 });
  });

  it('takes a lone comma as the separator', () => {
    expect(parseTypedPoint('367067.76,4064426.27', 'm')).toEqual({ x: 367067.76, y: 4064426.27 });
    expect(parseTypedPoint('12,5', 'm')).toEqual({ x: 12, y: 5 });
  });

  it.each([
    ['12.5', 'found 1'],
    ['12,5,3,25', 'found 4'],
    ['12 ft, 3 ft', 'Cannot read “ft”'],
    [`37°24'N 122°3'W`, 'decimal numbers'],
    ['12 E 3 W', 'Label one number'],
    ['-12 W 3 N', 'not both'],
    ['367,067.76 4,064,426.27', 'is not a number'],
  ])('names the fault in %j', (text, fault) => {
    expect(() => parseTypedPoint(text, 'm')).toThrow(fault);
  });

  it('notices a northing that comes first', () => {
    const frame = { origin: { x: 500, y: 9000 }, metresPerUnit: { x: 1, y: 1 }, datumM: 0 };
    const terrain = { width: 100, height: 100, cellM: 0.1, frame, coordinateUnit: 'm' } as never;
    expect(parsePointOn(terrain, '505, 9005')).toEqual({ x: 505, y: 9005 });
    expect(() => parsePointOn(terrain, '9005, 505')).toThrow('505, 9005 is on it');
  });
});
