// Dark or light: the system's choice, until the player makes another.

import { recall, remember } from "./storage.js";

/** Sends `change`. */
export const theme = new EventTarget();

const system = matchMedia("(prefers-color-scheme: dark)");
/** @type {"dark" | "light" | null} */
let chosen = recall("theme");

export function isDark() {
  return chosen ? chosen === "dark" : system.matches;
}

export function toggleTheme() {
  chosen = isDark() ? "light" : "dark";
  if (isDark() === system.matches) chosen = null;
  remember("theme", chosen);
  apply();
}

function apply() {
  document.documentElement.style.colorScheme = chosen ?? "";
  theme.dispatchEvent(new Event("change"));
}

system.addEventListener("change", apply);
apply();
