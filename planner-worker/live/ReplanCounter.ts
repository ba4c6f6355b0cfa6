import { distanceM, type MapPoint } from '#app/geometry/frames.ts';

const REPLANS_PER_PLACE = 6;
const PLACE_RADIUS_M = 1;

/** Notices a robot that replans again and again without getting anywhere. */
export class ReplanCounter {
  private place: MapPoint | undefined;
  private count = 0;

  isTooOften(position: MapPoint): boolean {
    if (!this.place || distanceM(this.place, position) > PLACE_RADIUS_M)
      [this.place, this.count] = [position, 0];
    return ++this.count > REPLANS_PER_PLACE;
  }
}
