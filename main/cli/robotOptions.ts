import { Option } from 'commander';
import { DEFAULT_ROBOT_PORT } from '#app/link/settings.ts';
import { parseInteger } from './parsers.ts';

/** The robot's, and that of Unitree's simulator and of `footfall emulate --dds`. */
export const DDS_DOMAINS = { robot: 0, loopback: 1 };

/** A higher domain would need a port that does not exist. */
export const parseDdsDomain = parseInteger(0, 232);

export function robotPortOption(): Option {
  return new Option('--port <N>', '0 takes a free one')
    .argParser(parseInteger(0, 65_535))
    .default(DEFAULT_ROBOT_PORT);
}
