import { createTheme, MantineProvider } from '@mantine/core';
import type { ReactElement } from 'react';
import { FrontierChart } from '../charts/FrontierChart.tsx';
import { ProfileChart } from '../charts/ProfileChart.tsx';
import { Totals } from '../charts/Totals.tsx';
import { InspectorSection } from '../inspector/InspectorSection.tsx';
import { MapView } from '../map/MapView.tsx';
import { PackSection } from '../mission/PackSection.tsx';
import { TerrainSection } from '../mission/TerrainSection.tsx';
import { WaypointSection } from '../mission/WaypointSection.tsx';
import { ZoneSection } from '../mission/ZoneSection.tsx';
import { useDocumentStore } from '../state/document.ts';
import { TuningSection } from '../tuning/TuningSection.tsx';
import { ChoiceDialog } from './ChoiceDialog.tsx';
import { DrawingBoundary } from './DrawingBoundary.tsx';
import { FilePicker } from './FilePicker.tsx';
import { Notices } from './Notices.tsx';
import { TopBar } from './TopBar.tsx';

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

function PlanWorkspace(): ReactElement {
  return (
    <>
      <aside className="panel left" aria-label="Mission">
        <TerrainSection />
        <WaypointSection />
        <ZoneSection />
        <PackSection />
      </aside>
      <MapView />
      <div className="below">
        <Totals />
        <FrontierChart />
        <ProfileChart />
      </div>
      <aside className="panel right" aria-label="Tuning and inspector">
        <TuningSection />
        <InspectorSection />
      </aside>
    </>
  );
}

function EmptyWorkspace(): ReactElement {
  return (
    <main className="empty">
      <Notices />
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
      <DrawingBoundary>{hasMission ? <PlanWorkspace /> : <EmptyWorkspace />}</DrawingBoundary>
      <FilePicker />
      <ChoiceDialog />
    </MantineProvider>
  );
}
