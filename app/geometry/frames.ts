/** A position in the DEM's own coordinates: x is easting or longitude, in the file's units. */
export interface DemPoint {
  x: number;
  y: number;
}

/** A position in the map frame: ground metres from the planning grid's south-west corner, x east, y north. */
export interface MapPoint {
  xM: number;
  yM: number;
}

/** A map position with a heading, counter-clockwise from east. */
export interface Pose extends MapPoint {
  yawRad: number;
}

/** Ties the map frame to a DEM's coordinates. All float64, so that a northing of 4,000,000 m stays exact. */
export interface MapFrame {
  /** Where the map frame's origin lies. */
  origin: DemPoint;
  /** Ground metres for one unit of the DEM's x and y, at the centre of the map. */
  metresPerUnit: { x: number; y: number };
  /** The elevation that map heights are measured from. */
  datumM: number;
}

export function demToMap({ origin, metresPerUnit }: MapFrame, point: DemPoint): MapPoint {
  return { xM: (point.x - origin.x) * metresPerUnit.x, yM: (point.y - origin.y) * metresPerUnit.y };
}

export function mapToDem({ origin, metresPerUnit }: MapFrame, point: MapPoint): DemPoint {
  return { x: origin.x + point.xM / metresPerUnit.x, y: origin.y + point.yM / metresPerUnit.y };
}

/** Decimal places that give a DEM coordinate to the centimetre. */
export function coordinateDecimals({ metresPerUnit }: MapFrame): number {
  return Math.max(2, Math.round(Math.log10(Math.max(metresPerUnit.x, metresPerUnit.y))) + 2);
}

export function distanceM(from: MapPoint, to: MapPoint): number {
  return Math.hypot(to.xM - from.xM, to.yM - from.yM);
}

export function bearingRad(from: MapPoint, to: MapPoint): number {
  return Math.atan2(to.yM - from.yM, to.xM - from.xM);
}

export function pointAlong(from: MapPoint, yawRad: number, lengthM: number): MapPoint {
  return { xM: from.xM + lengthM * Math.cos(yawRad), yM: from.yM + lengthM * Math.sin(yawRad) };
}
