import { useWindowEvent } from '@mantine/hooks';
import { FileDown } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { DESKTOP_PATH_OF } from '#app/host/desktopLink.ts';
import { reportFailure } from '../state/prompts.ts';
import { kindsByEnding } from './fileKinds.ts';
import { openPath } from './openPath.ts';

const pathOf = (window as { [DESKTOP_PATH_OF]?: (file: File) => string })[DESKTOP_PATH_OF];

function refuse(message: string): void {
  reportFailure('Cannot open what was dropped', 'invalid-input', message);
}

/** Files of no known kind that come along with one that is, such as a DEM's .prj, are found by its reader. */
function openDropped(files: File[]): void {
  const known = files.filter(({ name }) => kindsByEnding(name).length > 0);
  const [file, ...others] = known.length > 0 ? known : files;
  const path = pathOf?.(file);
  if (others.length > 0) refuse('Drop one file at a time.');
  else if (!path) refuse(`A browser does not tell where ${file.name} lies. Use Open… in the File menu.`);
  else void openPath(path);
}

/** The whole window takes a dropped file. */
export function DropTarget(): ReactElement | null {
  const [isOver, setIsOver] = useState(false);
  useWindowEvent('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    setIsOver(true);
  });
  useWindowEvent('dragleave', ({ relatedTarget }) => relatedTarget ?? setIsOver(false));
  useWindowEvent('drop', (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    setIsOver(false);
    if (files.length === 0) return;
    event.preventDefault();
    openDropped(files);
  });
  if (!isOver) return null;
  return (
    <div className="drop-target">
      <p className="hint">
        <FileDown size={16} /> Drop the file to open it
      </p>
    </div>
  );
}
