import { readWholeText } from '../demFiles.ts';
import { checkSize, damaged } from '../faults.ts';
import { readFromMemory, type StoredRaster } from '../storedRaster.ts';
import { gridPoints, type Points } from './gridPoints.ts';
import { findColumns } from './tableColumns.ts';
import { TextTable } from './TextTable.ts';

/** A point may carry a colour and a normal too. A table any wider, with no names, holds a row of heights to a line. */
const MOST_POINT_COLUMNS = 12;

function readMatrix(path: string, table: TextTable): StoredRaster {
  const width = table.columnCount;
  const heights: number[] = [];
  for (const { values } of table.rows(Array.from({ length: width }, (_, column) => column))) {
    checkSize(path, width, heights.length / width + 1);
    for (const value of values) heights.push(value);
  }
  return { width, height: heights.length / width, crs: {}, coding: {}, read: readFromMemory(heights, width) };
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
  const isMatrix = table.columnCount > MOST_POINT_COLUMNS && table.headings.length === 0;
  return isMatrix ? readMatrix(path, table) : readPoints(path, table);
}
