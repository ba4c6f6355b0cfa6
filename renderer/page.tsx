import './withoutEval.ts';
import '@fontsource-variable/inter/wght.css';
import '@mantine/core/styles.css';
import './styles/theme.css';
import './styles/layout.css';
import './styles/panels.css';
import './styles/map.css';
import './styles/charts.css';
import { createRoot } from 'react-dom/client';
import { App } from './shell/App.tsx';
import { guardUnsaved, openAtLaunch } from './state/fileActions.ts';
import { followMission } from './state/followMission.ts';

followMission();
guardUnsaved();
void openAtLaunch();
createRoot(document.getElementById('root') as HTMLElement).render(<App />);
