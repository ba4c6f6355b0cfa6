import { PATTERNS } from '#app/planner/groundStyles.ts';
import { GROUND_CLASSES } from '#app/planner/risk.ts';
import { CLASS_COUNT } from '#app/terrain/surfaces.ts';
import type { MapLayer } from '../../state/view.ts';

export const LAYER_CODES: Record<MapLayer, number> = {
  relief: 0,
  slope: 1,
  risk: 2,
  'route-time': 3,
  surfaces: 4,
  range: 5,
};
/** The palette holds each ground class, then this, then each surface class, then what is out of range. */
const UNRESOLVED_ENTRY = GROUND_CLASSES.length;
const FIRM_ENTRY = UNRESOLVED_ENTRY + 1;
const OUT_OF_RANGE_ENTRY = FIRM_ENTRY + CLASS_COUNT;

export const terrainVertexShader = /* glsl */ `
  uniform sampler2D relief;
  uniform vec2 sizeM, cornerM;
  uniform float sideM, quadM;
  uniform vec4 reliefPlacement;
  varying vec2 fromCornerM;

  float heightAt(vec2 metres) {
    return textureLod(relief, reliefPlacement.xy + metres * reliefPlacement.zw, 0.0).b;
  }

  // A neighbour of another size draws their common edge through other points. The skirt hangs below them all.
  float hemAt(vec2 metres) {
    float lowestM = heightAt(metres);
    for (float quads = 0.5; quads <= 2.0; quads *= 2.0) {
      vec2 east = vec2(quads * quadM, 0.0);
      lowestM = min(lowestM, min(heightAt(metres + east), heightAt(metres - east)));
      lowestM = min(lowestM, min(heightAt(metres + east.yx), heightAt(metres - east.yx)));
    }
    return lowestM - 0.5 * quadM;
  }

  void main() {
    vec2 southWest = -cornerM, northEast = sizeM - cornerM;
    fromCornerM = clamp(position.xy * sideM, southWest, northEast);
    bool isMapEdge = any(equal(fromCornerM, southWest)) || any(equal(fromCornerM, northEast));
    float heightM = position.z > 0.0 && !isMapEdge ? hemAt(fromCornerM) : heightAt(fromCornerM);
    gl_Position = projectionMatrix * (modelViewMatrix * vec4(fromCornerM, heightM, 1.0));
  }
`;

