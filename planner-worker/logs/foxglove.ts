import type * as Foxglove from '@foxglove/schemas';
import schemas from '@foxglove/schemas/jsonschema.js';
import { z } from 'zod';
import type { MapPoint } from '#app/geometry/frames.ts';
import { JOINT_NAMES } from '#app/robot/go2Body.ts';
import { orientationOf } from '#robot-link/go2/poses.ts';
import { RECORD_SCHEMAS, type RecordKind, type Records } from './records.ts';

/** A message for one topic, with the JSON schema that names and describes it. */
export interface Entry {
  topic: string;
  schema: { title: string };
  message: object;
}

const LOG_LEVELS = { info: 2, warning: 3, alarm: 4 };
const LEVEL: Foxglove.Quaternion = { x: 0, y: 0, z: 0, w: 1 };
const FRAME_ID = 'map';

function positionOf({ xM, yM }: MapPoint, zM: number): Foxglove.Vector3 {
  return { x: xM, y: yM, z: zM };
}

/** The same records under Foxglove's schemas, where one fits, so that its panels show a log with no set-up. */
export const FOXGLOVE_VIEWS: {
  [Kind in RecordKind]?: (record: Records[Kind], timestamp: Foxglove.Time) => Entry[];
} = {
  briefing({ route }, timestamp) {
    const poses = route.map((point) => ({ position: positionOf(point, point.zM), orientation: LEVEL }));
    const message: Foxglove.PosesInFrame = { timestamp, frame_id: FRAME_ID, poses };
    return [{ topic: '/route', schema: schemas.PosesInFrame, message }];
  },
  frame({ robot }, timestamp) {
    const pose: Foxglove.PoseInFrame = {
      timestamp,
      frame_id: FRAME_ID,
      pose: { position: positionOf(robot.pose, robot.zM), orientation: orientationOf(robot) },
    };
    const joints: Foxglove.JointStates = {
      timestamp,
      joints: JOINT_NAMES.map((name, joint) => ({ name: `${name}_joint`, position: robot.jointsRad[joint] })),
    };
    return [
      { topic: '/pose', schema: schemas.PoseInFrame, message: pose },
      { topic: '/joints', schema: schemas.JointStates, message: joints },
    ];
  },
  event({ severity, message: text }, timestamp) {
    const message = {
      timestamp,
      level: LOG_LEVELS[severity],
      message: text,
      name: 'footfall',
      file: '',
      line: 0,
    };
    return [{ topic: '/log', schema: schemas.Log, message }];
  },
};

const jsonSchemas: Partial<Record<RecordKind, Entry['schema']>> = {};

/** Describes one of our own records, so that its fields can be plotted. */
export function jsonSchemaOf(kind: RecordKind): Entry['schema'] {
  return (jsonSchemas[kind] ??= {
    ...z.toJSONSchema(RECORD_SCHEMAS[kind], { io: 'input', override: plainNumbers }),
    title: `footfall.${kind}`,
  });
}

/** Foxglove reads no unions, so a number that may be null is described as a number. */
function plainNumbers({
  zodSchema,
  jsonSchema,
}: {
  zodSchema: z.core.$ZodType;
  jsonSchema: z.core.JSONSchema.BaseSchema;
}): void {
  if (!(zodSchema instanceof z.ZodNullable)) return;
  delete jsonSchema.anyOf;
  jsonSchema.type = 'number';
}
