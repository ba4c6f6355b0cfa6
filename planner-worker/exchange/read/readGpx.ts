import type { Element } from '@xmldom/xmldom';
import type { DemPoint } from '#app/geometry/frames.ts';
import { readText } from '#simulator/node/files.ts';
import { parseValue } from '../../dem/readers/textNumbers.ts';
import { checkBytes, refusePlaces, type Feature, type FeatureFile } from './features.ts';
import { zoneKindOf } from './meanings.ts';
import { childrenOf, childText, descendants, MAX_XML_BYTES, parseXml, textOf } from './xml.ts';

function propertiesOf(element: Element): Feature['properties'] {
  const extensions = childrenOf(element, 'extensions').flatMap((each) => childrenOf(each));
  return {
    ...(Object.fromEntries(extensions.map((each) => [each.localName, textOf(each)])) as object),
    name: childText(element, 'name'),
    type: childText(element, 'type'),
  };
}

/** A route's points are goals, in its order. GPX has no areas, so a zone is a route or a track. */
export async function readGpx(path: string): Promise<FeatureFile> {
  await checkBytes(path, MAX_XML_BYTES);
  const root = parseXml(path, await readText(path), 'gpx');

  function featureOf(shape: Feature['shape'], element: Element, points: Element[], where: string): Feature {
    const positions = points.map((point): DemPoint => {
      const [x, y] = ['lon', 'lat'].map((name) => parseValue(point.getAttribute(name)?.trim() ?? '') ?? NaN);
      if (Number.isFinite(x + y)) return { x, y };
      throw refusePlaces(path, `has a point in ${where} whose "lat" and "lon" are not both numbers.`);
    });
    return { shape, rings: [positions], properties: propertiesOf(element), where };
  }

  const routes = childrenOf(root, 'rte').flatMap((route, index) => {
    const points = childrenOf(route, 'rtept');
    const line = featureOf('line', route, points, `route ${index + 1}`);
    if (zoneKindOf(line)) return [line];
    return points.map((point, at) => featureOf('point', point, [point], `point ${at + 1} of ${line.where}`));
  });
  const tracks = childrenOf(root, 'trk').map((track, index) =>
    featureOf('line', track, descendants(track, 'trkpt'), `track ${index + 1}`),
  );
  const waypoints = childrenOf(root, 'wpt').map((point, index) =>
    featureOf('point', point, [point], `waypoint ${index + 1}`),
  );
  // A device lists the points of its routes as waypoints too.
  const hasRoute = routes.some(({ shape }) => shape === 'point');
  const kept = waypoints.filter((waypoint) => !hasRoute || zoneKindOf(waypoint));
  const notes =
    kept.length < waypoints.length ? ['It has a route, so its other waypoints were left out.'] : [];
  return { path, features: [...kept, ...routes, ...tracks], positions: 'degrees', notes };
}