export const terrainFragmentShader = /* glsl */ `
  uniform sampler2D relief, photo, unresolved, seen, classes, fineClasses, palette, slope, surfaces, routeTime, roundTrip, ramp;
  uniform bool hasSurfaces;
  uniform int layer;
  uniform float rampEnd, rangeJ, isochroneStepS, lowestM, reliefM, brightness, pixelRatio;
  uniform vec2 sizeM, cornerM;
  uniform vec4 reliefPlacement, photoPlacement, fineClassesPlacement, seenPlacement;
  varying vec2 fromCornerM;
  vec2 place;

  const vec3 SUN = normalize(vec3(-0.6, 0.6, 0.62));
  const float RELIEF_EMPHASIS = 1.5;
  const vec3 LOWLAND = vec3(0.70, 0.69, 0.67), UPLAND = vec3(0.90, 0.88, 0.84);
  const vec3 LUMA = vec3(0.3, 0.59, 0.11);
  const vec3 RANGE_INK = vec3(0.54, 0.21, 0.0);
  const vec3 ISOCHRONE_INK = vec3(0.04, 0.27, 0.38), UNRESOLVED_INK = vec3(0.40, 0.25, 0.70);

  // Patterns are fixed to the screen, so that they read the same at every zoom.
  float inkOf(int pattern) {
    vec2 pixel = floor(gl_FragCoord.xy / pixelRatio);
    float rising = step(mod(pixel.x - pixel.y, 5.0), 0.5), falling = step(mod(pixel.x + pixel.y, 5.0), 0.5);
    if (pattern == ${PATTERNS.indexOf('dots')}) return step(mod(pixel.x, 4.0) + mod(pixel.y, 4.0), 0.5);
    if (pattern == ${PATTERNS.indexOf('stripes')}) return rising;
    if (pattern == ${PATTERNS.indexOf('cross')}) return max(rising, falling);
    if (pattern == ${PATTERNS.indexOf('back-stripes')}) return falling;
    if (pattern == ${PATTERNS.indexOf('checks')}) return 0.5 * mod(floor(pixel.x / 4.0) + floor(pixel.y / 4.0), 2.0);
    if (pattern == ${PATTERNS.indexOf('dashes')}) {
      return step(mod(pixel.y, 7.0), 0.5) * step(mod(pixel.x + 5.0 * floor(pixel.y / 7.0), 10.0), 3.5);
    }
    if (pattern == ${PATTERNS.indexOf('pebbles')}) {
      return step(mod(pixel.y, 4.0), 1.5) * step(mod(pixel.x + 4.0 * floor(pixel.y / 4.0), 8.0), 1.5);
    }
    if (pattern == ${PATTERNS.indexOf('ripples')}) return step(mod(pixel.y - round(1.2 * sin(0.63 * pixel.x)), 6.0), 0.5);
    if (pattern == ${PATTERNS.indexOf('tufts')}) {
      return step(mod(pixel.y, 5.0), 3.5) * step(mod(pixel.x + 3.0 * floor(pixel.y / 5.0), 6.0), 0.5);
    }
    return 0.0;
  }

  vec4 paletteEntry(int entry) {
    return texelFetch(palette, ivec2(entry, 0), 0);
  }

  vec3 paint(int entry) {
    vec4 style = paletteEntry(entry);
    return style.rgb * (1.0 - 0.42 * inkOf(int(style.a * 255.0 + 0.5)));
  }

  // Colours mix by the posterior, and the likeliest class gives the pattern. Firm ground keeps the colour beneath.
  vec3 withSurfaces(vec3 firm, float tint) {
    if (!hasSurfaces) return firm;
    vec4 shares = textureLod(surfaces, place, 0.0);
    if (shares[0] > 0.998) return firm;
    vec3 colour = shares[0] * firm;
    int likeliest = 0;
    for (int index = 1; index < ${CLASS_COUNT}; index++) {
      colour += shares[index] * paletteEntry(${FIRM_ENTRY} + index).rgb;
      if (shares[index] > shares[likeliest]) likeliest = index;
    }
    return mix(firm, colour, tint) * (1.0 - 0.3 * inkOf(int(paletteEntry(${FIRM_ENTRY} + likeliest).a * 255.0 + 0.5)));
  }

  // Every fifth line is heavier. Lines fade where they crowd, as they do where the field jumps.
  float isochrone(float timeS) {
    float count = timeS / isochroneStepS;
    float perPixel = max(length(vec2(dFdx(count), dFdy(count))), 1e-6);
    float awayPx = abs(count - round(count)) / perPixel / pixelRatio;
    bool isMajor = mod(round(count), 5.0) == 0.0;
    float line = 1.0 - smoothstep(0.0, 1.0, awayPx - (isMajor ? 0.45 : 0.1));
    return line * (isMajor ? 0.8 : 0.6) * (1.0 - smoothstep(0.15, 0.35, perPixel));
  }

  // The ramp as far as the battery reaches, and a dark line there.
  vec3 range() {
    vec2 weighted = texture2D(roundTrip, place).rg;
    float energyJ = weighted.r / max(weighted.g, 1e-6);
    float awayPx = abs(energyJ - rangeJ) / max(length(vec2(dFdx(energyJ), dFdy(energyJ))), 1e-6) / pixelRatio;
    vec3 colour = energyJ > rangeJ ? paint(${OUT_OF_RANGE_ENTRY}) : texture2D(ramp, vec2(energyJ / rampEnd, 0.5)).rgb;
    if (weighted.g < 0.5) return paint(${GROUND_CLASSES.indexOf('no-room')});
    return weighted.g < 0.99 ? colour : mix(RANGE_INK, colour, smoothstep(0.8, 1.8, awayPx));
  }

  // Clear, where a patch has no such sheet.
  vec4 sheet(sampler2D texels, vec4 placement) {
    return placement.z > 0.0 ? textureLod(texels, placement.xy + fromCornerM * placement.zw, 0.0) : vec4(0.0);
  }

  // This sheet may end within a patch.
  bool isSeen() {
    vec2 fromMiddle = abs(seenPlacement.xy + fromCornerM * seenPlacement.zw - 0.5);
    return max(fromMiddle.x, fromMiddle.y) < 0.5 && sheet(seen, seenPlacement).r > 0.0;
  }

  void main() {
    place = (cornerM + fromCornerM) / sizeM;
    vec4 ground = sheet(relief, reliefPlacement), picture = sheet(photo, photoPlacement);
    bool isUnknown = ground.a > 0.5, isUnresolved = textureLod(unresolved, place, 0.0).r > 0.0 && !isSeen();
    // Time is stored with a weight that is 0 where no route leads, so that filtering mixes only real times.
    vec2 weighted = texture2D(routeTime, place).rg;
    bool isConnected = weighted.g > 0.5;
    float timeS = weighted.r / max(weighted.g, 1e-6);
    float line = isochroneStepS > 0.0 ? isochrone(timeS) : 0.0;

    vec3 colour = mix(LOWLAND, UPLAND, (ground.b - lowestM) / reliefM);
    if (layer == ${LAYER_CODES.slope}) {
      colour = texture2D(ramp, vec2(texture2D(slope, place).r / rampEnd, 0.5)).rgb;
    } else if (layer == ${LAYER_CODES['route-time']}) {
      colour = isConnected ? texture2D(ramp, vec2(timeS / rampEnd, 0.5)).rgb : paint(${GROUND_CLASSES.indexOf('no-room')});
    } else if (layer == ${LAYER_CODES.range}) {
      colour = range();
    } else if (layer == ${LAYER_CODES.risk}) {
      vec4 code = fineClassesPlacement.z > 0.0 ? sheet(fineClasses, fineClassesPlacement) : textureLod(classes, place, 0.0);
      int entry = int(code.r * 255.0 + 0.5);
      bool isLow = entry == ${GROUND_CLASSES.indexOf('low')};
      colour = isLow && isUnresolved ? paletteEntry(${UNRESOLVED_ENTRY}).rgb : paint(entry);
      // Unresolved ground keeps its own colour, so that it never passes for plain low risk.
      if (isLow) colour = withSurfaces(colour, isUnresolved ? 0.3 : 1.0);
    } else {
      colour = withSurfaces(layer == ${LAYER_CODES.surfaces} ? paint(${FIRM_ENTRY}) : colour, 1.0);
    }

    float light = max(dot(normalize(vec3(-RELIEF_EMPHASIS * ground.rg, 1.0)), SUN), 0.0) / SUN.z;
    colour *= layer == ${LAYER_CODES.relief} ? 0.3 + 0.62 * light : 0.52 + 0.44 * light;
    // A picture has shadows of its own. Under another layer it lends only its brightness, which keeps each class's hue.
    if (layer == ${LAYER_CODES.relief}) colour = picture.rgb * (0.8 + 0.2 * light) + colour * (1.0 - picture.a);
    else colour *= 1.0 + 0.7 * (dot(picture.rgb, LUMA) - 0.55 * picture.a);
    if (isUnresolved) colour = mix(colour, UNRESOLVED_INK, 0.55 * inkOf(${PATTERNS.indexOf('dashes')}));
    if (isConnected) colour = mix(colour, ISOCHRONE_INK, line);
    if (isUnknown) colour = paint(${GROUND_CLASSES.indexOf('unknown')});
    gl_FragColor = vec4(colour * brightness, 1.0);
  }
`;
