import { SegmentedControl, useComputedColorScheme, useMantineColorScheme } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { FolderOpen, Moon, Save, Sun } from 'lucide-react';
import type { ReactElement } from 'react';
import { CommandButton } from '../commands/CommandButton.tsx';
import { OPEN, SAVE } from '../commands/fileCommands.ts';
import { MenuBar } from '../commands/MenuBar.tsx';
import { isUnsaved, useDocument, useDocumentStore } from '../state/document.ts';
import { editMission } from '../state/edits.ts';
import { chooseMode, MODES, useMode } from '../state/mode.ts';
import { MODE_NAMES } from '../text/names.ts';
import { parseTypedName } from '../text/parseTyped.ts';
import { fileName } from '../text/paths.ts';
import { IconButton } from '../widgets/IconButton.tsx';
import { TypedField } from '../widgets/TypedField.tsx';
import { Activity } from './Activity.tsx';
import { UndoButtons } from './UndoButtons.tsx';

function rename(typed: string): void {
  editMission(() => ({ name: parseTypedName(typed) }));
}

function MissionTitle(): ReactElement {
  const name = useDocument(({ mission }) => mission.name);
  const path = useDocument((document) => document.path);
  const unsaved = useDocument(isUnsaved);
  useDocumentTitle(`${unsaved ? '• ' : ''}${name} – Footfall`);
  return (
    <>
      <CommandButton command={SAVE} icon={Save} />
      <UndoButtons />
      <TypedField className="mission-name" label="Mission name" text={name} onCommit={rename} />
      {path && (
        <span className="dim clipped" title={path}>
          {fileName(path)}
        </span>
      )}
      {unsaved && <span className="tag warning">Unsaved</span>}
    </>
  );
}

function ModeSwitch(): ReactElement {
  return (
    <SegmentedControl
      className="modes"
      aria-label="Mode"
      data={MODES.map((value) => ({ value, label: MODE_NAMES[value] }))}
      value={useMode(({ mode }) => mode)}
      onChange={chooseMode}
    />
  );
}

export function TopBar(): ReactElement {
  const hasMission = useDocumentStore(({ document }) => document !== null);
  const { toggleColorScheme } = useMantineColorScheme({ keepTransitions: true });
  const isDark = useComputedColorScheme() === 'dark';
  return (
    <header className="top-bar">
      <h1>
        <img src="icon.svg" alt="" /> Footfall
      </h1>
      {hasMission && <ModeSwitch />}
      <MenuBar />
      <CommandButton command={OPEN} icon={FolderOpen} />
      {hasMission && <MissionTitle />}
      <Activity />
      <IconButton
        label={isDark ? 'Use the light theme' : 'Use the dark theme'}
        icon={isDark ? Sun : Moon}
        onClick={toggleColorScheme}
      />
    </header>
  );
}
