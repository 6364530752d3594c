// Light or dark follows the system until the viewer chooses. Charts are pixels, so they are told to repaint.

const root = document.documentElement;
const systemDark = matchMedia('(prefers-color-scheme: dark)');

function apply(theme) {
  root.dataset.theme = theme;
  document.querySelectorAll('gc-chart').forEach(chart => chart.rebuild());
}

/** A sandboxed attachment has no storage. */
function stored(choice) {
  try {
    if (choice) localStorage.setItem('heapflux-theme', choice);
    return localStorage.getItem('heapflux-theme');
  } catch {
    return choice;
  }
}

const preferred = () => stored() ?? (systemDark.matches ? 'dark' : 'light');

export function startTheme() {
  apply(preferred());
  systemDark.addEventListener('change', () => apply(preferred()));
  document.getElementById('theme').addEventListener('click', () => apply(stored(root.dataset.theme === 'dark' ? 'light' : 'dark')));
  addEventListener('beforeprint', () => apply('light'));
  addEventListener('afterprint', () => apply(preferred()));
}
