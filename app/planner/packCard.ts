/** Ground past either limit is closed, whatever a model says. */
export interface HardLimits {
  stepM: number;
  slopeDeg: number;
}

/** What an operator should know of a pack before trusting its figures. */
export interface PackCard {
  name: string;
  basis: 'rules' | 'measurement';
  summary: string;
  hardLimits: HardLimits;
  gravityMps2: number;
}
