import { render } from 'preact';
import { App } from './app.tsx';
import { applyTheme } from './parts/theme-choice.tsx';

applyTheme();
render(<App />, document.body);
