import type { Element } from '@xmldom/xmldom';
import { unzipSync } from 'fflate';
import type { DemPoint } from '#app/geometry/frames.ts';
import { readText } from '#simulator/node/files.ts';
import { readWholeBytes } from '../../dem/demFiles.ts';
import { quoted } from '../../dem/faults.ts';
import { parseValue } from '../../dem/readers/textNumbers.ts';
import { checkBytes, refusePlaces, type Feature, type FeatureFile } from './features.ts';
import { childrenOf, childText, descendants, MAX_XML_BYTES, parseXml, textOf } from './xml.ts';

/** A KMZ is a zip archive, whose first KML file is the document. */
async function unzipped(path: string): Promise<string> {
  const archive = await readWholeBytes(path);
  let first: { name: string; originalSize: number } | undefined;
  let files: Uint8Array[];
  try {
    const filter = (file: NonNullable<typeof first>): boolean =>
      /\.kml$/i.test(file.name) && (first ??= file) === file && file.originalSize <= MAX_XML_BYTES;
    files = Object.values(unzipSync(archive, { filter }));
  } catch {
    throw refusePlaces(path, 'is no zip archive, as a KMZ must be, or is damaged. Save it again.');
  }
  if (!first) throw refusePlaces(path, 'holds no KML file.');
  await checkBytes(path, MAX_XML_BYTES, first.originalSize);
  return new TextDecoder().decode(files[0]);
}

/** Tuples are parted by spaces, and their numbers by commas. People put spaces after those too. */
function positionsIn(path: string, where: string, geometry: Element): DemPoint[] {
  const text = descendants(geometry, 'coordinates').map(textOf).join(' ');
  return (text.replace(/\s+/g, ' ').replace(/ ?, ?/g, ',').match(/\S+/g) ?? []).map((tuple) => {
    const numbers = tuple.split(',').map((word) => parseValue(word) ?? NaN);
    const [x, y] = numbers;
    if (numbers.length <= 3 && Number.isFinite(x + y)) return { x, y };
    throw refusePlaces(
      path,
      `has ${quoted(tuple)} in ${where}, where longitude,latitude should be, with decimal points.`,
    );
  });
}

function propertiesOf(placemark: Element): Feature['properties'] {
  const data = [
    ...descendants(placemark, 'Data').map((each) => [each.getAttribute('name'), childText(each, 'value')]),
    ...descendants(placemark, 'SimpleData').map((each) => [each.getAttribute('name'), textOf(each)]),
  ];
  const parent = placemark.parentNode as Element;
  const folder = parent.localName === 'Folder' ? childText(parent, 'name') : undefined;
  return { name: childText(placemark, 'name'), folder, ...(Object.fromEntries(data) as object) };
}

export async function readKml(path: string, isZipped: boolean): Promise<FeatureFile> {
  if (!isZipped) await checkBytes(path, MAX_XML_BYTES);
  const root = parseXml(path, await (isZipped ? unzipped(path) : readText(path)), 'kml');
  const features = descendants(root, 'Placemark').flatMap((placemark, index) => {
    const where = `placemark ${index + 1}`;
    const properties = propertiesOf(placemark);
    const feature = (shape: Feature['shape'], parts: Element[]): Feature => ({
      shape,
      rings: parts.map((part) => positionsIn(path, where, part)),
      properties,
      where,
    });
    const featuresIn = (element: Element): Feature[] => {
      if (element.localName === 'Point') return [feature('point', [element])];
      if (element.localName === 'LineString') return [feature('line', [element])];
      if (element.localName === 'LinearRing') return [feature('area', [element])];
      if (element.localName !== 'Polygon') return childrenOf(element).flatMap(featuresIn);
      const boundaries = ['outerBoundaryIs', 'innerBoundaryIs'].flatMap((name) => childrenOf(element, name));
      return [
        feature(
          'area',
          boundaries.flatMap((boundary) => childrenOf(boundary, 'LinearRing')),
        ),
      ];
    };
    return featuresIn(placemark);
  });
  const hasLinks = descendants(root, 'NetworkLink').length > 0;
  return {
    path,
    features,
    positions: 'degrees',
    notes: hasLinks ? ['Its links to other files were not followed.'] : [],
  };
}
