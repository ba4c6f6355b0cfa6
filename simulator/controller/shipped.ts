export const SHIPPED_CONTROLLERS = ['blind', 'perceptive'] as const;

export type ShippedController = (typeof SHIPPED_CONTROLLERS)[number];

export function isShippedController(name: string): name is ShippedController {
  return (SHIPPED_CONTROLLERS as readonly string[]).includes(name);
}
