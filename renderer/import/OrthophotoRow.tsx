import { Button, Checkbox, Loader } from '@mantine/core';
import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import { hasMission, useDocument } from '../state/document.ts';
import type { Failure } from '../state/prompts.ts';
import { fileName } from '../text/paths.ts';
import { IconButton } from '../widgets/IconButton.tsx';
import { drapePhoto, setOrthophoto, usePhoto } from './orthophoto.ts';

export function OrthophotoRow(): ReactElement | null {
  const path = useDocument(({ mission }) => mission.orthophoto);
  const { isShown, reading, fault } = usePhoto();
  if (reading !== null) {
    return (
      <div className="waiting" role="status">
        <Loader size={13} /> <span className="clipped">Reading {fileName(reading)}…</span>
      </div>
    );
  }
  if (path === undefined) return null;
  return (
    <div className="photo-row">
      <Checkbox
        aria-label="Show the orthophoto"
        checked={isShown}
        onChange={() => usePhoto.setState({ isShown: !isShown })}
      />
      <span className="clipped" title={path}>
        {fileName(path)}
      </span>
      <IconButton label="Remove the orthophoto" icon={X} onClick={() => setOrthophoto(undefined)} />
      {fault !== null && (
        <p className="fault" role="alert">
          {fault}
        </p>
      )}
    </div>
  );
}

/** For a picture that was opened as a DEM. */
export function DrapeInstead({ refusal, attempt }: Failure): ReactElement | null {
  const source = attempt?.mission.terrain;
  if (!refusal.isPicture || source?.kind !== 'file' || !hasMission()) return null;
  return <Button onClick={() => void drapePhoto(source.path)}>Drape it on this terrain</Button>;
}
