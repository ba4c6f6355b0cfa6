import { Button, createTheme, MantineProvider } from '@mantine/core';
import type { ReactElement } from 'react';
import { HelpDialog } from '../commands/HelpDialog.tsx';
import { StopButton } from '../drive/StopButton.tsx';
import { ExportDialog } from '../exchange/ExportDialog.tsx';
import { DropTarget } from '../files/DropTarget.tsx';
import { chooseAndOpen, openFirstSample, useLaunch } from '../files/openPath.ts';
import { ImportDialog } from '../import/ImportDialog.tsx';
import { MapView } from '../map/MapView.tsx';
import { useDocumentStore } from '../state/document.ts';
import { useLayout, type Panel } from '../state/layout.ts';
import { useMode } from '../state/mode.ts';
import { MODE_NAMES } from '../text/names.ts';
import { CanFold } from '../widgets/Section.tsx';
import { ChoiceDialog } from './ChoiceDialog.tsx';
import { DrawingBoundary } from './DrawingBoundary.tsx';
import { FilePicker } from './FilePicker.tsx';
import { Notices } from './Notices.tsx';
import { TopBar } from './TopBar.tsx';
import { WORKSPACES } from './workspaces.tsx';

const SMALL = { defaultProps: { size: 'xs' } };
const THEME = createTheme({
  components: {
    Button: SMALL,
    Checkbox: SMALL,
    NativeSelect: SMALL,
    TextInput: SMALL,
    SegmentedControl: { defaultProps: { size: 'xs', transitionDuration: 0, withItemsBorders: false } },
    // Locking the scroll would inject a stylesheet, which the content policy forbids.
    Modal: { defaultProps: { centered: true, lockScroll: false, withCloseButton: false } },
  },
});

function Workspace(): ReactElement {
  const { mode } = useMode();
  const { left, right, below, ...extras } = WORKSPACES[mode];
  const hidden = useLayout((layout) => layout.hidden);
  // Nothing that tells of a live robot is ever out of sight.
  const shows = (panel: Panel): boolean => mode === 'drive' || !hidden.includes(panel);
  return (
    <>
      {shows('left') && (
        <aside className="panel left" aria-label={MODE_NAMES[mode]}>
          <CanFold value={mode === 'plan'}>{left}</CanFold>
        </aside>
      )}
      <MapView {...extras} />
      {shows('below') && <div className="below">{below}</div>}
      {shows('right') && (
        <aside className="panel right" aria-label="Details">
          <CanFold value={mode === 'plan'}>{right}</CanFold>
        </aside>
      )}
    </>
  );
}

function EmptyWorkspace(): ReactElement {
  const { isOver } = useLaunch();
  return (
    <main className="empty">
      <Notices />
      {isOver && (
        <div className="button-row">
          <Button variant="default" onClick={() => void chooseAndOpen()}>
            Open a DEM or a mission…
          </Button>
          <Button variant="default" onClick={() => void openFirstSample()}>
            Open the sample
          </Button>
        </div>
      )}
    </main>
  );
}

export function App(): ReactElement {
  const hasMission = useDocumentStore(({ document }) => document !== null);
  return (
    <MantineProvider
      theme={THEME}
      defaultColorScheme="auto"
      withCssVariables={false}
      withGlobalClasses={false}
    >
      <TopBar />
      <StopButton />
      <DrawingBoundary>{hasMission ? <Workspace /> : <EmptyWorkspace />}</DrawingBoundary>
      <ImportDialog />
      <ExportDialog />
      <FilePicker />
      <ChoiceDialog />
      <HelpDialog />
      <DropTarget />
    </MantineProvider>
  );
}
