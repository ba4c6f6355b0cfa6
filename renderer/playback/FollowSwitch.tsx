import { Checkbox } from '@mantine/core';
import type { ReactElement } from 'react';
import { setFollowing, useViewpoint } from '../map/camera.ts';

export function FollowSwitch(): ReactElement {
  return (
    <Checkbox
      label="Follow"
      checked={useViewpoint(({ isFollowing }) => isFollowing)}
      onChange={({ currentTarget }) => setFollowing(currentTarget.checked)}
    />
  );
}
