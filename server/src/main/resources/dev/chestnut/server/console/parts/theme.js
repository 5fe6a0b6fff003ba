import { iconButton } from './controls.js';

const SAVED = 'chestnut.theme';
const system = matchMedia('(prefers-color-scheme: dark)');
const root = document.documentElement;

const systemTheme = () => (system.matches ? 'dark' : 'light');

function apply() {
  root.dataset.theme = localStorage.getItem(SAVED) ?? systemTheme();
}

/** Switching back to the system's theme follows the system again. */
function toggle() {
  const next = root.dataset.theme === 'dark' ? 'light' : 'dark';
  if (next === systemTheme()) localStorage.removeItem(SAVED);
  else localStorage.setItem(SAVED, next);
  apply();
}

system.addEventListener('change', apply);
apply();

export const themeButton = () => iconButton('theme', 'Switch between light and dark', toggle);
