import { useMemo, type ReactElement } from 'react';
import {
  InstancedBufferAttribute,
  InstancedMesh,
  Matrix4,
  PlaneGeometry,
  ShaderMaterial,
  Vector2,
} from 'three';
import { clamp } from '#app/geometry/scalars.ts';
import type { Candidate } from '#app/planner/plan.ts';
import { useShownDecision } from '../../state/shownDecision.ts';
import { useMetresPerPx, useViewpoint } from '../camera.ts';
import { isDrawn, markOf, MARKS } from '../candidateMarks.ts';
import { onSurface, type Heights } from '../surface.ts';
import { useHeights } from '../useSurface.ts';
import { DRAW_ORDER } from './drawOrder.ts';
import { useDisposable } from './useDisposable.ts';

/** Marks keep this size on the ground, within the pixel sizes at which they can still be told apart. */
const RADIUS_M = 0.09;
const RADIUS_PX = { least: 3, most: 5.5 };
/** From further away, a decision's candidates are one blot on its pin. */
const MOST_METRES_PER_PX = 0.35;
const STALE_OPACITY = 0.3;

const material = new ShaderMaterial({
  transparent: true,
  depthTest: false,
  uniforms: { radiusInClip: { value: new Vector2() }, opacity: { value: 1 } },
  vertexShader: /* glsl */ `
    attribute float mark;
    uniform vec2 radiusInClip;
    varying vec2 offset;
    flat varying int shape;

    void main() {
      offset = position.xy;
      shape = int(mark);
      gl_Position = projectionMatrix * modelViewMatrix * instanceMatrix[3];
      gl_Position.xy += offset * radiusInClip * gl_Position.w;
    }
  `,
  fragmentShader: /* glsl */ `
    uniform float opacity;
    varying vec2 offset;
    flat varying int shape;

    const vec3 INK = vec3(0.09, 0.11, 0.16), PAPER = vec3(1.0);

    float within(float limit, float value) {
      return clamp((limit - value) / fwidth(offset.x) + 0.5, 0.0, 1.0);
    }

    void main() {
      float radius = length(offset);
      if (shape == ${MARKS.indexOf('removed')}) {
        float fromDiagonals = abs(abs(offset.x) - abs(offset.y));
        float stroke = within(0.2, fromDiagonals), halo = within(0.5, fromDiagonals);
        gl_FragColor = vec4(mix(PAPER, INK, stroke), max(0.85 * stroke, 0.4 * halo) * within(0.85, radius));
      } else {
        gl_FragColor = vec4(mix(INK, PAPER, within(0.66, radius)), within(0.92, radius));
      }
      gl_FragColor.a *= opacity;
    }
  `,
});
const quad = new PlaneGeometry(2, 2);

function candidateMesh(candidates: Candidate[], surface: Heights): InstancedMesh {
  const codeOf = (candidate: Candidate): number => MARKS.indexOf(markOf(candidate));
  const drawn = candidates.filter(isDrawn).sort((a, b) => codeOf(a) - codeOf(b));
  const geometry = quad
    .clone()
    .setAttribute('mark', new InstancedBufferAttribute(Float32Array.from(drawn, codeOf), 1));
  const mesh = new InstancedMesh(geometry, material, drawn.length);
  drawn.forEach((candidate, index) =>
    mesh.setMatrixAt(index, new Matrix4().setPosition(onSurface(surface, candidate))),
  );
  mesh.addEventListener('dispose', () => geometry.dispose());
  return mesh;
}

export function CandidateMesh(): ReactElement | null {
  const { decision, isStale } = useShownDecision();
  const mesh = useDisposable(candidateMesh, decision?.candidates, useHeights());
  const widthPx = useViewpoint((viewpoint) => viewpoint.widthPx);
  const heightPx = useViewpoint((viewpoint) => viewpoint.heightPx);
  const metresPerPx = useMetresPerPx();
  const radiusPx = clamp(RADIUS_M / metresPerPx, RADIUS_PX.least, RADIUS_PX.most);
  const radiusInClip = useMemo(
    () => new Vector2((2 * radiusPx) / widthPx, (2 * radiusPx) / heightPx),
    [radiusPx, widthPx, heightPx],
  );
  return (
    mesh && (
      <primitive
        object={mesh}
        visible={metresPerPx < MOST_METRES_PER_PX}
        frustumCulled={false}
        renderOrder={DRAW_ORDER.candidates}
        material-uniforms-radiusInClip-value={radiusInClip}
        material-uniforms-opacity-value={isStale ? STALE_OPACITY : 1}
      />
    )
  );
}
