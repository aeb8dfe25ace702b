// Light or dark: as the system has it, until the reader chooses.

import { byId } from "../parts/dom";

const KEY = "fep-theme";
const SYSTEM_IS_DARK = matchMedia("(prefers-color-scheme: dark)");

function storage(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    // A sandboxed frame, such as a CI server's viewer, has no local storage.
    return undefined;
  }
}

const announce = () => dispatchEvent(new Event("themechange"));

export function toggleTheme(): void {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : SYSTEM_IS_DARK.matches;
  style.colorScheme = isDark ? "light" : "dark";
  storage()?.setItem(KEY, style.colorScheme);
  announce();
}

export function startTheme(): void {
  document.documentElement.style.colorScheme = storage()?.getItem(KEY) ?? "";
  SYSTEM_IS_DARK.addEventListener("change", announce);
  byId("theme", HTMLButtonElement).addEventListener("click", toggleTheme);
}
