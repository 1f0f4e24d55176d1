import { type CSSVariablesResolver, createTheme, type MantineColorsTuple } from "@mantine/core";

const FONT = '"Inter Variable", system-ui, sans-serif';

/** Ten shades from light to dark. */
function shades(text: string) {
  return text.split(" ") as unknown as MantineColorsTuple;
}

export const theme = createTheme({
  fontFamily: FONT,
  fontFamilyMonospace: 'ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace',
  headings: {
    fontFamily: FONT,
    fontWeight: "620",
    sizes: {
      h1: { fontSize: "1.625rem", lineHeight: "1.25" },
      h2: { fontSize: "1.0625rem", lineHeight: "1.4" },
      h3: { fontSize: "0.9375rem", lineHeight: "1.4" },
    },
  },
  colors: {
    pine: shades("#eef6f1 #d9ede2 #b5dfc9 #8fd5b4 #6fcba3 #45ab81 #2a8562 #1d6a4f #17573f #114330"),
    gray: shades("#f5f5f2 #eeefeb #e5e7e2 #dcdfda #c2c7c1 #9aa19c #6b736e #5b635f #363c39 #1c211f"),
    dark: shades("#e7eae7 #c4cac5 #a0a9a3 #8b948e #3b423e #2b312e #212623 #1a1e1c #111413 #0c0e0d"),
  },
  black: "#1c211f",
  primaryColor: "pine",
  primaryShade: 7,
  defaultRadius: "md",
  cursorType: "pointer",
  respectReducedMotion: true,
  components: {
    Paper: { defaultProps: { radius: "lg" } },
    InputWrapper: {
      defaultProps: { inputWrapperOrder: ["label", "input", "description", "error"] },
    },
    Select: { defaultProps: { checkIconPosition: "right", nothingFoundMessage: "Nothing found" } },
  },
});

const shared = {
  "--mantine-color-dimmed": "var(--quiet)",
  "--mantine-color-placeholder": "var(--quiet)",
  "--mantine-color-anchor": "var(--accent)",
  "--mantine-color-error": "var(--bad)",
  "--mantine-color-red-filled": "#b3261e",
  "--mantine-color-red-filled-hover": "#93271c",
};

/** Points Mantine at the colours in base.css, which keep their contrast in light and dark. */
export const colorVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: shared,
  dark: shared,
});
