import { readWholeText } from '../demFiles.ts';
import { checkSize, damaged, unsupported } from '../faults.ts';
import { readFromMemory, type StoredRaster } from '../storedRaster.ts';
import { gridPoints, type Points } from './gridPoints.ts';
import { findColumns } from './tableColumns.ts';
import { TextTable } from './TextTable.ts';

/** As pandas writes above a matrix unless told not to: 0, 1, 2 and so on. */
function isNumbering(values: number[]): boolean {
  return values[1] <= 2 && values.slice(1).every((value, index) => value === Math.round(values[1]) + index);
}

function readMatrix(path: string, table: TextTable): StoredRaster {
  const width = table.columnCount;
  const heights: number[] = [];
  for (const { line, values, emptyRow } of table.rows(Array.from({ length: width }, (_, column) => column))) {
    if (heights.length === 0 && isNumbering(values))
      throw unsupported(path, `numbers its columns on line ${line}. Save it without a header or an index.`);
    // To skip a row of holes would move all the ground beyond it.
    if (heights.length > 0 && emptyRow)
      throw unsupported(path, `has no heights on line ${emptyRow}. Delete it, or write nan in its cells.`);
    checkSize(path, width, heights.length / width + 1);
    for (const value of values) heights.push(value);
  }
  const height = heights.length / width;
  checkSize(path, width, height);
  return { width, height, crs: {}, coding: {}, read: readFromMemory(heights, width) };
}

function readPoints(path: string, table: TextTable): StoredRaster {
  const { indices, crs, coding } = findColumns(path, table.headings, table.columnCount);
  const points: Points = { xs: [], ys: [], zs: [] };
  for (const { line, values } of table.rows(indices)) {
    const [x, y, z] = values;
    if (!Number.isFinite(x + y)) throw damaged(path, `line ${line} has no position`);
    points.xs.push(x);
    points.ys.push(y);
    points.zs.push(z);
  }
  return { ...gridPoints(path, points), crs, coding };
}

/** XYZ and CSV: one cell's centre to a line, or a bare matrix of heights with its first row north. */
export async function readTable(path: string): Promise<StoredRaster> {
  const table = new TextTable(path, await readWholeText(path));
  const isMatrix = table.isWide && table.headings.length === 0;
  return isMatrix ? readMatrix(path, table) : readPoints(path, table);
}
