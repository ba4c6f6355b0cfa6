function hasGraphicsCard(): boolean {
  const probe = document.createElement('canvas').getContext('webgl2', { failIfMajorPerformanceCaveat: true });
  const details = probe?.getExtension('WEBGL_debug_renderer_info');
  const name = details ? String(probe?.getParameter(details.UNMASKED_RENDERER_WEBGL)) : '';
  probe?.getExtension('WEBGL_lose_context')?.loseContext();
  return probe !== null && !/swiftshader|llvmpipe/i.test(name);
}

/** Without one, every drawn frame takes processor time from the planner and the link. */
export const HAS_GRAPHICS_CARD = hasGraphicsCard();
