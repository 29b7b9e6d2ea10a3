// The switch between the system's theme, light and dark.

const KEY = 'klamm.console.theme';
const THEMES = ['system', 'light', 'dark'];

export function attachTheme(button) {
  const root = document.documentElement;
  function apply(theme) {
    root.dataset.theme = theme;
    button.textContent = `Theme: ${theme}`;
  }
  apply(THEMES.find((theme) => theme === localStorage.getItem(KEY)) ?? THEMES[0]);
  button.addEventListener('click', () => {
    apply(THEMES[(THEMES.indexOf(root.dataset.theme) + 1) % THEMES.length]);
    localStorage.setItem(KEY, root.dataset.theme);
  });
}
