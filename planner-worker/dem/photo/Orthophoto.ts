import { bodyOf, parseCrs, reprojection, type Reprojection } from '#app/geometry/crs.ts';
import { mapToDem, type DemPoint, type MapPoint } from '#app/geometry/frames.ts';
import { clamp, lerp } from '#app/geometry/scalars.ts';
import { rootTile, tileShape, type PhotoTile } from '#app/planner/mapTiles.ts';
import { columnXM, rowYM, type GridShape } from '#app/terrain/heightGrid.ts';
import type { Terrain } from '#app/terrain/terrain.ts';
import { demToRaster, rasterToDem, type Affine, type CellWindow } from '../dem.ts';
import { CROP_ADVICE, refuseFile } from '../faults.ts';
import { CHANNELS, halved, type Level, type Picture } from './picture.ts';
import { readPicture } from './readPicture.ts';

/** A tile is reprojected at this many steps along each side, and is as good as flat between them. */
const LATTICE_STEPS = 16;
/** The most pixels that are read for one cell of a tile, along a side. */
const MOST_PIXELS_PER_CELL = 1.6;
/** To show the whole map, from the smallest size that the file holds. */
const MAX_PIXELS_READ = 200e6;

/** A size of the picture, with how many of its pixels stand for one of the full size. */
interface Rung {
  level: Level;
  scale: DemPoint;
  /** The same, for the stored size that it is averaged from. */
  storedScale: number;
}

function toOwnCoordinates(terrain: Terrain, path: string, picture: Picture, affine: Affine): Reprojection {
  const { definition } = picture.crs;
  const body = bodyOf(definition);
  if (body && terrain.body && body.name !== terrain.body.name)
    throw refuseFile(
      'invalid-input',
      path,
      `is a picture of ${body.name}, and the DEM is of ${terrain.body.name}.`,
    );
  if (terrain.crs === undefined || definition === undefined) return (point) => point;
  const toOwn = reprojection(terrain.crs, definition);
  if (!toOwn)
    throw refuseFile(
      'invalid-input',
      path,
      "has a coordinate system that cannot be turned into the DEM's. Warp it to that.",
    );
  if (!parseCrs(definition)?.names.includes('longlat')) return toOwn;
  // Planetary maps often count longitude from 0 to 360.
  const middleDeg = rasterToDem(affine, picture.width / 2, picture.height / 2).x;
  return (point) => {
    const { x, y } = toOwn(point);
    return { x: x + 360 * Math.round((middleDeg - x) / 360), y };
  };
}

/** A picture that knows where it lies, laid on a terrain's map frame a tile at a time. */
export class Orthophoto {
  /** Each is half the size of the one before. */
  private readonly ladder: Rung[];

  private constructor(
    private readonly picture: Picture,
    /** To a column and a row at full size, as x and y. NaN outside its coordinate system. */
    private readonly toPixel: (point: MapPoint) => DemPoint,
  ) {
    this.ladder = [{ level: picture.levels[0], scale: { x: 1, y: 1 }, storedScale: 1 }];
  }

  static async open(terrain: Terrain, path: string): Promise<Orthophoto> {
    const picture = await readPicture(path);
    const { affine } = picture;
    if (!affine)
      throw refuseFile(
        'invalid-input',
        path,
        'does not say where it lies. Give it a world file, or save it as a GeoTIFF.',
      );
    const toOwn = toOwnCoordinates(terrain, path, picture, affine);
    const photo = new Orthophoto(picture, (point) => {
      const { column, row } = demToRaster(affine, toOwn(mapToDem(terrain.frame, point)));
      return { x: column, y: row };
    });

    const { rung, window } = photo.locate(tileShape(terrain, rootTile(terrain)));
    if (!window)
      throw refuseFile(
        'invalid-input',
        path,
        "lies nowhere on this map. Check that it has the DEM's coordinates, or says which it has.",
      );
    if (window.width * window.height * (rung.storedScale / rung.scale.x) ** 2 > MAX_PIXELS_READ) {
      const excess = `has over ${MAX_PIXELS_READ / 1e6} million pixels on this map, and no overviews`;
      throw refuseFile('map-too-large', path, `${excess}. ${CROP_ADVICE}, or add overviews with gdaladdo.`);
    }
    return photo;
  }

