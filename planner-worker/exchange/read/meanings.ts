import { MAX_WAIT_S, SLOW_ZONE_MPS, type Goal, type Zone } from '#app/mission/mission.ts';
import { toDeg } from '#app/geometry/angles.ts';
import { DecimalMarks } from '../../dem/readers/textNumbers.ts';
import { plainWords, refusePlaces, type Feature } from './features.ts';

/** What people call each property, in plain words. Of several for one thing, the first that a feature has counts. */
const KEYS = {
  name: [/^((goal|zone|point|waypoint) )?name$/, /^(label|title|goal|waypoint|point)$/, /^id$/],
  kind: [/^(zone )?(kind|type)$/, /^(zone|role|class|category)$/],
  waitS: [/^(wait|dwell|pause)( time)?( s| secs?| seconds)?$/],
  waitMinutes: [/^(wait|dwell|pause)( time)? (mins?|minutes)$/],
  headingDeg: [/^(heading( deg| degrees)?|yaw (deg|degrees))$/],
  headingRad: [/^(heading|yaw) (rad|radians)$/],
  compassDeg: [/^(bearing|azimuth|compass)( deg| degrees)?$/],
  speedMps: [/^(max )?speed( limit)?( mps| m s)?$/],
};

/** The unit that may follow a figure. */
const UNITS: Partial<Record<keyof typeof KEYS, RegExp>> = {
  waitS: / ?s$/,
  headingDeg: /°$/,
  compassDeg: /°$/,
  speedMps: / ?m\/s$/,
};

const ZONE_WORDS: Record<Zone['kind'], string> = {
  'keep-out': '(keep ?out|no ?go|exclusion)( .*)?',
  'keep-in': 'keep ?in|inclusion',
  slow: 'slow',
};
const ZONE_KINDS = Object.keys(ZONE_WORDS) as Zone['kind'][];

export function isKnownProperty(key: string): boolean {
  return Object.values(KEYS).some((patterns) => patterns.some((pattern) => pattern.test(plainWords(key))));
}

function textsOf({ properties }: Feature, patterns: RegExp[]): string[] {
  const given = Object.entries(properties).flatMap(([key, value]) =>
    typeof value === 'string' || typeof value === 'number' ? [[plainWords(key), String(value).trim()]] : [],
  );
  return patterns.flatMap((pattern) =>
    given.filter(([key, text]) => pattern.test(key) && text).map(([, text]) => text),
  );
}

export function nameOf(feature: Feature): string {
  return (
    textsOf(feature, KEYS.name)
      .at(0)
      ?.replace(/[\s\p{Cc}]+/gu, ' ')
      .trim() ?? ''
  );
}

export function isOfKind(feature: Feature, kind: 'start' | 'goal' | 'route'): boolean {
  return textsOf(feature, KEYS.kind).some((text) => plainWords(text) === kind);
}

/**
 * By a property, or else by its name or its folder's. "Slow zone 2" and "Slow: scree" name a kind, and "Slow Creek" does
 * not: a wrong guess could open ground that was meant to be closed.
 */
export function zoneKindOf(feature: Feature): Zone['kind'] | undefined {
  if ((['start', 'goal', 'route'] as const).some((kind) => isOfKind(feature, kind))) return undefined;
  return textsOf(feature, [...KEYS.kind, KEYS.name[0], /^folder$/])
    .map((text) => plainWords(text.split(/[:(]| [-–] /)[0]))
    .map((words) =>
      ZONE_KINDS.find((kind) => new RegExp(`^(${ZONE_WORDS[kind]})( zones?| areas?)?( ?\\d+)?$`).test(words)),
    )
    .find(Boolean);
}

/** Reads the figures of one file's features. */
export class Figures {
  private readonly path: string;
  private readonly marks: DecimalMarks;

  constructor(path: string) {
    this.path = path;
    this.marks = new DecimalMarks(path);
  }

  /** Only what the feature gives. */
  stayOf(feature: Feature): Pick<Goal, 'headingDeg' | 'waitS'> {
    const read = (key: keyof typeof KEYS, convert = (value: number): number => value): number | undefined => {
      const value = this.figure(feature, key);
      return value === undefined ? undefined : convert(value);
    };
    const headingDeg =
      read('headingDeg') ?? read('headingRad', toDeg) ?? read('compassDeg', (bearing) => 90 - bearing);
    const waitS = read('waitS') ?? read('waitMinutes', (minutes) => 60 * minutes);
    if (waitS !== undefined && (waitS < 0 || waitS > MAX_WAIT_S))
      throw refusePlaces(
        this.path,
        `has a wait of ${waitS} s in ${feature.where}. A wait is 0 to ${MAX_WAIT_S} s.`,
      );
    return { ...(headingDeg !== undefined && { headingDeg }), ...(waitS && { waitS }) };
  }

  speedMpsOf(feature: Feature): number {
    const { least, most, usual } = SLOW_ZONE_MPS;
    const speedMps = this.figure(feature, 'speedMps') ?? usual;
    if (speedMps >= least && speedMps <= most) return speedMps;
    throw refusePlaces(
      this.path,
      `has a speed of ${speedMps} in ${feature.where}. A slow zone's is ${least} to ${most} m/s.`,
    );
  }

  /** Call once all are read. */
  check(): void {
    this.marks.check();
  }

  private figure(feature: Feature, key: keyof typeof KEYS): number | undefined {
    const text = textsOf(feature, KEYS[key]).at(0);
    if (text === undefined) return undefined;
    const value = this.marks.read(text.replace(UNITS[key] ?? /$/, ''), 'in', feature.where);
    return Number.isNaN(value) ? undefined : value;
  }
}
