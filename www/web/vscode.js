// The look of VS Code 1.114 in its default themes. Its variables refer to the theme's own variables, which VS Code sets
// in the frame.

import rules from "./vscode.css" with { type: "text" };
import { themes, variables } from "./vscode.json";

/** @param {Record<string, string>} theme */
const declarations = (theme) =>
  Object.entries(theme)
    .map(([name, value]) => `${name}:${value}`)
    .join(";");

export const VSCODE_VARIABLES = variables;

/** The theme is chosen by an attribute that injection.js sets, since a media query may follow the system instead. */
export const VSCODE_STYLE = `${rules}:root{${declarations(themes.light)}}
:root[data-vscode-theme-kind=vscode-dark]{${declarations(themes.dark)}}`;