  /** Clear where the picture is not. */
  async cut(shape: GridShape): Promise<PhotoTile> {
    const rgba = new Uint8Array(CHANNELS * shape.width * shape.height);
    const { rung, window, lattice } = this.locate(shape);
    if (!window) return { ...shape, rgba };
    const planes = await rung.level.read(window);
    const { width, height } = window;
    for (let row = 0, cell = 0; row < shape.height; row++) {
      const up = (LATTICE_STEPS * (row + 0.5)) / shape.height;
      const [below, above] = lattice.slice(Math.floor(up));
      const line = below.map(({ x, y }, step) => ({
        x: lerp(x, above[step].x, up % 1),
        y: lerp(y, above[step].y, up % 1),
      }));
      for (let column = 0; column < shape.width; column++, cell++) {
        const along = (LATTICE_STEPS * (column + 0.5)) / shape.width;
        const from = line[Math.floor(along)];
        const to = line[Math.floor(along) + 1];
        const fullX = lerp(from.x, to.x, along % 1);
        const fullY = lerp(from.y, to.y, along % 1);
        if (!(fullX >= 0 && fullX < this.picture.width && fullY >= 0 && fullY < this.picture.height))
          continue;
        const x = clamp(fullX * rung.scale.x - window.column - 0.5, 0, width - 1);
        const y = clamp(fullY * rung.scale.y - window.row - 0.5, 0, height - 1);
        const at = Math.floor(y) * width + Math.floor(x);
        const beside = at + Math.ceil(x % 1);
        const down = Math.ceil(y % 1) * width;
        for (let channel = 0; channel < CHANNELS; channel++) {
          const plane = planes[channel];
          const top = lerp(plane[at], plane[beside], x % 1);
          rgba[CHANNELS * cell + channel] =
            0.5 + lerp(top, lerp(plane[at + down], plane[beside + down], x % 1), y % 1);
        }
      }
    }
    return { ...shape, rgba };
  }

  /** The size that suits some cells, its pixels under them if it has any, and where their lattice lies at full size. */
  private locate(shape: GridShape): { rung: Rung; window?: CellWindow; lattice: DemPoint[][] } {
    const shares = Array.from({ length: LATTICE_STEPS + 1 }, (_, step) => step / LATTICE_STEPS);
    const lattice = shares.map((up) =>
      shares.map((along) =>
        this.toPixel({
          xM: columnXM(shape, along * shape.width - 0.5),
          yM: rowYM(shape, up * shape.height - 0.5),
        }),
      ),
    );
    const placed = lattice.flat().filter(({ x, y }) => Number.isFinite(x + y));
    const [xs, ys] = [placed.map(({ x }) => x), placed.map(({ y }) => y)];
    const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const pixelsPerCell = Math.max(right - left, bottom - top, 1) / Math.max(shape.width, shape.height);
    const rung = this.rung(Math.ceil(Math.log2(pixelsPerCell / MOST_PIXELS_PER_CELL)));
    if (!(right > 0 && left < this.picture.width && bottom > 0 && top < this.picture.height))
      return { rung, lattice };

    const { level, scale } = rung;
    const [column, row] = [left * scale.x, top * scale.y].map((first) => Math.max(0, Math.floor(first) - 1));
    const width = Math.min(level.width, Math.ceil(right * scale.x) + 1) - column;
    const height = Math.min(level.height, Math.ceil(bottom * scale.y) + 1) - row;
    return { rung, window: { column, row, width, height }, lattice };
  }

  /** An overview of the file's own saves reading all that lies beneath it. */
  private rung(halvings: number): Rung {
    const { ladder, picture } = this;
    while (ladder.length <= halvings) {
      const { level, scale, storedScale } = ladder[ladder.length - 1];
      const stored = picture.levels.find(
        ({ width }) => width < level.width && Math.abs(width - level.width / 2) <= 1,
      );
      const own = stored && { x: stored.width / picture.width, y: stored.height / picture.height };
      ladder.push(
        stored && own
          ? { level: stored, scale: own, storedScale: own.x }
          : { level: halved(level), scale: { x: scale.x / 2, y: scale.y / 2 }, storedScale },
      );
    }
    return ladder[Math.max(0, halvings)];
  }
}
